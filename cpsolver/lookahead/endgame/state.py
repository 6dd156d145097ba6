"""The records that one thread of the endgame search works on."""

from typing import Annotated, NamedTuple

from cpsolver import limits
from cpsolver.lookahead.board import CELLS, LINES, PackedBoard
from cpsolver.lookahead.compiling import Array, Short
from cpsolver.lookahead.ending import PackedEnding
from cpsolver.lookahead.generator import Prefixes
from cpsolver.lookahead.packed import PackedPlay, PackedRack
from cpsolver.lookahead.word_graph import WordGraph

INFINITY = 2**60  # beyond any gain
NO_PLAY = -1  # in place of a score
PASS = 0  # the index of the pass in the list of plays
MOST_OUTS = 12  # the best few refute nearly as many plays as all would
MOST_DEALT = 2 * limits.PRE_ENDGAME_BAG  # a bag, and the tiles that an exchange draws


class LinePlays:
    """The cached plays of one rack along one row or column, and their best scores."""

    key: int  # a hash of the line and the rack
    playable: int  # a bit mask of the kinds of tile that the plays use, modulo 64
    first: Short  # the plays are `SearchState.plays[first:end]`
    end: Short
    best_out: int  # the highest score of a play that ends the game by going out, or NO_PLAY
    best_other: int  # of the other plays, the highest `worth_of`, or NO_PLAY


class SearchRack(PackedRack):
    """A rack, with its cached plays along each line of the board."""

    earlier_key: int  # the rack's hash before its last play
    lines: Annotated[Array[LinePlays], LINES + 1]  # one more entry holds the pass


class TableEntry:
    """An entry of the transposition table: bounds on the mover's gain from one position."""

    checksum: int  # the position's key, mixed with both bounds, which exposes a half-written entry
    low: int
    high: int
    effort: int  # the nodes that it took to prove the bounds


class Killer:
    """The play that last made a cutoff with some rack."""

    key: int  # a hash of the racks, and of the play's line as it then stood
    number: int  # its index in `SearchState.plays`


class BagTile:
    """One place in a bag whose order is known. The hashes are of the tiles under it."""

    tile: PackedPlay  # as a play of that one tile, so that `update_rack` can move it
    rack_key: int  # their hash as a rack
    order_key: int  # their hash in order


class SearchBuffers:
    """One thread's counters, stop flags, and tables for pruning and move ordering."""

    nodes: int
    finished: int  # the nodes that were searched to their end, and so are in the table
    most_nodes: int  # the search stops when `nodes` reaches this
    is_halted: bool  # another thread has told this one to stop
    is_full: bool  # there is no room for more plays
    is_stopped: bool  # the search ended early for one of those reasons, so its result is void
    breadth: int  # if not 0, try only this many plays in a position, which gives an estimate
    ending: PackedEnding
    passes_after_a_play: int  # how many passes in a row then end the search
    turns_left: int  # in the position that is being searched, with the mover's own
    in_bag: int
    bag: Annotated[Array[BagTile], MOST_DEALT + 1]  # the last is drawn first
    plays: int  # how much of `SearchState.plays` is in use
    waiting: int  # how much of `SearchState.waiting` is in use
    outs: int  # how many `best_outs` there are
    # The opponent's outs, best first.
    best_outs: Annotated[Array[Short], MOST_OUTS + 1]
    # For each cell, a mask of the outs that a tile there blocks.
    blocks: Annotated[Array[int], CELLS]
    line_blocks: Annotated[Array[int], LINES + 1]  # the same for each whole line
    is_stuck: bool  # the other player has a tile with no play
    # The mover's best score with each set of tiles, by hash.
    best_with: Annotated[Array[Short], 512]
    history: Annotated[Array[Short], 1 << 16]  # history scores, by hash of play and rack
    best_moves: Annotated[Array[Short], 1 << 17]  # each position's last best play, by hash
    killers: Annotated[Array[Killer], 1 << 12]  # by hash of the racks
    prefixes: Prefixes


class SearchState(NamedTuple):
    """Everything that the compiled search works on, passed as one argument."""

    buffers: SearchBuffers
    board: PackedBoard
    words: WordGraph
    plays: Array[PackedPlay]  # every play generated so far
    lines: Array[LinePlays]  # the cache of plays by line, as a hash table
    waiting: Array[int]  # a stack of heaps: the untried plays of each position on the path here
    table: Array[TableEntry]  # the transposition table, which all threads share
    busy: Array[int]  # a shared hash set of the positions that some thread is searching
