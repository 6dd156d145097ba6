"""The bag of a game in progress."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from cpsolver.game.rack import Rack

Drawn = tuple[int | None, ...]  # kinds of tile, with None for one that is not known


@dataclass(frozen=True, slots=True, repr=False)
class Bag:
    """It carries its own luck, so the same turn from the same bag always draws the same tiles."""

    tiles: Drawn  # the last is drawn first
    luck: tuple[Any, ...] | None = field(default=None, hash=False)  # the state of a `Random`

    @classmethod
    def shuffled(cls, tiles: Rack, seed: int | str) -> "Bag":
        dice, order = Random(seed), list(tiles)
        dice.shuffle(order)
        return cls(tuple(order), dice.getstate())

    @classmethod
    def unknown(cls, size: int) -> "Bag":
        return cls((None,) * size)

    def draw(self, wanted: int) -> tuple[Drawn, "Bag"]:
        """So many tiles or as many as there are, and the bag without them."""
        left = max(0, len(self.tiles) - wanted)
        return self.tiles[left:], Bag(self.tiles[:left], self.luck)

    def with_tiles(self, returned: Rack) -> "Bag":
        if self.luck is None:
            return Bag.unknown(len(self) + len(returned))
        dice, order = Random(), list(self.tiles)
        dice.setstate(self.luck)
        for tile in returned:
            order.insert(dice.randint(0, len(order)), tile)
        return Bag(tuple(order), dice.getstate())

    def with_next(self, drawn: Rack) -> "Bag":
        """The same tiles, with these to be drawn first. They must be in it."""
        rest = list(self.tiles)
        for tile in drawn:
            rest.remove(tile)
        return Bag((*rest, *drawn), self.luck)

    def __len__(self) -> int:
        return len(self.tiles)

    def __repr__(self) -> str:
        return f"<Bag of {len(self)}>"
