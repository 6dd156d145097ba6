"""Move ordering. A bad guess here costs time, but never the proof.

The weights are in points, and were tuned for the fewest nodes on endgames from self-play. Most
positions need only their first play, so their plays are kept in a heap, and not sorted.
"""

from cpsolver.lookahead.compiling import compiled
from cpsolver.lookahead.packed import BLANK_KIND, PackedPlay, key_of, kind_of
from .state import INFINITY, NO_PLAY, PASS, Killer, SearchBuffers, SearchRack, SearchState

GOING_OUT_BONUS = 20  # for a play that goes out, or that keeps tiles which could go out next
_DEFERRAL_COST = 25  # each time that a play's search is put off
_PER_TILE, _PASSING = 3, -6
_REWARD, _PENALTY = 48, -14  # what a history score moves towards, after a cutoff and after none
# A heap entry packs a play's priority, how often it was put off, and its index in one number.
MOST_PLAYS, _MOST_DEFERRALS, _HIGHEST = 2**27, 31, 2**30


@compiled
def prepare_ordering(state: SearchState, mover: SearchRack, other: SearchRack) -> None:
    """Record the mover's best score with each set of tiles, and if the opponent is stuck."""
    buffers, playable = state.buffers, 0
    for place in range(len(buffers.best_with)):
        buffers.best_with[place] = NO_PLAY
    for line in range(state.board.lines):
        playable |= other.lines[line].playable
        for number in range(mover.lines[line].first, mover.lines[line].end):
            play = state.plays[number]
            place = play.spent & (len(buffers.best_with) - 1)
            buffers.best_with[place] = max(buffers.best_with[place], play.score)
    held = other.letters[0] | other.letters[1] | (other.counts[BLANK_KIND] > 0) << (BLANK_KIND & 63)
    buffers.is_stuck = held & ~playable != 0


@compiled
def priority_of(
    buffers: SearchBuffers,
    play: PackedPlay,
    mover: SearchRack,
    other: SearchRack,
    gain_bound: int,
) -> int:
    """How early to try a play: a guess at what it gains, plus its history score."""
    worth = play.score + play.value + (_PER_TILE * play.length if play.length else _PASSING)
    out_next = _best_with(buffers, mover.key - play.spent)
    if buffers.is_stuck:  # no need to hurry: each tile could score more by itself
        for number in range(play.length):
            worth -= max(0, _best_with(buffers, key_of(kind_of(play.tiles[number])))) // 2
        worth += 0 if out_next == NO_PLAY else GOING_OUT_BONUS // 2
    elif gain_bound != INFINITY:
        worth = gain_bound
    elif out_next != NO_PLAY:
        worth += out_next + other.value + GOING_OUT_BONUS
    return worth + buffers.history[_history_place(buffers, play, mover)]


@compiled
def learn(
    state: SearchState,
    position: int,
    number: int,
    mover: SearchRack,
    other: SearchRack,
    is_cutoff: bool,
) -> None:
    """The history and killer heuristics: a reply that refutes one play may refute similar ones."""
    buffers, play = state.buffers, state.plays[number]
    place, aim = _history_place(buffers, play, mover), _REWARD if is_cutoff else _PENALTY
    buffers.history[place] += (aim - buffers.history[place] + 1) // 3
    if is_cutoff:
        buffers.best_moves[position & (len(buffers.best_moves) - 1)] = _hint(play)
    if is_cutoff and number != PASS:
        killer = _killer_for(buffers, mover, other)
        killer.key, killer.number = _killer_key(state, mover, other, number), number


@compiled
def queue_killer(state: SearchState, mover: SearchRack, other: SearchRack) -> None:
    """Queue the play that last made a cutoff with this rack, if its line is still the same."""
    killer = _killer_for(state.buffers, mover, other)
    if killer.key == _killer_key(state, mover, other, killer.number):
        push(state, state.buffers.waiting, killer.number, 0, 0)


@compiled
def _killer_for(buffers: SearchBuffers, mover: SearchRack, other: SearchRack) -> Killer:
    return buffers.killers[_racks_key(mover, other) & (len(buffers.killers) - 1)]


@compiled
def _racks_key(mover: SearchRack, other: SearchRack) -> int:
    """A killer serves against any rack of the same size, which was measured to be best."""
    return mover.key + other.length


@compiled
def _killer_key(state: SearchState, mover: SearchRack, other: SearchRack, number: int) -> int:
    line = state.board.cells[state.plays[number].first].line
    return _racks_key(mover, other) ^ state.board.line_keys[line]


@compiled
def was_best(buffers: SearchBuffers, position: int, play: PackedPlay) -> bool:
    return buffers.best_moves[position & (len(buffers.best_moves) - 1)] == _hint(play)


@compiled
def _hint(play: PackedPlay) -> int:
    return play.key >> 33 | 1


@compiled
def _history_place(buffers: SearchBuffers, play: PackedPlay, mover: SearchRack) -> int:
    return (play.key ^ mover.key) & (len(buffers.history) - 1)


@compiled
def _best_with(buffers: SearchBuffers, key: int) -> int:
    return buffers.best_with[key & (len(buffers.best_with) - 1)]


@compiled
def push(state: SearchState, bottom: int, number: int, priority: int, deferrals: int) -> None:
    buffers, waiting = state.buffers, state.waiting
    if buffers.waiting == len(waiting):
        buffers.is_full = True
        return
    entry = min(max(priority, -_HIGHEST), _HIGHEST) << 32
    entry |= min(deferrals, _MOST_DEFERRALS) * MOST_PLAYS | number
    place = buffers.waiting - bottom
    while place and waiting[bottom + (place - 1) // 2] < entry:
        waiting[bottom + place] = waiting[bottom + (place - 1) // 2]
        place = (place - 1) // 2
    waiting[bottom + place] = entry
    buffers.waiting += 1


@compiled
def defer(state: SearchState, bottom: int, number: int, priority: int, deferrals: int) -> None:
    push(state, bottom, number, priority - _DEFERRAL_COST, deferrals + 1)


@compiled
def pop(state: SearchState, bottom: int) -> tuple[int, int, int]:
    """Remove the best play from the heap. Return its number, priority and times put off."""
    buffers, waiting = state.buffers, state.waiting
    buffers.waiting -= 1
    best, entry = waiting[bottom], waiting[buffers.waiting]
    size, place = buffers.waiting - bottom, 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and waiting[bottom + child + 1] > waiting[bottom + child]
        if waiting[bottom + child] < entry:
            break
        waiting[bottom + place], place = waiting[bottom + child], child
    waiting[bottom + place] = entry
    return best & (MOST_PLAYS - 1), best >> 32, best // MOST_PLAYS & _MOST_DEFERRALS
