import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpsolver import InputError, Position, kept_term


@kept_term
def leave(leaves: NDArray[np.int64], position: Position) -> ArrayLike:
    """The fitted worth of the tiles kept, to the nearest point."""
    rules = position.rules
    if rules.leaves is None:
        raise InputError(
            f"no values are fitted for the {rules.name} tiles: make some with `cpsolver fit-leaves"
            " -o FILE`, under the same --rules and --words, and then pass --leaves FILE"
        )
    if position.bag_size == 0:
        # Tiles left at the end come off the holder's score and go onto the opponent's.
        return -2 * (leaves @ rules.alphabet.values)
    return np.rint(rules.leaves.worth(leaves))
