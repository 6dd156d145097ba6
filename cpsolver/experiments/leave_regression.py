"""The ridge regression behind fitted leave values."""

from typing import NamedTuple

import numpy as np

from cpsolver.game.leave_values import Counts, LeaveValues, Points, balance_of, copies_of
from cpsolver.game.rules import Rules

_COPIES = 3
_TURNS_AHEAD = 6  # about as many as a player has left, on average
_BATCH = 2000
# Each is (the noise in one turn's score / the effect that is expected) squared.
_RIDGE = {"copies": 8.0, "pairs": 200.0, "balance": 30.0, "controls": 0.01}


class Sample(NamedTuple):
    """A leave, and its holder's next turn."""

    leave: tuple[int, ...]
    next_leave: tuple[int, ...]
    next_score: int
    # These two explain some of the score, and so sharpen the fit, but are no part of a leave.
    luck: Points  # by kind: how many more were drawn than the unseen tiles promised
    board_filled: float


class Regression:
    """Keeps sums of products only, so its memory does not grow with the games."""

    def __init__(self, rules: Rules) -> None:
        self._alphabet, self._side = rules.alphabet, rules.rack_size + 1
        kinds = len(rules.alphabet.kinds)
        self._pairs = np.triu_indices(kinds, 1)
        self._sizes = {
            "copies": kinds * _COPIES,
            "pairs": len(self._pairs[0]),
            "balance": self._side**2 - 1,  # keeping nothing is worth 0
            "controls": kinds + 3,
        }
        size = sum(self._sizes.values())
        self._own = size - self._sizes["controls"]
        # Each feature times: each feature, each of the next leave's, and the next score.
        self._products = np.zeros((size, size + self._own + 1))
        self._waiting: list[tuple[Sample, float]] = []

    def add(self, samples: list[Sample], weight: float) -> None:
        self._waiting += [(sample, weight) for sample in samples]
        if len(self._waiting) >= _BATCH:
            self._absorb()

    def values(self) -> LeaveValues:
        """Fit the next score; then that plus the next leave's worth, as just fitted; and so on."""
        self._absorb()
        size = len(self._products)
        ridge = np.repeat([_RIDGE[name] for name in self._sizes], list(self._sizes.values()))
        fitted = np.linalg.solve(
            self._products[:, :size] + np.diag(ridge), self._products[:, size:]
        )
        weights = np.zeros(self._own)
        for _ in range(_TURNS_AHEAD):
            weights = fitted[: self._own] @ np.append(weights, 1)
        ends = np.cumsum(list(self._sizes.values()))
        copies, by_pair, balance = np.split(weights.round(1), ends[:2])
        pairs = np.zeros((len(self._alphabet.kinds),) * 2)
        pairs[self._pairs] = by_pair
        table = np.append(0, balance).reshape(self._side, self._side)
        return LeaveValues(self._alphabet, copies.reshape(-1, _COPIES), pairs, table)

    def _absorb(self) -> None:
        if not self._waiting:
            return
        samples, weights = zip(*self._waiting, strict=True)
        leaves, next_leaves, scores, luck, filled = map(np.array, zip(*samples, strict=True))
        known = np.column_stack([self._features(leaves), luck, np.vander(filled, 3)])
        everything = np.column_stack([known, self._features(next_leaves), scores])
        self._products += (known.T * weights) @ everything
        self._waiting = []

    def _features(self, leaves: Counts) -> Points:
        present = leaves > 0
        vowels, consonants = balance_of(leaves, self._alphabet, self._side)
        return np.column_stack(
            [
                copies_of(leaves, _COPIES).reshape(len(leaves), -1),
                present[:, self._pairs[0]] & present[:, self._pairs[1]],
                np.eye(self._side**2)[vowels * self._side + consonants, 1:],
            ]
        )
