"""Who wins each deal of a pre-endgame after one first turn, if both players see every tile."""

from typing import NamedTuple

from cpsolver.game import Ints
from cpsolver.lookahead.compiling import compiled, entry_point
from cpsolver.lookahead.packed import PackedPlay
from .bag import draw, fill_bag, undraw
from .search import gain_of, must_stop
from .state import INFINITY, SearchRack, SearchState

LOSS, TIE, WIN = range(3)  # in half wins
OPEN, UNTRIED = -1, -2  # in place of a result


class DealSearch(NamedTuple):
    """What to ask of each deal, and how hard to try."""

    for_a_tie: int  # the gain that levels the scores
    exchanged: int  # so many tiles are drawn before the turn, which is then searched as a pass
    breadth: int  # as in `SearchBuffers`
    nodes: int  # a deal that needs more is left open


@entry_point
def search_deals(
    state: SearchState,
    play: PackedPlay,
    mover: SearchRack,
    other: SearchRack,
    passes: int,
    deals: Ints,
    search: DealSearch,
    results: Ints,
) -> None:
    """Fill in the untried results. A deal is a row of tiles, which go from `other` to the bag."""
    buffers = state.buffers
    buffers.breadth = search.breadth
    for number in range(len(deals)):
        if results[number] == UNTRIED and not must_stop(buffers):
            fill_bag(buffers, state.board, other, deals[number])
            draw(buffers, mover, search.exchanged)
            buffers.most_nodes = buffers.nodes + search.nodes
            result = _result(state, play, mover, other, passes, search.for_a_tie)
            buffers.most_nodes, buffers.is_stopped = INFINITY, False
            results[number] = UNTRIED if must_stop(buffers) else result
            undraw(buffers, mover, search.exchanged)
            draw(buffers, other, buffers.in_bag)
    buffers.breadth = 0


@compiled
def _result(
    state: SearchState,
    play: PackedPlay,
    mover: SearchRack,
    other: SearchRack,
    passes: int,
    for_a_tie: int,
) -> int:
    gain = gain_of(state, play, mover, other, passes, for_a_tie + 1)
    result = WIN if gain > for_a_tie else LOSS
    if gain == for_a_tie and not state.buffers.is_stopped:  # so far that is only an upper bound
        result = TIE if gain_of(state, play, mover, other, passes, for_a_tie) >= for_a_tie else LOSS
    return OPEN if state.buffers.is_stopped else result
