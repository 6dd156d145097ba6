"""Proving an endgame in rounds of growing effort, with an answer ready at any time."""

from itertools import count

import numpy as np

from cpsolver.errors import InternalError
from cpsolver.game import Game, Ints, Lexicon, Position
from cpsolver.game.results import Endgame, FirstPlay, Status
from cpsolver.lookahead.packed import PackedPlay
from cpsolver.lookahead.packing import refereed
from .searcher import EndgamePosition, RootPlays, Searcher
from .state import INFINITY

_FIRST_NODES = 20_000
_MARGINS = (64, 32, 16, 8, 4, 2)
_RIVALS = 8  # the first estimate weighs so many more plays than are asked for


class EndgameProver:
    """Finds the best first plays of an endgame, and exactly how much spread each one gains.

    `choices` are the first plays, `top` is how many are wanted, and no gain can exceed `limit`.
    """

    def __init__(self, game: Game, lexicon: Lexicon, choices: RootPlays, top: int, limit: int):
        self._game, self._lexicon, self._top = game, lexicon, min(top, len(choices.plays))
        low, high = choices.low.clip(-limit), choices.high.clip(max=limit)
        # Threads share these bounds. An update that is lost between them loses only time.
        self._proven = choices._replace(low=low, high=high)
        self._estimates = self._guessed(np.arange(self._top), choices.plays["score"][: self._top])
        self._lines: dict[int, Game] = {}
        self._proven_line: tuple[int, Game] | None = None
        self._is_finished = False

    def work(self, searcher: Searcher) -> None:
        """Estimate, then try for a proof, with more nodes each round. Every thread runs this."""
        order = np.arange(len(self._proven.plays))
        for effort in count():
            nodes = _FIRST_NODES << min(2 * effort, 40)
            searcher.expect_more(nodes)
            with searcher.within(nodes // (16 if effort else 8), breadth=2 + 2 * effort):
                self._estimate(searcher, order, effort)
            with searcher.within(nodes):
                self._prove(searcher, order)
                return
            with searcher.within(nodes // 2):
                self._settle_the_winner(searcher, order)
            self._tighten_bounds(searcher, order, nodes // 64)

    def _estimate(self, searcher: Searcher, order: Ints, effort: int) -> None:
        """Estimate the best plays by a search that tries only a few plays in each position."""
        rough = self._proven._replace(low=self._proven.low.copy(), high=self._proven.high.copy())
        others, ranked = order[: self._top + (_RIVALS << min(effort, 20))].copy(), []
        guess = int(self._values().max())
        for _ in range(self._top):
            ranked.append(best := best_of(searcher, rough, others, guess))
            others, guess = others[others != best], int(rough.low[best])
        order[:] = np.append(ranked, order[~np.isin(order, ranked)])
        self._estimates = self._guessed(order[: self._top], rough.low[ranked])
        if effort:  # not in the first round, in which most endgames are proven
            self._lines[ranked[0]] = self._line(searcher, ranked[0], int(rough.low[ranked[0]]))

    def _prove(self, searcher: Searcher, order: Ints) -> None:
        others = order
        for _ in range(self._top):
            best = best_of(searcher, self._proven, others, int(self._values()[others].max()))
            others = others[others != best]
            if not self._proven_line:
                with searcher.within(INFINITY):
                    line = self._line(searcher, best, gain := int(self._proven.low[best]))
                if gain_over(line) != gain:
                    raise InternalError(f"the line gains {gain_over(line)}, and not {gain}")
                self._proven_line = best, line
        self._is_finished = True

    def _settle_the_winner(self, searcher: Searcher, order: Ints) -> None:
        """Asking only who wins is far cheaper than asking by how much."""
        for_a_tie = self._game.scores[1] - self._game.scores[0]
        for goal in (for_a_tie + 1, for_a_tie):
            self._test(searcher, order, goal)

    def _test(self, searcher: Searcher, order: Ints, goal: int) -> None:
        """Find out if the best play reaches a goal, unless the bounds tell already."""
        low, high = bounds_on_best(self._proven, order)
        if low < goal <= high:
            searcher.first_to_reach(self._proven, order, goal)

    def _tighten_bounds(self, searcher: Searcher, order: Ints, nodes: int) -> None:
        """Tighten the bounds with goals far from the estimate, which are quick to decide."""
        estimate = int(self._values().max())
        for side in (-1, 1):
            with searcher.within(nodes):
                for margin in _MARGINS:
                    self._test(searcher, order, estimate + side * margin)

    def _line(self, searcher: Searcher, number: int, gain: int | None) -> Game:
        return played_on(searcher, self._lexicon, self._game, self._proven.play(number), gain)

    def _guessed(self, numbers: Ints, gains: Ints) -> Ints:
        estimates = np.full(len(self._proven.plays), -INFINITY)
        estimates[numbers] = gains
        return estimates

    def _values(self) -> Ints:
        return self._estimates.clip(self._proven.low, self._proven.high)

    def so_far(self, position: Position, seconds: float, searcher: Searcher | None) -> Endgame:
        """The answer as it stands. An idle searcher, if given, plays out a line that is missing."""
        is_finished, (first, line) = self._is_finished, self._proven_line or (-1, None)
        proven, numbers, values = self._proven, np.arange(len(self._estimates)), self._values()
        low, high = bounds_on_best(proven, numbers)
        low -= low == high and not line  # equal bounds mean proven, which needs the line too
        # A play that is proven to win goes before any that is only estimated to gain more.
        results = np.sign(position.scores[0] - position.scores[1] + proven.low)
        ranked = np.lexsort([-proven.low, -values, -results, numbers != first])[
            : self._top
        ].tolist()
        highs = proven.high.copy()
        if self._top == 1 and not proven.play(ranked[0]).length:
            highs[ranked[0]] = high  # a pass was not searched deep enough for its own bound
        plays = tuple(
            FirstPlay(
                refereed(proven.play(n), position.board, position.rack, self._lexicon),
                bounds=(int(proven.low[n]), int(highs[n])),
                gain=int(values[n]),
            )
            for n in ranked
        )
        line = line or self._lines.get(ranked[0])
        if searcher and not line:
            line = self._line(searcher, ranked[0], None)
        turns = tuple(turn.play for turn in line.turns) if line else (plays[0].play,)
        status: Status = "optimal" if is_finished else "time_limit"
        ending = line.ending if line else ()
        return Endgame(position, status, seconds, plays, turns, (low, high), ending)


def bounds_on_best(choices: RootPlays, numbers: Ints) -> tuple[int, int]:
    return int(choices.low[numbers].max()), int(choices.high[numbers].max())


def best_of(searcher: Searcher, choices: RootPlays, numbers: Ints, guess: int) -> int:
    """Find the best of these plays by null-window tests, in growing steps from a guess."""
    stride = 0
    low, high = bounds_on_best(choices, numbers)
    while low < high:
        found = searcher.first_to_reach(choices, numbers, min(max(guess, low + 1), high))
        if found is not None:
            numbers[:] = np.append(found, numbers[numbers != found])
        low, high = bounds_on_best(choices, numbers)
        step = min(stride, (high - low) // 2)
        guess, stride = high - step if found is None else low + 1 + step, 2 * stride + 1
    return int(numbers[choices.low[numbers].argmax()])


def played_on(
    searcher: Searcher, lexicon: Lexicon, game: Game, play: PackedPlay, gain: int | None
) -> Game:
    """The principal variation, through the referee. With no `gain`, it is a guess."""
    while True:
        game = game.after(refereed(play, game.board, game.racks[game.to_move], lexicon))
        if game.is_over:
            return game
        choices, found = searcher.choices(EndgamePosition.of(game)), None
        if gain is not None:
            gain = int(play.score) - gain
            found = searcher.first_to_reach(choices, np.arange(len(choices.plays)), gain)
        play = choices.play(found or 0)


def gain_over(game: Game) -> int:
    """What seat 0 has gained in a game that is played out."""
    points = [(turn.seat, turn.play.score) for turn in game.turns]
    points += [(ending.seat, ending.points) for ending in game.ending]
    return sum(-number if seat else number for seat, number in points)
