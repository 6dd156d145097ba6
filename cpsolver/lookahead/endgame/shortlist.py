"""The plays of a position that need a search. Most are settled without being made."""

from cpsolver.lookahead.compiling import compiled
from cpsolver.lookahead.endgame.endings import ceiling, final_gain, line_ceiling, note_outs
from cpsolver.lookahead.endgame.heap import push
from cpsolver.lookahead.endgame.line_cache import find_plays
from cpsolver.lookahead.endgame.order import promise, size_up, was_best
from cpsolver.lookahead.endgame.state import ENDLESS, NO_PLAY, Endplay, Hand


@compiled
def shortlist(
    state: Endplay, position: int, mover: Hand, other: Hand, passes: int, goal: int
) -> int:
    """Queue them, and give the best bound on all the others."""
    desk, best, bottom = state.desk, -ENDLESS, state.desk.waiting
    find_plays(state, mover)
    for line in range(state.board.lines):
        if mover.lines[line].best_out != NO_PLAY:
            best = max(best, mover.lines[line].best_out + 2 * other.value)
    if best < goal:
        find_plays(state, other)
        note_outs(state, other, 1 - goal - 2 * mover.value)  # a lower one refutes nothing
        for line in range(state.board.lines + 1):
            best = max(best, _sift(state, line, mover, other, passes, goal))
    if best < goal and desk.waiting > bottom + 1:
        size_up(state, mover, other)
        end, desk.waiting = desk.waiting, bottom
        for place in range(bottom, end):
            play = state.plays[state.waiting[place]]
            priority = promise(desk, play, mover, other, ceiling(state, play, mover))
            priority = ENDLESS if was_best(desk, position, play) else priority
            push(state, bottom, state.waiting[place], priority, 0)
    desk.is_stopped = desk.is_crowded
    return best


@compiled
def _sift(state: Endplay, line: int, mover: Hand, other: Hand, passes: int, goal: int) -> int:
    """Set aside, in no order, the plays of one line that are not settled."""
    desk, best = state.desk, -ENDLESS
    if line < state.board.lines:
        if mover.lines[line].best_other == NO_PLAY:
            return best
        most = line_ceiling(state, line, mover)
        if most < goal:
            return most
    for number in range(mover.lines[line].first, mover.lines[line].end):
        most = final_gain(state.plays[number], mover, other, passes)
        if most == -ENDLESS:
            most = ceiling(state, state.plays[number], mover)
            if most >= goal:
                push(state, desk.waiting, number, 0, 0)
                continue
        best = max(best, most)
    return best
