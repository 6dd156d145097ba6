import numpy as np
from numpy.typing import ArrayLike

from cpsolver import InputError, Slots, slot_term


@slot_term
def covers(slots: Slots, square: str) -> ArrayLike:
    """1 if a tile is placed on a square, as in covers('H1')."""
    wanted = slots.position.board.square(square)
    if not slots.rules.has(wanted):
        raise InputError(f"{slots.position.board.name(wanted)} is off the board")
    return np.asarray((slots.squares == slots.rules.number_of(wanted)).any(axis=0))
