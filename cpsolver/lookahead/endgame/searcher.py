"""The Python side of one search thread, and the memory that the threads share."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, cast

import numpy as np

from cpsolver.errors import InputError
from cpsolver.game import Board, Bools, Game, Ints, Rack
from cpsolver.game.ending import most_scoreless
from cpsolver.lookahead.compiling import record, records
from cpsolver.lookahead.ending import pack_ending, pack_turns
from cpsolver.lookahead.packed import PackedPlay
from cpsolver.lookahead.packing import fill, packed_board
from cpsolver.lookahead.word_graph import WordGraph
from cpsolver.runtime.threads import Halted
from .deal_search import UNTRIED, DealSearch, search_deals
from .move_ordering import MOST_PLAYS
from .pruning import PASSES_TO_VALUE
from .root import list_plays, search_root
from .state import INFINITY, PASS, LinePlays, SearchBuffers, SearchRack, SearchState, TableEntry
from .transposition_table import copy_table

_FIRST_BUDGET = 256  # nodes, for each play's first try
_FEWEST_NODES = 5  # if the list of plays fills again before so many are finished, it is too small
_FIRST_ENTRIES, _MOST_LINES = 1 << 16, 1 << 19


class OutOfNodes(Exception):
    """A search has used up its budget of nodes. The table keeps what it has proven."""


class EndgamePosition(NamedTuple):
    """An endgame position: the board, the mover's rack and the other player's."""

    board: Board
    mover: Rack
    other: Rack
    passes: int = PASSES_TO_VALUE  # passes in a row, from here, that count as the game's end
    turns_left: int | None = None  # as in a `Position`

    @classmethod
    def of(cls, game: Game, most_passes: int = PASSES_TO_VALUE) -> EndgamePosition:
        racks = game.racks[game.to_move], game.racks[1 - game.to_move]
        passes = most_scoreless(game.rules, game.scores) - game.scoreless_turns
        passes = passes if game.turns_left else min(passes, most_passes)
        return cls(game.board, *racks, passes, game.turns_left)


class RootPlays(NamedTuple):
    """The first plays of an endgame position, in search order, with bounds on what each gains."""

    endgame: EndgamePosition
    plays: Any  # an array of `PackedPlay`
    low: Ints
    high: Ints

    def only(self, chosen: Bools | Ints | list[bool] | list[int]) -> RootPlays:
        return RootPlays(self.endgame, self.plays[chosen], self.low[chosen], self.high[chosen])

    def play(self, number: int) -> PackedPlay:
        return cast(PackedPlay, self.plays.view(np.recarray)[number])


class Searcher:
    """Runs the compiled search for one thread, and owns that thread's buffers."""

    def __init__(self, board: Board, words: WordGraph, in_play: Rack, memory: SharedMemory) -> None:
        self.memory, self._in_play = memory, in_play
        self._buffers = buffers = record(SearchBuffers)
        buffers.plays, buffers.most_nodes = PASS + 1, INFINITY
        pack_ending(buffers.ending, rules := board.rules)
        most_passes = rules.scoreless_turns if rules.last_turns else PASSES_TO_VALUE
        buffers.passes_after_a_play = min(rules.scoreless_turns, most_passes)
        plays, lines = records(PackedPlay, memory.plays), records(LinePlays, memory.lines)
        waiting: Any = np.empty(memory.plays, np.int64)
        live = packed_board(board, words, in_play)
        shared = memory.table, memory.busy
        self._state = SearchState(buffers, live, words, plays, lines, waiting, *shared)
        self._board, self._cleared_at = board, -INFINITY
        self._endgame: EndgamePosition | None = None
        self._racks: tuple[SearchRack, SearchRack, int]

    @property
    def nodes(self) -> int:
        """How many positions this thread has searched."""
        return int(self._buffers.nodes)

    def expect_more(self, nodes: int) -> None:
        self.memory.expect(self.nodes + nodes)
        if self._state.table is not (table := self.memory.table):
            lines = records(LinePlays, self.memory.lines)
            self._state = self._state._replace(table=table, lines=lines)

    def halt(self) -> None:
        self._buffers.is_halted = True

    def resume(self) -> None:
        self._buffers.is_halted = False

    @contextmanager
    def within(self, nodes: int, breadth: int = 0) -> Iterator[None]:
        """Leave the block early once it has searched this many nodes."""
        buffers = self._buffers
        usual = buffers.most_nodes, buffers.breadth
        buffers.most_nodes, buffers.breadth = buffers.nodes + nodes, breadth
        try:
            with suppress(OutOfNodes):
                yield
        finally:
            buffers.most_nodes, buffers.breadth = usual

    def choices(self, endgame: EndgamePosition) -> RootPlays:
        """List every first play, and the pass."""
        listed: Any = np.empty(self.memory.plays, np.int64)
        ceilings: Any = np.empty(self.memory.plays, np.int64)
        while True:
            racks = self._packed(endgame)
            numbers = listed[: list_plays(self._state, *racks, listed, ceilings)]
            if not self._buffers.is_full:
                break
            self._clear_plays()
        plays, self._cleared_at = np.asarray(self._state.plays)[numbers], -INFINITY
        return RootPlays(endgame, plays, np.full(len(plays), -INFINITY), ceilings[numbers])

    def first_to_reach(self, choices: RootPlays, numbers: Ints, goal: int) -> int | None:
        """One of these plays that gains at least the goal, or None. Their bounds are tightened.

        One play's tree can be a thousand times another's, so each gets a budget, which grows.
        """
        buffers, budget = self._buffers, _FIRST_BUDGET
        while len(numbers := numbers[choices.high[numbers] >= goal]):
            racks, bounds = self._packed(choices.endgame), (choices.low, choices.high)
            place = search_root(self._state, *racks, choices.plays, numbers, *bounds, goal, budget)
            if place >= 0:
                return int(numbers[place])
            if buffers.is_full:
                self._clear_plays()
            elif buffers.is_halted:
                raise Halted
            elif buffers.nodes >= buffers.most_nodes and (choices.high[numbers] >= goal).any():
                raise OutOfNodes
            budget = min(4 * budget, 2**50)
        return None

    def results_on(
        self, deals: Ints, start: EndgamePosition, play: PackedPlay, effort: DealSearch
    ) -> Ints:
        """How a first turn ends on each deal, or OPEN. The other rack of `start` holds the bag."""
        results = np.full(len(deals), UNTRIED)
        while UNTRIED in results:
            racks = self._packed(start)
            search_deals(self._state, play, *racks, deals, effort, results)
            if self._buffers.is_full:
                self._clear_plays()
            elif self._buffers.is_halted:
                raise Halted
        return results

    def _packed(self, endgame: EndgamePosition) -> tuple[SearchRack, SearchRack, int]:
        if endgame.board is not self._board:
            live = packed_board(endgame.board, self._state.words, self._in_play)
            self._board, self._state = endgame.board, self._state._replace(board=live)
        if endgame is not self._endgame:
            self._racks = self._rack(endgame.mover), self._rack(endgame.other), endgame.passes
            self._endgame, self._buffers.turns_left = endgame, pack_turns(endgame.turns_left)
        return self._racks

    def _rack(self, rack: Rack) -> SearchRack:
        fill(hand := record(SearchRack), rack)
        hand.earlier_key = hand.key  # 0 would be taken for the hash of an empty rack
        np.asarray(hand.lines)["end"][self._state.board.lines] = PASS + 1
        return hand

    def _clear_plays(self) -> None:
        if self._buffers.finished < self._cleared_at + _FEWEST_NODES:
            raise InputError("these racks have too many plays to search: allow more with `memory=`")
        self._cleared_at = int(self._buffers.finished)
        self._buffers.plays, self._buffers.is_full, self._endgame = PASS + 1, False, None
        np.asarray(self._state.lines).fill(0)
        np.asarray(self._buffers.killers).fill(0)


