"""The root of the search: listing the first plays, and testing them against a goal."""

from cpsolver.lookahead.compiling import Array, entry_point
from cpsolver.lookahead.packed import PackedPlay
from . import move_ordering as ordering
from .move_cache import find_plays
from .pruning import final_gain, gain_bound, note_outs
from .search import gain_of, must_stop
from .state import INFINITY, SearchRack, SearchState
from .transposition_table import is_busy, key_after

_FAVOURITES = 4  # the first four plays get 16, 8, 4 and 2 times the budget of the rest


@entry_point
def search_root(
    state: SearchState,
    mover: SearchRack,
    other: SearchRack,
    passes: int,
    plays: Array[PackedPlay],
    numbers: Array[int],
    low: Array[int],
    high: Array[int],
    goal: int,
    budget: int,
) -> int:
    """Test these first plays against a goal. Return the index of one that reaches it, or -1."""
    buffers, most_nodes = state.buffers, state.buffers.most_nodes
    for place in range(len(numbers)):
        number = numbers[place]
        is_open = low[number] < goal <= high[number]
        if is_open and place:  # all threads help with the first, and share out the rest
            is_open = not is_busy(state, key_after(state, plays[number], mover, other, passes))
        if is_open:
            nodes = budget << max(0, _FAVOURITES - place)
            buffers.most_nodes = min(most_nodes, buffers.nodes + nodes)
            gain = gain_of(state, plays[number], mover, other, passes, goal)
            buffers.most_nodes = most_nodes
            if buffers.is_stopped:
                buffers.is_stopped = False
                if must_stop(buffers):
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
    state: SearchState,
    mover: SearchRack,
    other: SearchRack,
    passes: int,
    listed: Array[int],
    most: Array[int],
) -> int:
    """List the first plays in search order, with an upper bound on each. Return how many."""
    buffers = state.buffers
    find_plays(state, mover)
    find_plays(state, other)
    note_outs(state, other, 0)
    ordering.prepare_ordering(state, mover, other)
    for line in range(state.board.lines + 1):
        for number in range(mover.lines[line].first, mover.lines[line].end):
            play = state.plays[number]
            gain = final_gain(buffers, play, mover, other, passes)
            most[number] = gain_bound(state, play, mover) if gain == -INFINITY else gain
            priority = ordering.priority_of(buffers, play, mover, other, most[number])
            priority = priority if gain == -INFINITY else gain + ordering.GOING_OUT_BONUS
            ordering.push(state, 0, number, priority, 0)
    count = buffers.waiting
    for place in range(count):
        listed[place] = ordering.pop(state, 0)[0]
    return count
