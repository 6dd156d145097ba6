"""Which objective wins more games: a match between two, or a round robin of more."""

import statistics
from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations
from operator import index

from cpsolver import limits
from cpsolver.analysis import Inputs
from cpsolver.arguments import check_range, public
from cpsolver.errors import InputError, log_warnings
from cpsolver.formats.files import StrPath, as_input
from cpsolver.formats.json import NOT_IN_JSON
from cpsolver.formats.outputs import GCG, check_output, make_folder, saved_games, write_file
from cpsolver.formats.rulefile import DEFAULT
from cpsolver.formats.rules import LeavesLike, RulesLike, files_behind, with_leaves
from cpsolver.formats.winfile import WinsLike
from cpsolver.formats.wordlist import WordsLike
from cpsolver.lookahead.simulation.simulator import chances_for
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Expression, Objective, maximize
from cpsolver.runtime.interrupts import Progress, collect
from cpsolver.runtime.workers import in_order
from .match import GamePair, PlayerTotals, match_figures, play_pairs, win_rate, win_rate_interval
from .selfplay import Player, batches, game_numbers, leave_warnings

Pairing = tuple[int, int]  # two objectives, by their places from 0
Tallies = list[tuple[PlayerTotals, PlayerTotals]]  # by game: the first's, and the second's


