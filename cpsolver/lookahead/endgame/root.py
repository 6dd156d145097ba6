"""The search as Python calls it: over the first plays, each with bounds of its own."""

from cpsolver.lookahead.compiling import Array, entry_point
from cpsolver.lookahead.endgame.endings import ceiling, final_gain, note_outs
from cpsolver.lookahead.endgame.heap import pop, push
from cpsolver.lookahead.endgame.line_cache import find_plays
from cpsolver.lookahead.endgame.order import CERTAINTY, promise, size_up
from cpsolver.lookahead.endgame.search import gain_of, must_stop
from cpsolver.lookahead.endgame.state import ENDLESS, Endplay, Hand
from cpsolver.lookahead.endgame.table import is_busy, key_after
from cpsolver.lookahead.pieces import PackedPlay

_FAVOURITES = 4  # each of the first so many plays gets twice the patience of the next


@entry_point
def sweep(
    state: Endplay,
    mover: Hand,
    other: Hand,
    passes: int,
    plays: Array[PackedPlay],
    numbers: Array[int],
    low: Array[int],
    high: Array[int],
    goal: int,
    patience: int,
) -> int:
    """Tighten these plays' bounds. Give the place of the first to reach the goal, or -1."""
    desk, most_nodes = state.desk, state.desk.most_nodes
    for place in range(len(numbers)):
        number = numbers[place]
        is_open = low[number] < goal <= high[number]
        if is_open and place:  # all threads help with the first, and share out the rest
            is_open = not is_busy(state, key_after(state, plays[number], mover, other, passes))
        if is_open:
            desk.most_nodes = min(
                most_nodes, desk.nodes + (patience << max(0, _FAVOURITES - place))
            )
            gain = gain_of(state, plays[number], mover, other, passes, goal)
            desk.most_nodes = most_nodes
            if desk.is_stopped:
                desk.is_stopped = False
                if must_stop(desk):
                    break
            elif gain >= goal:
                low[number] = max(low[number], gain)
            else:
                high[number] = min(high[number], gain)
        if low[number] >= goal:
            return place
    return -1


@entry_point
def list_plays(
    state: Endplay, mover: Hand, other: Hand, passes: int, listed: Array[int], most: Array[int]
) -> int:
    """List every play's number, the likeliest first, and by number its ceiling. Count them."""
    desk = state.desk
    find_plays(state, mover)
    find_plays(state, other)
    note_outs(state, other, 0)
    size_up(state, mover, other)
    for line in range(state.board.lines + 1):
        for number in range(mover.lines[line].first, mover.lines[line].end):
            play = state.plays[number]
            gain = final_gain(play, mover, other, passes)
            most[number] = ceiling(state, play, mover) if gain == -ENDLESS else gain
            priority = promise(desk, play, mover, other, most[number])
            push(state, 0, number, priority if gain == -ENDLESS else gain + CERTAINTY, 0)
    count = desk.waiting
    for place in range(count):
        listed[place] = pop(state, 0)[0]
    return count
