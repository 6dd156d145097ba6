"""Terms whose authors may give bounds for each slot."""

from functools import cached_property
from numbers import Real

import numpy as np

from cpsolver import limits
from cpsolver.solver.arrays import Floats, Ints
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.measures.measure import Measure


class Promised(Measure):
    def most_in_slots(self, sign: int) -> Floats:
        lowest, highest = self._promised
        return np.asarray(highest if sign > 0 else -lowest)

    def most_in_exchanges(self, leave_numbers: Ints, sign: int) -> Floats:
        return np.full(len(leave_numbers), np.inf)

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
        if self.term.bounds is None:
            return promised
        bounds = self.supplied(self.term.bounds)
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
