"""Bounds that need no search: from plays that end the game, and from the opponent's outs.

An out is a play that ends the game. Usually it is a play of a whole rack. Under rules with last
turns, in which the tiles left do not count, it is any play in the very last turn.

`passes` is how many more passes in a row end the search. Two are enough to value a position: a
player who would pass, see a pass in reply and then play does at least as well to play at once. To
rank a pass among the plays takes three, so that it allows that play. Where passes use up a game's
last turns, that reasoning fails, and they are all counted.
"""

from cpsolver.lookahead.bits import lowest_bit
from cpsolver.lookahead.board import gap_from
from cpsolver.lookahead.compiling import compiled
from cpsolver.lookahead.ending import NO_LIMIT, has_ended, points_at_end, turns_left_after
from cpsolver.lookahead.packed import WALL, PackedPlay, next_cell
from .state import INFINITY, MOST_OUTS, LinePlays, SearchBuffers, SearchRack, SearchState

PASSES_TO_VALUE, PASSES_TO_RANK = 2, 3
THIS_TURN, NEXT_TURN = 1, 2


@compiled
def passes_after(buffers: SearchBuffers, passes: int, play: PackedPlay) -> int:
    return buffers.passes_after_a_play if play.length else passes - 1


@compiled
def final_gain(
    buffers: SearchBuffers, play: PackedPlay, mover: SearchRack, other: SearchRack, passes: int
) -> int:
    """What a play gains if it ends the game, and otherwise -INFINITY."""
    if buffers.in_bag and play.length:
        return -INFINITY
    ending, held, value = buffers.ending, mover.length - play.length, mover.value - play.value
    turns_left = turns_left_after(ending, buffers.turns_left, buffers.in_bag)
    if not has_ended(ending, passes_after(buffers, passes, play), held == 0, turns_left):
        return -INFINITY
    own = points_at_end(ending, held, value, other.length, other.value)
    return play.score + own - points_at_end(ending, other.length, other.value, held, value)


@compiled
def goes_out(buffers: SearchBuffers, play: PackedPlay, rack: SearchRack) -> bool:
    """Whether a play ends the game by using the whole rack."""
    return play.length == rack.length and buffers.ending.last_turns == NO_LIMIT


@compiled
def all_are_outs(buffers: SearchBuffers, turn: int) -> bool:
    """Whether every play in THIS_TURN, or in the NEXT_TURN, ends the game and gains its score."""
    return buffers.turns_left == turn and buffers.ending.out_weight == 0


@compiled
def best_out(buffers: SearchBuffers, line: LinePlays, turn: int) -> int:
    return line.best_other if all_are_outs(buffers, turn) else line.best_out


@compiled
def worth_of(buffers: SearchBuffers, play: PackedPlay) -> int:
    """A play's score, plus what its tiles would have cost if the opponent went out."""
    return play.score + buffers.ending.out_weight * play.value


@compiled
def note_outs(state: SearchState, other: SearchRack, least: int) -> None:
    """List the opponent's best outs that score `least` or more, and the cells that block each.

    A tile may block an out on one of its own squares, or at either end of one of its words.
    """
    buffers, board, plays = state.buffers, state.board, state.plays
    buffers.outs, is_any_play = 0, all_are_outs(buffers, NEXT_TURN)
    for line in range(0 if buffers.in_bag else board.lines):
        buffers.line_blocks[line] = 0
        if best_out(buffers, other.lines[line], NEXT_TURN) >= max(0, least):
            for number in range(other.lines[line].first, other.lines[line].end):
                is_out = is_any_play or plays[number].length == other.length
                if is_out and plays[number].score >= least:
                    _rank_out(state, number)
    for cell in range(board.line_starts[board.lines] if buffers.outs else 0):
        buffers.blocks[cell] = 0
    for rank in range(buffers.outs):
        out = plays[buffers.best_outs[rank]]
        _mark(state, gap_from(board, out.first, -1), rank)
        cell = out.first - 1
        for _ in range(out.length):
            cell = next_cell(out, cell)
            _mark(state, cell, rank)
            _mark(state, gap_from(board, board.cells[cell].twin, -1), rank)
            _mark(state, gap_from(board, board.cells[cell].twin, 1), rank)
        _mark(state, gap_from(board, cell, 1), rank)


@compiled
def gain_bound(state: SearchState, play: PackedPlay, mover: SearchRack) -> int:
    """The most that a play can gain, if the opponent replies with the best out left unblocked."""
    blocked, cell = 0, play.first - 1
    for _ in range(play.length if state.buffers.outs else 0):
        cell = next_cell(play, cell)
        blocked |= state.buffers.blocks[cell]
    return _answered(state, worth_of(state.buffers, play), blocked, mover)


@compiled
def pass_bound(buffers: SearchBuffers, mover: SearchRack, other: SearchRack, passes: int) -> int:
    """The most that a pass can gain, if the opponent can end the game by passing too."""
    if passes != PASSES_TO_VALUE:
        return INFINITY
    own = points_at_end(buffers.ending, mover.length, mover.value, other.length, other.value)
    return own - points_at_end(buffers.ending, other.length, other.value, mover.length, mover.value)


@compiled
def line_gain_bound(state: SearchState, line: int, mover: SearchRack) -> int:
    """The same bound, for all the plays in one line that do not go out."""
    return _answered(state, mover.lines[line].best_other, state.buffers.line_blocks[line], mover)


@compiled
def _answered(state: SearchState, worth: int, blocked: int, mover: SearchRack) -> int:
    buffers, rank = state.buffers, lowest_bit(~blocked)
    if rank >= buffers.outs:
        return worth if all_are_outs(buffers, NEXT_TURN) else INFINITY  # a pass is then an out
    reply = state.plays[buffers.best_outs[rank]]
    return worth - reply.score - buffers.ending.out_weight * mover.value


@compiled
def _mark(state: SearchState, number: int, rank: int) -> None:
    buffers, cell = state.buffers, state.board.cells[number]
    if cell.tile != WALL:
        buffers.blocks[number] |= 1 << rank
        buffers.blocks[cell.twin] |= 1 << rank
        buffers.line_blocks[cell.line] |= 1 << rank
        buffers.line_blocks[state.board.cells[cell.twin].line] |= 1 << rank


@compiled
def _rank_out(state: SearchState, number: int) -> None:
    buffers, plays = state.buffers, state.plays
    rank = buffers.outs
    while rank and plays[buffers.best_outs[rank - 1]].score < plays[number].score:
        buffers.best_outs[rank] = buffers.best_outs[rank - 1]
        rank -= 1
    buffers.best_outs[rank] = number
    buffers.outs = min(buffers.outs + 1, MOST_OUTS)
