"""What a search needs before its clock starts: compiled code, and the indexes of the words."""

from functools import cache

import numpy as np

from cpsolver import limits
from cpsolver.formats.positions import position as set_up
from cpsolver.formats.wordlist import load_words
from cpsolver.game import Lexicon, Position
from cpsolver.lookahead.compiling import announced
from cpsolver.lookahead.inference.likelihood import compile_inference
from cpsolver.lookahead.inference.likely_leaves import can_infer
from cpsolver.lookahead.playout.driver import index_words, too_large
from cpsolver.lookahead.playout.rollout_runner import compile_rollouts
from cpsolver.lookahead.word_graph import new_word_graph
from .deal_search import DealSearch
from .searcher import EndgamePosition, Searcher, SharedMemory
from .state import INFINITY


def prepare_search(position: Position, lexicon: Lexicon) -> None:
    """Compile all that this position needs, and index the words, before the clock starts."""
    compile_search()
    if position.bag_size:
        compile_deal_search()
    if position.bag_size and not too_large(position.rules):
        compile_rollouts()
        index_words(lexicon)
        if can_infer(position):
            compile_inference()


@cache
def compile_search() -> None:
    """Compile now, on the thread that Ctrl-C can reach."""
    with announced("the endgame search"):
        searcher, endgame = _tiny_endgame()
        searcher.first_to_reach(searcher.choices(endgame), np.arange(1), -INFINITY)
        searcher.memory.expect(2**16)


@cache
def compile_deal_search() -> None:
    with announced("the search of deals"):
        searcher, endgame = _tiny_endgame()
        play, no_bag = searcher.choices(endgame).play(0), np.zeros((1, 0), np.int64)
        searcher.results_on(no_bag, endgame, play, DealSearch(0, 0, 0, 1))


def _tiny_endgame() -> tuple[Searcher, EndgamePosition]:
    tiny, graph = set_up(rack="AA"), new_word_graph(load_words(["AA"]))
    memory = SharedMemory(limits.FEWEST_MEGABYTES, 1)
    return Searcher(tiny.board, graph, tiny.rack, memory), EndgamePosition(
        tiny.board, tiny.rack, tiny.rack
    )
