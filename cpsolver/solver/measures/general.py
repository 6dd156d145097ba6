"""Terms written against the CP-SAT model itself, which can say anything about a play."""

from functools import cached_property
from numbers import Integral, Real

import numpy as np
from ortools.sat.python.cp_model import FlatIntExpr, LinearExpr

from cpsolver import limits
from cpsolver.solver.arrays import Floats, Ints
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.exchange import Exchange
from cpsolver.solver.cpsat.placement import SlotPlay
from cpsolver.solver.cpsat.variables import PlayVariables
from cpsolver.solver.measures.branching import without_branching
from cpsolver.solver.measures.measure import TOO_LARGE, Measure
from cpsolver.solver.measures.sketch import Ranges, Sketch


class General(Measure):
    def most_in_slots(self, sign: int) -> Floats:
        lowest, highest = self._promised
        return np.asarray(highest if sign > 0 else -lowest)

    def most_in_words(self, table: Table, sign: int) -> Floats:
        most, ranges = np.empty(len(table)), Ranges(self.posed, table)
        for number, part in table.by_slot():
            self.posed.clock.check()
            sketch = Sketch(ranges, self.candidates.slots[number], part)
            most[part] = sketch.most(self.of(sketch), sign)
        return np.minimum(most, self.most_in_slots(sign)[table.slot])

    def most_in_exchanges(self, leave_numbers: Ints, sign: int) -> Floats:
        return np.full(len(leave_numbers), np.inf)

    def of_placement(self, play: SlotPlay) -> IntExpr:
        return self.of(play)

    def of_exchange(self, play: Exchange) -> IntExpr:
        return self.of(play)

    def of_sketch(self, play: Sketch) -> IntExpr:
        return self.of(play)

    def of(self, play: PlayVariables) -> IntExpr:
        value: IntExpr = self.run(without_branching, self.term.function, play)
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

    def check(self, slot: Slot, value: int) -> None:
        if slot.squares:
            lowest, highest = self._promised[:, slot.number]
            if not lowest <= value <= highest:
                promise = f"its bounds there, {lowest:g} to {highest:g}"
                place = slot.position.board.coordinate(slot.start, slot.down)
                raise self.mistake(f"is {value} for a play at {place}, outside {promise}")

    @cached_property
    def _promised(self) -> Floats:
        """The lowest and the highest value in each slot, as the term's author gives them."""
        slots = self.candidates.slots
        promised = np.tile([[-np.inf], [np.inf]], len(slots))
        if (bounds := self.term.bounds) is None:
            return promised
        arguments = self.term.arguments_for_bounds(self.call.arguments)
        for number in range(len(slots)):
            self.posed.clock.check()
            match self.run(bounds, slots[number], arguments=arguments):
                case (Real() as lowest, Real() as highest) if float(lowest) <= float(highest):
                    promised[:, number] = np.floor(float(lowest)), np.ceil(float(highest))
                case _:
                    raise self.mistake("its bounds must be two numbers, the lowest first")
        # Floats may have rounded a bound this large inwards.
        return np.where(np.abs(promised) > limits.EXACT, [[-np.inf], [np.inf]], promised)
