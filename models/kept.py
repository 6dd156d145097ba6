"""What stays on the rack."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpsolver import Position, kept_term


@kept_term
def kept_value(leaves: NDArray[np.int64], position: Position) -> ArrayLike:
    """The face value of the tiles kept."""
    return leaves @ position.rules.alphabet.values


@kept_term
def kept_tiles(leaves: NDArray[np.int64], position: Position) -> ArrayLike:
    """The number of tiles kept. A play that keeps none uses the whole rack."""
    return np.asarray(leaves.sum(axis=1))


@kept_term
def kept_vowels(leaves: NDArray[np.int64], position: Position) -> ArrayLike:
    """The number of vowels kept."""
    alphabet = position.rules.alphabet
    return leaves @ [kind in alphabet.vowels for kind in alphabet.kinds]


@kept_term
def kept(leaves: NDArray[np.int64], position: Position, letter: str) -> ArrayLike:
    """The number of tiles of a letter kept, as in kept('S')."""
    return leaves[:, position.rules.alphabet.kind(letter)]
