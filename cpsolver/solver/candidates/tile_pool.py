"""The tiles that a play can draw on."""

import numpy as np

from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.solver.arrays import Ints


class TilePool:
    """The known rack and, where any rack is allowed, `free` more tiles out of the hidden."""

    def __init__(self, position: Position, any_rack: bool) -> None:
        self.known, self._rack_size = position.rack, position.rules.rack_size
        self.free = position.rules.rack_size - len(self.known) if any_rack else 0
        self.tiles = self.known + position.hidden if self.free else self.known
        self.blanks = self.tiles.blanks
        self.most_placed = min(position.rules.most_tiles, len(self.tiles))
        self.letters = frozenset(
            letter for letter, count in enumerate(self.tiles.counts[:-1]) if count or self.blanks
        )
        # Arrays pad short slots with one more kind of tile, which is worthless and never runs out.
        self.padding = len(self.tiles.counts)
        self.counts: Ints = np.array([*self.tiles.counts, self.most_placed])

    def allows(self, spent: Rack) -> bool:
        """Whether one rack can hold these tiles, with the known ones that are kept."""
        return spent.is_within(self.tiles) and len(spent + (self.known - spent)) <= self._rack_size
