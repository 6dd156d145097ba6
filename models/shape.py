"""How big a play is. The slot alone decides these."""

import numpy as np
from numpy.typing import ArrayLike

from cpsolver import Slots, slot_term


@slot_term
def tiles(slots: Slots) -> ArrayLike:
    """The number of tiles placed."""
    return slots.tiles


@slot_term
def length(slots: Slots) -> ArrayLike:
    """The number of tiles in the main word."""
    return slots.length


@slot_term
def words(slots: Slots) -> ArrayLike:
    """The number of words formed."""
    return np.asarray(1 + slots.crossed.sum(axis=0))


@slot_term
def bingo(slots: Slots) -> ArrayLike:
    """1 if the play earns the bonus, by placing as many tiles as a turn may."""
    return slots.rules.is_bingo(slots.tiles)
