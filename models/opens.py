from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cpsolver import Rules, Slots, Square, slot_term


@slot_term
def opens(slots: Slots) -> ArrayLike:
    """The word premiums newly within the opponent's reach: 1 for a double, 2 for a triple.

    An empty premium square is within reach once a tile lies in its row or column, no more than a
    turn's tiles away, so that a word through that tile could land on it.
    """
    rules = slots.rules
    reaches, lies_on, worth = _premium_squares(rules)
    on_board = list(map(rules.number_of, slots.position.board.tiles))
    closed = ~reaches[on_board].any(axis=0)
    reached = np.logical_or.reduce(reaches[:, closed][slots.squares])
    covered = np.logical_or.reduce(lies_on[:, closed][slots.squares])
    return np.asarray((reached & ~covered) @ worth[closed])


@lru_cache(maxsize=8)
def _premium_squares(
    rules: Rules,
) -> tuple[NDArray[np.bool_], NDArray[np.bool_], NDArray[np.int64]]:
    """By square and word premium: whether one reaches the other, or is it. Then their worth."""
    squares = rules.by_number
    worth = np.array([rules.premium(square)[1] - 1 for square in squares])
    far_away = Square(
        -rules.most_tiles - 1, -rules.most_tiles - 1
    )  # for the padding of short slots
    apart = np.abs(np.array([*squares, far_away])[:, None] - np.array(squares)[worth > 0])
    nearer, further = apart.min(axis=2), apart.max(axis=2)
    return (nearer == 0) & (further <= rules.most_tiles), further == 0, worth[worth > 0]
