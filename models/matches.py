import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpsolver import Position, formed_term, word_term


@word_term
def matches(words: NDArray[np.uint8], position: Position, pattern: str) -> ArrayLike:
    """1 if the main word fits a pattern, as in matches('*A?E*'): ? is one tile, * any run."""
    alphabet, letters = position.rules.alphabet, np.ascontiguousarray(words.T)
    # fits[n]: the words whose first n letters fit as much of the pattern as has been read.
    fits = np.zeros((words.shape[1] + 1, len(words)), bool)
    fits[0] = True
    for part in alphabet.split(pattern):
        if part == "*":
            for length in range(1, len(fits)):
                fits[length] |= fits[length - 1]
        else:
            fits[1:] = fits[:-1] & (part == "?" or alphabet.tile(part).letter == letters)
            fits[0] = False
    return np.asarray(fits[-1])


@formed_term
def forms(words: NDArray[np.uint8], position: Position, pattern: str) -> ArrayLike:
    """The number of words formed that fit a pattern, cross words included, as in forms('??')."""
    return np.asarray(matches(words, position, pattern))
