"""The size of the bag, which is the same for every play."""

import numpy as np

from cpsolver.solver.arrays import Floats, Ints
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.measures.measure import Measure


class InBag(Measure):
    def most_in_slots(self, sign: int) -> Floats:
        return self._each(len(self.candidates.slots), sign)

    def most_in_words(self, table: Table, sign: int) -> Floats:
        return self._each(len(table), sign)

    def most_in_exchanges(self, leave_numbers: Ints, sign: int) -> Floats:
        return self._each(len(leave_numbers), sign)

    def of_placement(self, play: object) -> int:
        return int(self.function(self.candidates.in_bag))

    of_exchange = of_sketch = of_placement

    def _each(self, count: int, sign: int) -> Floats:
        return np.full(count, float(sign * self.function(self.candidates.in_bag)))
