"""What a player in a playout maximizes: a weighted sum of `score` and `leave`."""

from functools import lru_cache
from itertools import permutations
from typing import Annotated, Any

import numpy as np

from cpsolver import limits
from cpsolver.game.leave_values import LeaveValues
from cpsolver.lookahead.compiling import Array, records

KINDS = limits.LETTERS + 1
SIDE = limits.PLAYOUT_RACK + 1


class Strategy:
    """The two weights, and the parts of `LeaveValues` with their tiles in any order."""

    score_weight: int
    leave_weight: int
    kinds: int
    copies: Annotated[Array[float], KINDS * SIDE]  # [kind, n]
    balance: Annotated[Array[float], SIDE * SIDE]  # [vowels, consonants]
    pairs: Annotated[Array[float], KINDS**2]
    triples: Annotated[Array[float], KINDS**3]


Weighing = tuple[int, int, LeaveValues | None]  # the weight of score, that of leave, and its values


@lru_cache(maxsize=4)
def strategies_of(*seats: Weighing) -> Array[Strategy]:
    strategies: Any = records(Strategy, len(seats))
    for strategy, (score_weight, leave_weight, values) in zip(strategies, seats, strict=True):
        strategy["score_weight"], strategy["leave_weight"] = score_weight, leave_weight
        if values is not None:
            strategy["kinds"] = len(values.copies)
            for name, part in _parts(values).items():
                strategy[name][: part.size] = part.ravel()
    return strategies  # type: ignore[no-any-return]


def largest_leave(values: LeaveValues | None) -> int:
    """No leave is worth more than this, or less than its negative."""
    parts = (values.copies, values.pairs, values.triples, values.balance) if values else ()
    return SIDE**3 * sum(int(np.abs(part).max()) + 1 for part in parts)


def _parts(values: LeaveValues) -> dict[str, Any]:
    nth = np.minimum(np.arange(SIDE), values.copies.shape[1] - 1)
    kept = np.minimum(np.arange(SIDE), len(values.balance) - 1)
    return {
        "copies": values.copies[:, nth] + np.outer(values.pairs.diagonal(), np.arange(SIDE) == 0),
        "balance": values.balance[np.ix_(kept, kept)],
        "pairs": values.pairs + values.pairs.T,
        "triples": sum(map(values.triples.transpose, permutations(range(3)))),
    }
