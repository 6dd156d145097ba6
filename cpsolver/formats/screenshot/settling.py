"""CP-SAT chooses one reading for each square and each tile of the rack, and finds the doubts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from ortools.sat.python import cp_model

from cpsolver import limits
from cpsolver.game import Alphabet, Board, Lexicon, Rack, Rules, Square, Tiles
from cpsolver.referee.graph import groups, runs_on
from .costs import Costs, Reading

Spot = Square | int  # a square, or a place on the rack
Readings = dict[Spot, Reading]
WordsIfAny = Callable[[], Lexicon | None]  # which loads the list

NEARLY_AS_GOOD = 3.0  # in cost: a reading that is a twentieth as likely
_TOSS_UP = 1.0
_WORD = 3.0  # what a listed word takes off the cost
_CLEAR = 4.6  # no word can change a letter that is a hundred times as likely as the next
_FEW_DOUBTS = 8  # more than this are too many, if they are over half of the tiles
_SCALE = 100
_EFFORT = 0.25  # for one picture, in CP-SAT's deterministic time. A clear one takes a thousandth


class Settled(NamedTuple):
    """The best readings, and for each spot in doubt the reading that comes second."""

    readings: Readings
    runners_up: Readings


class Illegible(Exception):
    """There are too many doubts to go through."""


def tiles_in(readings: Readings) -> Tiles:
    return {spot: tile for spot, tile in readings.items() if tile and isinstance(spot, Square)}


def rack_in(readings: Readings, alphabet: Alphabet) -> Rack:
    tiles = (tile for spot, tile in readings.items() if tile and isinstance(spot, int))
    return Rack.spent_on(alphabet, tiles)


def settle(
    costs: Mapping[Spot, Costs], rules: Rules, words: WordsIfAny, fixed: Collection[Square] = ()
) -> Settled:
    """The cheapest reading that is a possible position. `words` is called only if a word matters.

    A spot is in doubt if another reading of the whole picture is nearly as good, or if the rules
    overruled what the spot clearly shows.
    """
    unclear = sum(len(each) > 1 and sorted(each.values())[1] < _TOSS_UP for each in costs.values())
    if unclear > limits.DOUBTS:
        raise Illegible
    model = _ReadingModel(costs, rules, fixed)
    best = model.best()
    if best and (runs := model.unclear_words(best)) and (lexicon := words()):
        model.prefer_listed(runs, lexicon)
        best = model.best()
    if best is None:
        raise Illegible
    overruled = (spot for spot in best if costs[spot][best[spot]] > NEARLY_AS_GOOD)
    runners_up = {spot: next(iter(costs[spot])) for spot in overruled}
    model.keep_within(NEARLY_AS_GOOD)
    most_doubts = min(limits.DOUBTS, max(_FEW_DOUBTS, len(tiles_in(best)) // 2))
    while len(runners_up) <= most_doubts:
        model.differ_from({spot: best[spot] for spot in best if spot not in runners_up})
        if (other := model.best()) is None:
            return Settled(best, runners_up)
        runners_up = {spot: other[spot] for spot in best if other[spot] != best[spot]} | runners_up
    raise Illegible


class _ReadingModel:
    """A Boolean for each reading of each spot, under the rules that any position keeps."""

    def __init__(
        self, costs: Mapping[Spot, Costs], rules: Rules, fixed: Collection[Square]
    ) -> None:
        self._costs = {spot: each for spot, each in costs.items() if list(each) != [None]}
        self._rules, self._fixed, self._cp = rules, set(fixed), cp_model.CpModel()
        self._reads = {
            spot: {reading: self._cp.new_bool_var(f"{spot} reads {reading}") for reading in each}
            for spot, each in self._costs.items()
        }
        self._total = cp_model.LinearExpr.sum(
            [
                round(_SCALE * cost) * self._reads[spot][reading]
                for spot, each in self._costs.items()
                for reading, cost in each.items()
            ]
        )
        self._least, self._effort_left = 0, _EFFORT
        self._each_spot_has_one_reading()
        self._tiles_are_in_the_set()
        self._no_tile_stands_alone()

    def _each_spot_has_one_reading(self) -> None:
        for reads in self._reads.values():
            self._cp.add_exactly_one(reads.values())

    def _tiles_are_in_the_set(self) -> None:
        """Tiles that the user has fixed stand, even if they are more than the set holds."""
        alphabet, uses, fixed = self._rules.alphabet, defaultdict(list), Counter[int]()
        for spot, reads in self._reads.items():
            for tile in filter(None, reads):
                kind = alphabet.blank if tile.blank else tile.letter
                uses[kind].append(reads[tile])
                fixed[kind] += spot in self._fixed
        for kind, reads_it in uses.items():
            self._cp.add(sum(reads_it) <= max(alphabet.counts[kind], fixed[kind]))

    def _no_tile_stands_alone(self) -> None:
        for spot in self._reads.keys() - self._fixed:
            if isinstance(spot, Square):
                self._cp.add_bool_or(self._is_empty(spot), *self._tiles_beside({spot}))

    def _forbid_if_disconnected(self, readings: Readings) -> bool:
        """If these tiles are in several groups, add constraints against that, and return True.

        They are nearly always in one, and stating that in full would be the largest constraint.
        """
        found = [set(map(Square._make, group)) for group in groups(tiles_in(readings))]
        found = sorted((group for group in found if group - self._fixed), key=len)
        apart = [group for group in found[:-1] if not group & self._fixed]
        for group in apart:
            joined = [self._is_empty(min(found[-1] - self._fixed)), *self._tiles_beside(group)]
            for square in sorted(group):
                self._cp.add_bool_or(self._is_empty(square), *joined)
        return bool(apart)

    def unclear_words(self, readings: Readings) -> list[list[Square]]:
        runs = runs_on(Board(self._rules, tiles_in(readings)))
        return [run for run in runs if any(len(self._letters(square)) > 1 for square in run)]

    def prefer_listed(self, runs: list[list[Square]], lexicon: Lexicon) -> None:
        for run in runs:
            spellings = {b"": 0.0}
            for square in run:
                spellings = {
                    start + bytes([letter]): so_far + cost
                    for start, so_far in spellings.items()
                    for letter, cost in self._letters(square).items()
                    if so_far + cost < 2 * _WORD + NEARLY_AS_GOOD
                }
                spellings = dict(sorted(spellings.items(), key=lambda item: item[1])[:200])
            for word in filter(lexicon.holds, spellings):
                is_spelt = self._cp.new_bool_var(f"{run[0]} starts {lexicon.spell(word)}")
                for square, letter in zip(run, word, strict=True):
                    reads = self._reads[square].items()
                    self._cp.add_bool_or(
                        ~is_spelt,
                        *(is_it for tile, is_it in reads if tile and tile.letter == letter),
                    )
                self._total -= round(_SCALE * _WORD) * is_spelt

    def keep_within(self, margin: float) -> None:
        """From now on, accept only readings that cost so little more than the last one found."""
        self._cp.add(self._total <= self._least + round(_SCALE * margin))

    def differ_from(self, readings: Readings) -> None:
        self._cp.add_bool_or([~self._reads[spot][reading] for spot, reading in readings.items()])

    def best(self) -> Readings | None:
        """The cheapest reading of every spot that may hold a tile, or None if there is none."""
        self._cp.minimize(self._total)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers, solver.parameters.catch_sigint_signal = 1, False
        while (status := self._solve(solver)) == cp_model.OPTIMAL:
            readings = {
                spot: max(reads, key=lambda each: solver.value(reads[each]))
                for spot, reads in self._reads.items()
            }
            if not self._forbid_if_disconnected(readings):
                self._least = solver.value(self._total)
                return readings
        if status != cp_model.INFEASIBLE:
            raise Illegible
        return None

    def _solve(self, solver: cp_model.CpSolver) -> cp_model.CpSolverStatus:
        solver.parameters.max_deterministic_time = max(0, self._effort_left)
        status = solver.solve(self._cp)
        self._effort_left -= solver.deterministic_time
        return status

    def _letters(self, square: Square) -> dict[int, float]:
        """The letters that a word may have on a square, each with its cost above the likeliest."""
        tiles = {tile: cost for tile, cost in reversed(self._costs[square].items()) if tile}
        least = min(tiles.values())
        return {tile.letter: cost - least for tile, cost in tiles.items() if cost - least < _CLEAR}

    def _is_empty(self, square: Square) -> cp_model.LiteralT:
        return self._reads[square].get(None, False)

    def _tiles_beside(self, group: set[Square]) -> list[cp_model.LiteralT]:
        beside = {near for square in group for near in square.neighbours} - group
        possible = sorted(square for square in beside if square in self._reads)
        return [square in self._fixed or ~self._reads[square][None] for square in possible]
