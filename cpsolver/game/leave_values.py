"""What the tiles kept are worth, in points."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cpsolver.game.alphabet import Alphabet
from cpsolver.game.frozen import read_only

Counts = NDArray[np.int64]  # one row for each leave, one column for each kind of tile
Points = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class LeaveValues:
    """A leave is worth the sum of its tiles, its pairs of tiles, and its balance."""

    alphabet: Alphabet
    copies: Points  # [kind, n]: the nth copy; any further copy is worth as much as the last
    pairs: Points  # [kind, later kind]: keeping both
    balance: Points  # [vowels, consonants]

    def __post_init__(self) -> None:
        for part in ("copies", "pairs", "balance"):
            object.__setattr__(self, part, read_only(np.array(getattr(self, part), float)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Arrays that are copied or unpickled can be written to again."""
        return LeaveValues, (self.alphabet, self.copies, self.pairs, self.balance)

    def worth(self, leaves: Counts) -> Points:
        """The worth of each leave."""
        kept = np.flatnonzero(leaves.any(axis=0))  # few kinds, which keeps large racks quick
        counts, present = leaves[:, kept], leaves[:, kept] > 0
        copies = (copies_of(counts, self.copies.shape[1]) * self.copies[kept]).sum(axis=(1, 2))
        pairs = (present @ self.pairs[np.ix_(kept, kept)] * present).sum(axis=1)
        balance = self.balance[balance_of(leaves, self.alphabet, len(self.balance))]
        return np.asarray(copies + pairs + balance)

    def alone(self) -> Points:
        """The worth of each kind of tile, kept by itself."""
        return self.worth(np.eye(len(self.alphabet.kinds), dtype=np.int64))


def copies_of(leaves: Counts, depth: int) -> Counts:
    """[leave, kind, n]: whether there is an nth copy; for the last n, how many from there on."""
    beyond = leaves[:, :, None] - np.arange(depth)
    return np.asarray(np.clip(beyond, 0, [1] * (depth - 1) + [np.iinfo(np.int64).max]))


def balance_of(leaves: Counts, alphabet: Alphabet, size: int) -> tuple[Counts, Counts]:
    """The vowels and the consonants in each leave, as indexes into a table of this size."""
    vowels = leaves @ np.array([kind in alphabet.vowels for kind in alphabet.kinds], np.int64)
    consonants = leaves[:, :-1].sum(axis=1) - vowels
    return np.minimum(vowels, size - 1), np.minimum(consonants, size - 1)
