"""Terms that a user writes as a function of one play, and whose claims are therefore checked."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from numbers import Real

import numpy as np

from cpsolver import limits
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.solver.arrays import Floats, Ints
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.measures.measure import Measure

# By term. A match asks about thousands of positions, and a fault shows in the first few.
_seconds_checked = defaultdict[Hashable, float](float)


class Promised(Measure):
    @property
    def seconds_to_check(self) -> float:
        return max(0.0, limits.TERM_CHECK_SECONDS - _seconds_checked[self._key])

    @contextmanager
    def checking(self) -> Iterator[Clock]:
        """A check runs until this clock stops it, and leaves the search most of a time limit."""
        clock = Clock(min(self.seconds_to_check, self.posed.clock.left / 4))
        with suppress(OutOfTime):
            yield clock
        _seconds_checked[self._key] += clock.elapsed

    @property
    def _key(self) -> Hashable:
        """Equal for the copies of a term that a worker is sent."""
        return self.term.code, getattr(self.term.bounds, "__code__", None), self.call

    def most_in_exchanges(self, leave_numbers: Ints, sign: int) -> Floats:
        return np.full(len(leave_numbers), np.inf)

    def check(self, slot: Slot, value: int) -> None:
        if slot.squares:
            lowest, highest = self.promised[:, slot.number]
            if not lowest <= value <= highest:
                promise = f"its bounds there, {lowest:g} to {highest:g}"
                place = slot.position.board.coordinate(slot.start, slot.down)
                raise self.mistake(f"is {value} for a play at {place}, outside {promise}")

    @cached_property
    def promised(self) -> Floats:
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
