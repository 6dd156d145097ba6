"""Pre-endgames: a play that empties the bag leads to one endgame for each draw."""

import heapq
import threading
from collections import Counter
from itertools import combinations
from typing import get_args

import numpy as np

from cpsolver.game.answer import Status
from cpsolver.game.endgame import Draw, Endgame, FirstPlay, GameResult
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.lookahead.endgame.searcher import Choices, Searcher, Standoff
from cpsolver.lookahead.endgame.state import ENDLESS
from cpsolver.lookahead.packing import refereed

LOSS, TIE, WIN = range(3)  # in half wins
_FIRST_NODES = 5_000


class DrawTally:
    """Always tests the play that could still win the most draws, until no other can catch it.

    Each round allows a test more nodes, so that one hard endgame does not hold up the easy ones.
    """

    def __init__(self, position: Position, lexicon: Lexicon, choices: Choices, top: int) -> None:
        self._position, self._lexicon, self._choices = position, lexicon, choices
        self._plays = range(len(choices.plays))
        self._top = min(top, len(self._plays))
        ways = Counter(combinations(position.hidden, position.bag_size))
        self._drawn = [Rack.of(position.rules.alphabet, tiles) for tiles in ways]
        self._ways, self._whole = list(ways.values()), WIN * ways.total()
        self._results: list[dict[int, int]] = [{} for _ in self._plays]  # by play, then by draw
        self._least, self._most = [0] * len(self._plays), [self._whole] * len(self._plays)
        self._harm = [0] * len(ways)  # by draw: what it has cost the plays so far
        self._floor, self._nodes = -1, _FIRST_NODES // 4
        self._waiting: list[tuple[int, int, int, frozenset[int]]] = []
        self._is_finished = False
        self._lock = threading.Lock()

    def next_round(self) -> bool:
        """Whether any play is still in doubt."""
        self._nodes *= 4
        for number in range(len(self._plays)):
            self._queue(number, frozenset(self._results[number]))
        self._is_finished = not self._waiting
        return not self._is_finished

    def work(self, searcher: Searcher) -> None:
        while task := self._next_task():
            number, tried = task
            draw = max(set(range(len(self._ways))) - tried, key=self._harm.__getitem__)
            searcher.expect_more(self._nodes)
            with searcher.within(self._nodes):
                self._enter(number, draw, self._result(searcher, number, draw))
            self._queue(number, tried | {draw})

    def _queue(self, number: int, tried: frozenset[int]) -> None:
        with self._lock:
            if len(tried) < len(self._ways) and self._is_in_the_running(number):
                heapq.heappush(self._waiting, (-self._most[number], -len(tried), number, tried))

    def _next_task(self) -> tuple[int, frozenset[int]] | None:
        with self._lock:
            while self._waiting:
                *_, number, tried = heapq.heappop(self._waiting)
                if self._is_in_the_running(number):
                    return number, tried
        return None

    def _is_in_the_running(self, number: int) -> bool:
        return self._most[number] > self._floor

    def _enter(self, number: int, draw: int, result: int) -> None:
        with self._lock:
            self._results[number][draw] = result
            self._least[number] += result * self._ways[draw]
            self._most[number] -= (lost := (WIN - result) * self._ways[draw])
            self._harm[draw] += lost
            if self._least[number] == self._most[number]:
                exact = [a for a, b in zip(self._least, self._most, strict=True) if a == b]
                self._floor = heapq.nlargest(self._top, exact + [-1] * self._top)[-1]

    def _result(self, searcher: Searcher, number: int, draw: int) -> int:
        """A rack is given its draw before the play, which then leaves just the right tiles."""
        position, drawn = self._position, self._drawn[draw]
        board, own, other = position.board, position.rack, position.unseen - drawn
        quiet, needed = 2 * position.scoreless_turns, position.scores[1] - position.scores[0]
        if self._choices.play(number).length:
            play = _unbounded(
                self._choices.only([number]), Standoff(board, own + drawn, other, quiet)
            )
            return _reached(searcher, play, needed)
        by_passes = TIE + int(np.sign(other.value - own.value - needed))
        if by_passes == LOSS or position.scoreless_turns + 1 >= position.rules.scoreless_turns:
            return by_passes
        # After a pass the other player, who sees every tile, passes too or takes the draw.
        replies = searcher.choices(Standoff(board, other, own, quiet + 3))
        replies = replies.only(replies.plays["length"] > 0)
        replies = _unbounded(replies, Standoff(board, other + drawn, own, quiet + 3))
        return min(by_passes, WIN - _reached(searcher, replies, -needed))

    def so_far(self, seconds: float) -> Endgame:
        with self._lock:
            ranked = sorted(range(len(self._plays)), key=self._standing)[: self._top]
            plays = tuple(map(self._first_play, ranked))
        status: Status = "optimal" if self._is_finished else "time_limit"
        return Endgame(self._position, status, seconds, plays)

    def _standing(self, number: int) -> tuple[int, int, int]:
        unsettled = len(self._ways) - len(self._results[number])
        return (
            -self._least[number],
            unsettled > 0 and self._most[number] <= self._floor,
            -self._most[number],
        )

    def _first_play(self, number: int) -> FirstPlay:
        position, results = self._position, self._results[number]
        play = refereed(self._choices.play(number), position.board, position.rack, self._lexicon)
        outcomes = tuple(
            Draw(drawn, ways, get_args(GameResult)[results[draw]] if draw in results else None)
            for draw, (drawn, ways) in enumerate(zip(self._drawn, self._ways, strict=True))
        )
        bounds = self._least[number] / self._whole, self._most[number] / self._whole
        return FirstPlay(play, bounds, win=bounds[0], outcomes=outcomes)


def _unbounded(choices: Choices, standoff: Standoff) -> Choices:
    endless = np.full(len(choices.plays), ENDLESS)
    return Choices(standoff, choices.plays, -endless, endless)


def _reached(searcher: Searcher, choices: Choices, for_a_tie: int) -> int:
    """How the game ends with the best of these plays."""
    for result, goal in ((WIN, for_a_tie + 1), (TIE, for_a_tie)):
        if searcher.first_to_reach(choices, np.arange(len(choices.plays)), goal) is not None:
            return result
    return LOSS
