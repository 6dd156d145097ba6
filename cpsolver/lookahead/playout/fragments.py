"""Which lengths of word have some letters in a row at some place: none has JOES as its third on.

Fragments share entries, so this may allow too much, and never too little.
"""

from typing import Any

import numpy as np

from cpsolver import limits
from cpsolver.game.lexicon import Lexicon
from cpsolver.lookahead.compiling import Array, compiled

_LETTERS, _BITS = 4, 19  # of the longest fragment; and of an entry's number


@compiled
def with_letter(fragment: int, letter: int) -> int:
    """A fragment is its last few letters, a byte each. With none, it is 0."""
    return (fragment << 8 | letter + 1) & (1 << 8 * _LETTERS) - 1


@compiled
def entry_of(fragment: int, last_place: int) -> int:
    return ((fragment * 0x3D4D51CB >> 20) + last_place * 0x9E37) & (1 << _BITS) - 1


def lengths_by_fragment(lexicon: Lexicon) -> Array[int]:
    """For each entry, a bit for each length."""
    lengths: Any = np.zeros(1 << _BITS, np.int64)
    for length, shelf in lexicon.shelves.items():
        is_held, fragments = np.zeros(1 << _BITS, bool), 0
        for place, letters in enumerate(shelf.words.T[: limits.BOARD_SIDE]):
            fragments = with_letter(fragments, letters.astype(np.int64))
            for size in range(1, min(_LETTERS, place + 1) + 1):
                is_held[entry_of(fragments & (1 << 8 * size) - 1, place)] = True
        lengths[is_held] |= 1 << min(length, limits.BOARD_SIDE + 1)
    return lengths  # type: ignore[no-any-return]
