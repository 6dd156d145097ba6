"""The plays that wait in one position: a heap at the end of `waiting`, with the best on top.

Most positions need only their first play, so sorting them all would be wasted.
"""

from cpsolver.lookahead.compiling import compiled
from cpsolver.lookahead.endgame.state import Endplay

# An entry is one number: its priority, then its setbacks, then the play's number.
MOST_PLAYS, _MOST_SETBACKS, _HIGHEST = 2**27, 31, 2**30


@compiled
def push(state: Endplay, bottom: int, number: int, priority: int, setbacks: int) -> None:
    desk, waiting = state.desk, state.waiting
    if desk.waiting == len(waiting):
        desk.is_crowded = True
        return
    entry = min(max(priority, -_HIGHEST), _HIGHEST) << 32
    entry |= min(setbacks, _MOST_SETBACKS) * MOST_PLAYS | number
    place = desk.waiting - bottom
    while place and waiting[bottom + (place - 1) // 2] < entry:
        waiting[bottom + place] = waiting[bottom + (place - 1) // 2]
        place = (place - 1) // 2
    waiting[bottom + place] = entry
    desk.waiting += 1


@compiled
def pop(state: Endplay, bottom: int) -> tuple[int, int, int]:
    """The number of the best play, its priority and its setbacks."""
    desk, waiting = state.desk, state.waiting
    desk.waiting -= 1
    best, entry, size, place = waiting[bottom], waiting[desk.waiting], desk.waiting - bottom, 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and waiting[bottom + child + 1] > waiting[bottom + child]
        if waiting[bottom + child] < entry:
            break
        waiting[bottom + place], place = waiting[bottom + child], child
    waiting[bottom + place] = entry
    return best & (MOST_PLAYS - 1), best >> 32, best // MOST_PLAYS & _MOST_SETBACKS
