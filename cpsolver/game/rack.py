"""A handful of tiles in no order: a rack, a leave, or the tiles not yet seen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import comb
from operator import le

from .alphabet import Alphabet, Tile, bracketed


@dataclass(frozen=True, slots=True, repr=False)
class Rack:
    """Some tiles in no order, held as a count for each kind of tile."""

    alphabet: Alphabet
    counts: tuple[int, ...]

    @classmethod
    def of(cls, alphabet: Alphabet, kinds: Iterable[int] = ()) -> "Rack":
        counts = [0] * len(alphabet.kinds)
        for kind in kinds:
            counts[kind] += 1
        return cls(alphabet, tuple(counts))

    @classmethod
    def spent_on(cls, alphabet: Alphabet, tiles: Iterable[Tile]) -> "Rack":
        """The tiles that a rack gives up to put these on the board."""
        counts = [0] * len(alphabet.kinds)
        for letter, blank in tiles:
            counts[-1 if blank else letter] += 1
        return cls(alphabet, tuple(counts))

    @property
    def blanks(self) -> int:
        return self.counts[-1]

    @property
    def value(self) -> int:
        return sum(self.alphabet.values[kind] for kind in self)

    def count(self, letter: str) -> int:
        """How many of a letter, or of "?", there are."""
        return self.counts[self.alphabet.kind(letter)]

    def is_within(self, other: "Rack") -> bool:
        return all(map(le, self.counts, other.counts))

    def subsets(self, size: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each different choice of so many tiles, with the number of ways to draw it."""
        held = [(kind, count) for kind, count in enumerate(self.counts) if count]

        def choices(first: int, wanted: int, left: int) -> Iterator[tuple[tuple[int, ...], int]]:
            if not wanted:
                yield (), 1
            for place, (kind, count) in enumerate(held[first:] if wanted else (), first):
                left -= count
                for taken in range(min(count, wanted), max(0, wanted - left - 1), -1):
                    for rest, ways in choices(place + 1, wanted - taken, left):
                        yield (kind,) * taken + rest, comb(count, taken) * ways

        return choices(0, size, len(self))

    def __iter__(self) -> Iterator[int]:
        return iter([kind for kind, n in enumerate(self.counts) if n for _ in range(n)])

    def __len__(self) -> int:
        return sum(self.counts)

    def __add__(self, other: "Rack") -> "Rack":
        return Rack(self.alphabet, tuple(map(int.__add__, self.counts, other.counts)))

    def __sub__(self, other: "Rack") -> "Rack":
        """What is left without the other's tiles, as far as they are here."""
        pairs = zip(self.counts, other.counts, strict=True)
        return Rack(self.alphabet, tuple([a - b if a > b else 0 for a, b in pairs]))

    def __or__(self, other: "Rack") -> "Rack":
        """The fewest tiles that include both."""
        return Rack(self.alphabet, tuple(map(max, self.counts, other.counts)))

    def __str__(self) -> str:
        pairs = zip(self.alphabet.kinds, self.counts, strict=True)
        return "".join([bracketed(kind) * count for kind, count in pairs if count])

    def __repr__(self) -> str:
        return f"<Rack {self}>"


def shortfall(rack: Rack, needed: Rack) -> str:
    """A message that says which of these tiles the rack lacks, or "" if it has them all."""
    return "" if needed.is_within(rack) else f"the rack {rack} lacks {needed - rack}"
