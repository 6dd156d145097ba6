"""Where a play lies."""

import numpy as np
from numpy.typing import ArrayLike

from cpsolver import InputError, Slots, Square, slot_term


@slot_term
def covers(slots: Slots, square: str) -> ArrayLike:
    """1 if a tile is placed on a square, as in covers('H1')."""
    wanted = slots.rules.number_of(_named(slots, square))
    return np.asarray((slots.squares == wanted).any(axis=0))


@slot_term
def through(slots: Slots, square: str) -> ArrayLike:
    """1 if the main word runs through a square, empty or not, as in through('H8')."""
    row, column = _named(slots, square)
    rows, columns = np.divmod(slots.squares[0], slots.rules.width)  # of the first tile placed
    in_line = np.where(slots.down, columns == column, rows == row)
    place = np.where(slots.down, row - rows, column - columns) + slots.places[0]
    return np.asarray(in_line & (place >= 0) & (place < slots.length))


def _named(slots: Slots, name: str) -> Square:
    square = slots.position.board.square(name)
    if not slots.rules.has(square):
        raise InputError(f"{slots.position.board.name(square)} is off the board")
    return square
