"""The most that one player can score in two turns running, for each first play."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from cpsolver import limits
from cpsolver.formats.positions import position as read_position
from cpsolver.formats.wordlist import load_words
from cpsolver.game import Ints, Lexicon, Play, Position
from cpsolver.lookahead.board import PackedBoard, make_play, unmake_play
from cpsolver.lookahead.compiling import Array, announced, compiled, entry_point, record, records
from cpsolver.lookahead.generator import Prefix, Prefixes, plays_along
from cpsolver.lookahead.packed import AS_BLANK, PackedPlay, PackedRack
from cpsolver.lookahead.packing import fill, pack, refereed
from cpsolver.lookahead.word_graph import WordGraph, word_graph
from cpsolver.runtime.clock import Clock
from cpsolver.runtime.interrupts import ctrl_c_put_off
from .anagrams import AnagramIndex, anagrams_of
from .best_play import MoveGenBuffers, improve
from .driver import new_game_state, open_board
from .game import PackedGame, PlayerState, refill
from .subracks import load_rack, split

_AT_ONCE = 500  # first plays in one compiled call. A stop is noticed only between calls


class TwoTurns:
    """Lists a position's plays in compiled code, and looks one turn beyond each."""

    def __init__(self, position: Position, lexicon: Lexicon) -> None:
        self._lexicon, self._words = lexicon, word_graph(lexicon)
        self._anagrams, self._state = anagrams_of(lexicon), new_game_state(position.rules)
        self._buffers = record(MoveGenBuffers)
        self._buffers.weight = 1

    def every_play(self, position: Position) -> tuple[int, Iterator[Play]]:
        """How many there are, and the plays from the highest down, each refereed when reached."""
        plays = self._listed(position, self._board_of(position))
        return len(plays), (self._refereed(plays, n, position) for n in range(len(plays)))

    def plays_above(
        self,
        position: Position,
        draws: Sequence[int],
        target: int,
        clock: Clock,
        among: Sequence[Play] | None = None,
        only_the_best: bool = False,
    ) -> Iterator[tuple[int, Play]]:
        """The first plays whose two turns can score over `target`, each after that total.

        The highest total comes first. The tiles of `draws` refill the rack, in order.
        """
        board = self._board_of(position)
        plays = self._listed(position, board) if among is None else _packed(among)
        self._deal(position, draws[: position.rules.rack_size])
        totals, to_beat = np.zeros(len(plays), np.int64), target
        for first in clock.while_running(range(0, len(plays), _AT_ONCE)):
            part, game = slice(first, first + _AT_ONCE), (self._state, board, self._buffers)
            with ctrl_c_put_off():
                to_beat = _add_best_next(
                    *game,
                    self._words,
                    self._anagrams,
                    plays[part],
                    totals[part],
                    to_beat,
                    only_the_best,
                )
        above = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals > target)]
        for number in above[: 1 if only_the_best else None].tolist():
            play = among[number] if among else self._refereed(plays, number, position)
            yield int(totals[number]), play

    def _board_of(self, position: Position) -> PackedBoard:
        with ctrl_c_put_off():
            return open_board(position.board, self._lexicon)

    def _listed(self, position: Position, board: PackedBoard) -> Any:
        prefixes, room, count = records(Prefix, limits.RACK_SIZE + 1), 1_000, 1_000
        while count == room:  # the list was full, so there may be more
            plays: Any = records(PackedPlay, room := 8 * room)
            with ctrl_c_put_off():
                fill(rack := record(PackedRack), position.rack)
                count = _list_plays(board, self._words, rack, prefixes, plays)
        return plays[np.argsort(-plays["score"][:count], kind="stable")]

    def _deal(self, position: Position, draws: Sequence[int]) -> None:
        state: Any = self._state
        seat, rack = state.seats[0], position.rack
        seat["kinds"][: len(rack)], seat["held"] = list(rack), len(rack)
        state.bag[: len(draws)], state.in_bag = draws[::-1], len(draws)

    def _refereed(self, plays: Any, number: int, position: Position) -> Play:
        packed = plays.view(np.recarray)[number]
        return refereed(packed, position.board, position.rack, self._lexicon)


@cache
def compile_two_turns() -> None:
    """Compile now, so that it does not count against a time limit."""
    with announced("the search of plans"):
        start = read_position(rack="AA")
        list(TwoTurns(start, load_words(["AA"])).plays_above(start, [], 0, Clock()))


def _packed(plays: Sequence[Play]) -> Any:
    packed: Any = records(PackedPlay, len(plays))
    for empty, play in zip(packed.view(np.recarray), plays, strict=True):
        pack(empty, play)
    return packed


@entry_point
def _list_plays(
    board: PackedBoard,
    words: WordGraph,
    rack: PackedRack,
    prefixes: Prefixes,
    plays: Array[PackedPlay],
) -> int:
    count = 0
    for line in range(board.lines):
        count = plays_along(line, board, words, rack, prefixes, plays, count)
    return count


@entry_point
def _add_best_next(
    state: PackedGame,
    board: PackedBoard,
    buffers: MoveGenBuffers,
    words: WordGraph,
    anagrams: AnagramIndex,
    plays: Array[PackedPlay],
    totals: Ints,
    target: int,
    raises_target: bool,
) -> int:
    """Note each play's total with the best next play, or `target` if that is not beaten.

    Only spans whose bounds beat the target are searched. Return it, as raised by the best total.
    """
    after, in_bag = state.seats[1], state.in_bag
    for number in range(len(plays)):
        play = plays[number]
        _keep_the_rest(state.seats[0], play, state.tile_set.blank, after)
        refill(state, after)
        state.in_bag, board.changes = in_bag, 0
        make_play(board, words, play)
        load_rack(buffers.rack, after.kinds, after.held, state.tile_set)
        split(buffers.rack, anagrams, buffers.weight, 0)
        buffers.best.objective = target - play.score
        improve(buffers, board, anagrams)
        unmake_play(board, play, 0)
        totals[number] = play.score + buffers.best.objective
        if raises_target:
            target = play.score + buffers.best.objective
    return target


@compiled
def _keep_the_rest(before: PlayerState, play: PackedPlay, blank: int, after: PlayerState) -> None:
    after.held = before.held
    for place in range(before.held):
        after.kinds[place] = before.kinds[place]
    for number in range(play.length):
        kind, place = blank if play.tiles[number] >= AS_BLANK else play.tiles[number], 0
        while after.kinds[place] != kind:
            place += 1
        after.held -= 1
        after.kinds[place] = after.kinds[after.held]
