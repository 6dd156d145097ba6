"""The racks of Duplicate, where the best play always goes on the board."""

from collections.abc import Iterator
from random import Random

import cpsolver
from cpsolver.game import Board, Lexicon, Position, Rack

_EARLY_TURNS = 15  # until then a rack needs two vowels and two consonants, and later one of each
_DRAWS = 100


def next_rack(board: Board, kept: Rack, turn: int, lexicon: Lexicon, rng: Random) -> Rack | None:
    """The rack for a turn, counted from 1, or None if the game is over.

    A rack that lacks vowels or consonants, or that has no play, goes back whole and is drawn again.
    """
    left = board.rules.bag - board.spent
    for least in (2, 1) if turn <= _EARLY_TURNS else (1,):
        for rack in dict.fromkeys(_draws(left, kept, board.rules.rack_size, rng)):
            if (
                _is_balanced(rack, least)
                and cpsolver.solve(Position(board, rack), words=lexicon).best
            ):
                return rack
    return None


def _draws(left: Rack, kept: Rack, size: int, rng: Random) -> Iterator[Rack]:
    for _ in range(_DRAWS):
        bag = list(left - kept)
        yield kept + Rack.of(left.alphabet, rng.sample(bag, min(len(bag), size - len(kept))))
        kept = Rack.of(left.alphabet)


def _is_balanced(rack: Rack, least: int) -> bool:
    """A blank counts as either kind. Under rules that name no vowels, any rack will do."""
    vowels = sum(rack.alphabet.kinds[kind] in rack.alphabet.vowels for kind in rack)
    lacking = max(0, least - vowels) + max(0, least - (len(rack) - vowels - rack.blanks))
    return lacking <= rack.blanks or not rack.alphabet.vowels
