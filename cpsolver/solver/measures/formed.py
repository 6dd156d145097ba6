"""Terms that add something up over every word formed. The letters placed decide them too."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from cpsolver.game.alphabet import GAP
from cpsolver.solver.arrays import Floats
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.measures.worded import Worded


class Formed(Worded):
    def most_in_words(self, table: Table, sign: int) -> Floats:
        slots = self.candidates.slots
        cells = slots.starts[table.slot] + slots.places.take(table.slot, axis=1)
        across: Floats = self._of_cross_words[cells, table.letters].sum(axis=0)
        return super().most_in_words(table, sign) + sign * across

    @cached_property
    def _of_cross_words(self) -> Floats:
        """By cell, and the letter that is put there."""
        slots, by_length = self.candidates.slots, defaultdict[int, list[tuple[int, int]]](list)
        for cell, pattern in slots.cross_patterns.items():
            by_length[len(pattern)] += [(cell, letter) for letter in slots.hooks[cell]]
        values = np.zeros((len(slots.cells), self.candidates.pool.padding + 1))
        for length, hooks in by_length.items():
            if hooks:
                cells, letters = np.array(hooks).T
                text = b"".join([slots.cross_patterns[cell] for cell, _ in hooks])
                words = np.frombuffer(text, np.uint8).reshape(-1, length)
                filled = np.where(words == GAP, letters[:, None], words).astype(np.uint8)
                values[cells, letters] = self.of_words(filled)
        return values
