"""The tiles that a play can draw on."""

import numpy as np

from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.solver.arrays import Ints


class Supply:
    """The known rack and, where any rack is allowed, `free` more tiles out of the unseen."""

    def __init__(self, position: Position, any_rack: bool, out_of_reach: Rack | None) -> None:
        self.known = position.rack
        self.free = position.rules.rack_size - len(self.known) if any_rack else 0
        self.pool = self.known
        if self.free:
            self.pool += position.unseen - out_of_reach if out_of_reach else position.unseen
        self.blanks = self.pool.blanks
        self.most_tiles = min(position.rules.rack_size, len(self.pool))
        self.letters = frozenset(
            letter for letter, count in enumerate(self.pool.counts[:-1]) if count or self.blanks
        )
        # Arrays pad short slots with one more kind of tile, which is worthless and never runs out.
        self.padding = len(self.pool.counts)
        self.counts: Ints = np.array([*self.pool.counts, self.most_tiles])