@dataclass(frozen=True)
class Comparison:
    """The result of a match, from the first objective's side. Each pair is (first, second)."""

    objectives: tuple[str, str]
    games: int
    win_rate: float  # a draw is half a win
    interval: tuple[float, float]  # 95%, for the win rate
    within_noise: bool
    spread: float  # the mean lead at the end
    points_per_turn: tuple[float, float]
    bingos_per_game: tuple[float, float]
    spreads: tuple[int, ...] = field(metadata=NOT_IN_JSON, repr=False)  # by game
    word_list: str = ""  # the name of the list that was used
    totals: tuple[tuple[int, int], ...] = field(default=(), metadata=NOT_IN_JSON, repr=False)
    warnings: tuple[str, ...] = field(default=(), metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class Standing:
    """How one objective did against all the others. The `interval` is 95%, for the win rate."""

    objective: str
    number: int  # its place among the objectives given, from 1
    games: int
    win_rate: float
    interval: tuple[float, float]
    spread: float
    against: tuple[float | None, ...]  # its win rate against each objective, in the order given


@dataclass(frozen=True)
class RoundRobin:
    """A match between every two of the `objectives`, and their `standings`, the best first."""

    objectives: tuple[str, ...]
    games: int  # in all
    standings: tuple[Standing, ...]
    matches: tuple[Comparison, ...]
    within_noise: bool  # the leader is not clearly better than each of the others
    word_list: str = ""
    warnings: tuple[str, ...] = field(default=(), metadata=NOT_IN_JSON)


@public
def compare(
    first: Objective | Expression,
    second: Objective | Expression,
    *others: Objective | Expression,
    games: int = 200,
    seed: int = 0,
    rules: RulesLike = DEFAULT,
    words: WordsLike = None,
    models: TermSources = (),
    save: StrPath | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
    second_leaves: LeavesLike = None,
    simulate: int | None = None,
    second_simulate: int | None = None,
    infer: bool = False,
    misses: float = 0,
    wins: WinsLike = None,
    encoding: str | None = None,
) -> Comparison | RoundRobin:
    """Play objectives against each other, in pairs of games on one bag with the seats swapped.

    Two give a `Comparison`. More give a `RoundRobin`, in which every two play so many `games`.
    With `simulate`, the first gives its best few plays so many rollouts each, and takes the
    likeliest to win; with `infer` too, it reads the other rack. The second does so blind with
    `second_simulate`. Every player overlooks each play with the chance `misses`. Ctrl-C raises
    `Interrupted`, whose `so_far` covers any finished pairs.
    """
    check_range("objectives", 2 + len(others), 2, limits.COMPARED)
    check_range("rollouts", simulate, 1, limits.ROLLOUTS)
    check_range("rollouts", second_simulate, 1, limits.ROLLOUTS)
    if wins is not None and not (simulate or second_simulate):
        raise InputError("`wins=` is for a player who simulates: give `simulate=` too")
    if infer and not simulate:
        raise InputError("`infer=True` is for a player who simulates: give `simulate=` too")
    if not 0 <= misses < 1:
        raise InputError("`misses=` is a chance, from 0 to less than 1")
    inputs = Inputs(rules, words, models, leaves, wins, encoding)
    if save is not None:
        inputs.check_outputs(saved_games(save), second_leaves, *files_behind(rules, inputs.rules))
        for path in saved_games(save):
            check_output(path, GCG, is_named=False)
    rules, numbers, warnings = inputs.rules, game_numbers(games), list[str]()
    asked = [x if isinstance(x, Objective) else maximize(x) for x in (first, second, *others)]
    players = [Player(inputs.question([each]), rules, misses=misses) for each in asked]
    players[1] = replace(players[1], rules=with_leaves(rules, as_input(second_leaves, encoding)))
    for seat, (rollouts, infers) in enumerate([(simulate, infer), (second_simulate, False)]):
        if rollouts:
            chances, warnings = chances_for(rules, inputs.chances(rules))
            players[seat] = replace(
                players[seat], chances=chances, rollouts=rollouts, infers=infers
            )
    lexicon, told = inputs.lexicon, log_warnings(dict.fromkeys(warnings + leave_warnings(players)))
    folder = None if save is None else make_folder(save)
    tallies = {pairing: Tallies() for pairing in combinations(range(len(players)), 2)}
    total = games * len(tallies)

    def play(task: tuple[Pairing, range]) -> tuple[Pairing, list[GamePair]]:
        (a, b), some = task
        pair = [players[a], players[b]]
        return (a, b), play_pairs(pair, lexicon, f"compare {index(seed)}", bool(folder), some)

    def steps() -> Generator[int, None, None]:
        # The matches advance together, so that those of a stopped run can still be compared.
        tasks = ((each, some) for some in batches(numbers, players, cluster) for each in tallies)
        done = 0
        with in_order(play, tasks, jobs, cluster) as results:
            for pairing, pair in ((each, pair) for each, pairs in results for pair in pairs):
                for number, (_, text) in enumerate(pair if folder else (), done + 1):
                    write_file(f"{folder}/game-{number:0{len(str(total))}}.gcg", text)
                tallies[pairing] += [both for both, _ in pair]
                yield (done := done + len(pair))

    def so_far() -> Comparison | RoundRobin:
        names = tuple(map(str, players))
        matches = {
            (a, b): replace(_summed(played, (names[a], names[b])), word_list=lexicon.name)
            for (a, b), played in tallies.items()
            if played
        }
        result = _round_robin(names, matches) if others else matches[0, 1]
        return replace(result, word_list=lexicon.name, warnings=told)

    return collect(steps(), total, so_far, progress)


def _round_robin(names: tuple[str, ...], matches: dict[Pairing, Comparison]) -> RoundRobin:
    spreads: dict[int, dict[int, Sequence[int]]] = defaultdict(dict)  # by objective, then rival
    for (a, b), match in matches.items():
        spreads[a][b], spreads[b][a] = match.spreads, [-spread for spread in match.spreads]
    standings = []
    for own, by_rival in spreads.items():
        every = list(chain(*by_rival.values()))
        against = (win_rate(by_rival[n]) if n in by_rival else None for n in range(len(names)))
        figures = win_rate(every), win_rate_interval(*by_rival.values()), statistics.fmean(every)
        standings.append(Standing(names[own], own + 1, len(every), *figures, tuple(against)))
    standings.sort(key=lambda each: (-each.win_rate, -each.spread))
    beaten = [win_rate_interval(s)[0] > 0.5 for s in spreads[standings[0].number - 1].values()]
    games, is_close = sum(match.games for match in matches.values()), sum(beaten) < len(names) - 1
    return RoundRobin(names, games, tuple(standings), tuple(matches.values()), is_close)


def _summed(tallies: Tallies, names: tuple[str, str]) -> Comparison:
    spreads = tuple(first.total - second.total for first, second in tallies)
    sides = zip(*tallies, strict=True)
    first, second = (PlayerTotals(*map(sum, zip(*side, strict=True))) for side in sides)
    return Comparison(
        objectives=names,
        **match_figures(spreads),
        points_per_turn=(first.points / max(1, first.turns), second.points / max(1, second.turns)),
        bingos_per_game=(first.bingos / len(spreads), second.bingos / len(spreads)),
        spreads=spreads,
        totals=tuple((first.total, second.total) for first, second in tallies),
    )
