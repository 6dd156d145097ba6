"""Alpha-beta search with a null window, to the end of the game.

A gain is the mover's points from here on, less the opponent's. Each call asks whether a gain
reaches a goal. If it does, the result is a lower bound on the gain, and otherwise an upper bound.
"""

from cpsolver.lookahead.board import make_play, unmake_play
from cpsolver.lookahead.compiling import compiled
from cpsolver.lookahead.ending import turns_left_after
from cpsolver.lookahead.packed import PackedPlay, update_rack
from . import move_ordering as ordering
from .bag import draw, undraw
from .move_cache import find_plays
from .pruning import (
    THIS_TURN,
    all_are_outs,
    best_out,
    final_gain,
    gain_bound,
    line_gain_bound,
    note_outs,
    pass_bound,
    passes_after,
)
from .state import INFINITY, NO_PLAY, PASS, SearchBuffers, SearchRack, SearchState
from .transposition_table import is_busy, key_after, probe, set_busy, store

_FIRST_BUDGET = 8  # nodes for a reply's first try, and four times as many for each later one


@compiled
def gain_of(
    state: SearchState,
    play: PackedPlay,
    mover: SearchRack,
    other: SearchRack,
    passes: int,
    goal: int,
) -> int:
    """A bound on what a play gains: its score, less what the best reply gains."""
    buffers, board = state.buffers, state.board
    gain = final_gain(buffers, play, mover, other, passes)
    if gain != -INFINITY:
        return gain
    enough = play.score - goal + 1  # a reply that gains this much refutes the play
    position = key_after(state, play, mover, other, passes)
    low, high = probe(state.table, position ^ buffers.breadth)
    if low >= enough or high < enough:
        return play.score - (low if low >= enough else high)
    buffers.is_stopped = must_stop(buffers)
    if buffers.is_stopped:
        return 0

    nodes, most_nodes = buffers.nodes, buffers.most_nodes
    changes, bottom = board.changes, buffers.waiting
    buffers.nodes += 1
    set_busy(state, position, True)
    make_play(board, state.words, play)
    earlier_key, mover.earlier_key = mover.earlier_key, mover.key
    update_rack(mover, play, -1)
    drawn = draw(buffers, mover, play.length)
    passes, turns_left, tried = passes_after(buffers, passes, play), buffers.turns_left, 0
    buffers.turns_left = turns_left_after(buffers.ending, turns_left, buffers.in_bag)

    best, is_listed = -INFINITY, False
    ordering.queue_killer(state, other, mover)  # if it refutes this play too, nothing is listed
    while best < enough and not buffers.is_stopped and (buffers.waiting > bottom or not is_listed):
        if buffers.waiting == bottom:
            best, is_listed = queue_plays(state, position, other, mover, passes, enough), True
            continue
        number, priority, deferrals = ordering.pop(state, bottom)
        reply = state.plays[number]
        may_wait = tried > 0 and deferrals == 0
        if may_wait and is_busy(state, key_after(state, reply, other, mover, passes)):
            ordering.push(state, bottom, number, -INFINITY, 1)  # another thread is searching it
            continue
        # One reply's tree can be a thousand times another's, so a slow one gives way to the next.
        if (buffers.waiting > bottom or not is_listed) and not buffers.breadth:
            buffers.most_nodes = min(most_nodes, buffers.nodes + (_FIRST_BUDGET << 2 * deferrals))
        gain = gain_of(state, reply, other, mover, passes, enough)
        buffers.most_nodes = most_nodes
        if not buffers.is_stopped:
            best = max(best, gain)
            ordering.learn(state, position, number, other, mover, best >= enough)
        elif not must_stop(buffers):
            buffers.is_stopped = False
            if is_listed:
                ordering.defer(state, bottom, number, priority, deferrals)
        tried += is_listed
        if tried == buffers.breadth != 0:
            break

    undraw(buffers, mover, drawn)
    update_rack(mover, play, 1)
    mover.earlier_key, buffers.waiting, buffers.turns_left = earlier_key, bottom, turns_left
    unmake_play(board, play, changes)
    set_busy(state, position, False)
    if not buffers.is_stopped:
        low, high = (best, high) if best >= enough else (low, best)
        store(state.table, position ^ buffers.breadth, low, high, buffers.nodes - nodes)
        buffers.finished += 1
    return play.score - best


@compiled
def must_stop(buffers: SearchBuffers) -> bool:
    return buffers.nodes >= buffers.most_nodes or buffers.is_halted or buffers.is_full


@compiled
def queue_plays(
    state: SearchState,
    position: int,
    mover: SearchRack,
    other: SearchRack,
    passes: int,
    goal: int,
) -> int:
    """Queue the plays that need a search, and return the best bound on all the others."""
    buffers, best, bottom = state.buffers, -INFINITY, state.buffers.waiting
    weight = buffers.ending.out_weight
    find_plays(state, mover)
    for line in range(0 if buffers.in_bag else state.board.lines):
        score = best_out(buffers, mover.lines[line], THIS_TURN)
        if score != NO_PLAY:
            best = max(best, score + weight * other.value)
    if all_are_outs(buffers, THIS_TURN):
        return max(best, 0)  # a pass gains 0
    if best < goal:
        find_plays(state, other)
        note_outs(state, other, 1 - goal - weight * mover.value)  # lower outs refute nothing
        for line in range(state.board.lines + 1):
            best = max(best, _queue_line(state, line, mover, other, passes, goal))
    if best < goal and buffers.waiting > bottom + 1:
        ordering.prepare_ordering(state, mover, other)
        end, buffers.waiting = buffers.waiting, bottom
        for place in range(bottom, end):
            play = state.plays[state.waiting[place]]
            bound = gain_bound(state, play, mover)
            priority = ordering.priority_of(buffers, play, mover, other, bound)
            priority = INFINITY if ordering.was_best(buffers, position, play) else priority
            ordering.push(state, bottom, state.waiting[place], priority, 0)
    buffers.is_stopped = buffers.is_full
    return best


@compiled
def _queue_line(
    state: SearchState,
    line: int,
    mover: SearchRack,
    other: SearchRack,
    passes: int,
    goal: int,
) -> int:
    """Queue, in no order, the plays of one line that pruning does not settle."""
    buffers, best = state.buffers, -INFINITY
    if line < state.board.lines and not buffers.in_bag:
        if mover.lines[line].best_other == NO_PLAY:
            return best
        most = line_gain_bound(state, line, mover)
        if most < goal:
            return most
    for number in range(mover.lines[line].first, mover.lines[line].end):
        most = final_gain(buffers, state.plays[number], mover, other, passes)
        if most == -INFINITY:
            most = gain_bound(state, state.plays[number], mover)
            if number == PASS:
                most = min(most, pass_bound(buffers, mover, other, passes))
            if most >= goal:
                ordering.push(state, buffers.waiting, number, 0, 0)
                continue
        best = max(best, most)
    return best