class SharedMemory:
    """Divides the memory limit, and holds the transposition table that all threads share."""

    def __init__(self, megabytes: int, threads: int) -> None:
        size_limit = megabytes << 20
        self._most_entries = _power_of_two(size_limit // 2 // _bytes(TableEntry))
        lines = size_limit // 16 // threads // _bytes(LinePlays)
        self._most_lines = min(_MOST_LINES, _power_of_two(lines))
        self.plays = min(MOST_PLAYS, size_limit * 3 // 8 // threads // (_bytes(PackedPlay) + 8))
        self.table = records(TableEntry, min(_FIRST_ENTRIES, self._most_entries))
        self.busy: Any = np.zeros(1 << 12, np.int64)
        self._growing = threading.Lock()

    @property
    def lines(self) -> int:
        """The size of each thread's cache of plays by row and column."""
        return min(self._most_lines, len(self.table))

    def expect(self, nodes: int) -> None:
        """Grow the table on demand. Most endgames take less time than clearing a large one."""
        with self._growing:
            size = min(self._most_entries, _power_of_two(4 * nodes))
            if size > len(self.table):
                size = self._most_entries if 8 * size > self._most_entries else size
                larger = records(TableEntry, size)
                copy_table(self.table, larger)
                self.table = larger


def _bytes(kind: type) -> int:
    return int(np.asarray(records(kind, 1)).itemsize)


def _power_of_two(most: int) -> int:
    return 1 << max(1, most.bit_length() - 1)
