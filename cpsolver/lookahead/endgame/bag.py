"""Drawing from a bag whose order both players know, as in one deal of a pre-endgame."""

from cpsolver.lookahead.bits import hashed
from cpsolver.lookahead.board import PackedBoard
from cpsolver.lookahead.compiling import Array, compiled
from cpsolver.lookahead.packed import key_of, kind_of, update_rack
from .state import SearchBuffers, SearchRack


@compiled
def fill_bag(
    buffers: SearchBuffers, board: PackedBoard, rack: SearchRack, tiles: Array[int]
) -> None:
    """Move these tiles from a rack into the empty bag. The last is the first to be drawn."""
    for place in range(len(tiles)):
        entry, above, tile = buffers.bag[place], buffers.bag[place + 1], tiles[place]
        entry.tile.tiles[0], entry.tile.length = tile, 1
        entry.tile.value, entry.tile.spent = board.values[tile], key_of(kind_of(tile))
        above.rack_key = entry.rack_key + entry.tile.spent
        above.order_key = hashed(entry.order_key ^ entry.tile.spent)
    undraw(buffers, rack, len(tiles))
    rack.earlier_key = rack.key


@compiled
def draw(buffers: SearchBuffers, rack: SearchRack, wanted: int) -> int:
    """Move so many tiles to a rack, or all that there are. Return how many."""
    drawn = min(wanted, buffers.in_bag)
    for _ in range(drawn):
        buffers.in_bag -= 1
        update_rack(rack, buffers.bag[buffers.in_bag].tile, 1)
        rack.earlier_key = rack.key  # its plays are no longer among those of the earlier rack
    return drawn


@compiled
def undraw(buffers: SearchBuffers, rack: SearchRack, drawn: int) -> None:
    for _ in range(drawn):
        update_rack(rack, buffers.bag[buffers.in_bag].tile, -1)
        buffers.in_bag += 1
