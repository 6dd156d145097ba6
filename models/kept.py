"""What stays on the rack."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpsolver import Position, kept_term


@kept_term
def kept_value(leaves: NDArray[np.int64], position: Position) -> ArrayLike:
    """The face value of the tiles kept."""
    return leaves @ position.rules.alphabet.values


@kept_term
def kept_vowels(leaves: NDArray[np.int64], position: Position) -> ArrayLike:
    """The number of vowels kept."""
    alphabet = position.rules.alphabet
    return leaves @ [kind in alphabet.vowels for kind in alphabet.kinds]
