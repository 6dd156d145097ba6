"""The transposition table. Threads share it without locks."""

from cpsolver.lookahead.bits import hashed
from cpsolver.lookahead.compiling import Array, compiled, entry_point
from cpsolver.lookahead.packed import PackedPlay
from .pruning import passes_after
from .state import INFINITY, SearchRack, SearchState, TableEntry


@compiled
def key_after(
    state: SearchState, play: PackedPlay, mover: SearchRack, other: SearchRack, passes: int
) -> int:
    """The hash of the position that a play leads to, without making the play."""
    buffers = state.buffers
    before, after = buffers.bag[buffers.in_bag], buffers.bag[max(0, buffers.in_bag - play.length)]
    counters = passes_after(buffers, passes, play) + (buffers.turns_left << 8)
    rack = mover.key - play.spent + before.rack_key - after.rack_key
    return (
        state.board.key ^ play.key ^ after.order_key ^ hashed(hashed(other.key + counters) ^ rack)
    )


@compiled
def set_busy(state: SearchState, key: int, is_entered: bool) -> None:
    state.busy[key & (len(state.busy) - 1)] = key if is_entered else 0


@compiled
def is_busy(state: SearchState, key: int) -> bool:
    return state.busy[key & (len(state.busy) - 1)] == key


@compiled
def probe(table: Array[TableEntry], key: int) -> tuple[int, int]:
    first = key & (len(table) - 2)
    for place in range(first, first + 2):
        low, high = table[place].low, table[place].high
        if table[place].checksum == _checksum(key, low, high):
            return low, high
    return -INFINITY, INFINITY


@compiled
def store(table: Array[TableEntry], key: int, low: int, high: int, effort: int) -> None:
    """Store bounds. A key has two entries: for the hardest result, and for the latest."""
    place = key & (len(table) - 2)
    entry = table[place]
    if entry.checksum == _checksum(key, entry.low, entry.high):
        effort += entry.effort
    elif effort < entry.effort:
        entry = table[place + 1]
    else:
        table[place + 1] = entry
    entry.checksum = _checksum(key, low, high)
    entry.low, entry.high, entry.effort = low, high, effort


@entry_point
def copy_table(table: Array[TableEntry], larger: Array[TableEntry]) -> None:
    for place in range(len(table)):
        low, high, effort = table[place].low, table[place].high, table[place].effort
        if effort:
            store(larger, _checksum(table[place].checksum, low, high), low, high, effort)


@compiled
def _checksum(key: int, low: int, high: int) -> int:
    return key ^ low ^ high << 1
