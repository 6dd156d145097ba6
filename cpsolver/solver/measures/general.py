"""Terms written against the CP-SAT model itself, which can say anything about a play."""

from numbers import Integral, Real

import numpy as np
from ortools.sat.python.cp_model import FlatIntExpr, LinearExpr

from cpsolver import limits
from cpsolver.solver.arrays import Floats
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.exchange import Exchange
from cpsolver.solver.cpsat.placement import SlotPlay
from cpsolver.solver.cpsat.variables import PlayVariables
from cpsolver.solver.measures.branching import without_branching
from cpsolver.solver.measures.measure import TOO_LARGE
from cpsolver.solver.measures.promised import Promised
from cpsolver.solver.measures.sketch import Ranges, Sketch


class General(Promised):
    def most_in_words(self, table: Table, sign: int) -> Floats:
        most, ranges = np.empty(len(table)), Ranges(self.posed, table)
        for number, part in table.by_slot():
            self.posed.clock.check()
            sketch = Sketch(ranges, self.candidates.slots[number], part)
            most[part] = sketch.most(self.of(sketch), sign)
        return np.minimum(most, self.most_in_slots(sign)[table.slot])

    def of_placement(self, play: SlotPlay) -> IntExpr:
        return self.of(play)

    def of_exchange(self, play: Exchange) -> IntExpr:
        return self.of(play)

    def of_sketch(self, play: Sketch) -> IntExpr:
        return self.of(play)

    def of(self, play: PlayVariables) -> IntExpr:
        value: IntExpr = self.run(without_branching, self.function, play)
        if play.model.has_objective():
            raise self.mistake("must not give the model an objective: return the value instead")
        if isinstance(value, LinearExpr) and value.is_integer():
            flat = value = FlatIntExpr(value)
            numbers = [flat.offset, *flat.coeffs]
        elif isinstance(value, Integral | np.bool_):
            numbers = [value := int(value)]
        else:
            got = "decimals" if isinstance(value, LinearExpr | Real) else type(value).__name__
            raise self.mistake(f"must return a whole number or a linear expression, not {got}")
        if max(map(abs, numbers)) > limits.EXACT:
            raise self.mistake(TOO_LARGE)
        return value
