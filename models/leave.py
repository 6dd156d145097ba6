import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpsolver import InputError, Position, kept_term


@kept_term
def leave(leaves: NDArray[np.int64], position: Position) -> ArrayLike:
    """The fitted worth of the tiles kept, to the nearest point."""
    rules = position.rules
    if rules.leaves is None:
        raise InputError(
            f"no values are fitted for the {rules.name} tiles: make some with `fit_leaves()`, under"
            " the same rules and words, and add them to the rules with `leaves=`"
        )
    if position.bag_size == 0:
        # Tiles left at the end come off the holder's score and go onto the opponent's.
        other_rack = position.opponent.value if position.opponent else 0
        return 2 * np.where(leaves.any(axis=1), -(leaves @ rules.alphabet.values), other_rack)
    return np.rint(rules.leaves.worth(leaves))
