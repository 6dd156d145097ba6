"""Terms written against the CP-SAT model itself, which can say anything about a play."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from numbers import Integral, Real

import numpy as np
from ortools.sat.python.cp_model import FlatIntExpr, LinearExpr

from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.solver.arrays import Floats
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.exchange import Exchange
from cpsolver.solver.cpsat.placement import SlotPlay
from cpsolver.solver.cpsat.variables import PlayVariables
from cpsolver.solver.measures.branching import without_branching
from cpsolver.solver.measures.measure import TOO_LARGE
from cpsolver.solver.measures.promised import Promised
from cpsolver.solver.measures.sketch import Ranges, Sketch
from cpsolver.solver.measures.trial import Trials


class General(Promised):
    """Its bounds are worked out from what it returns. Those of its author are only checked."""

    def most_in_words(self, table: Table, sign: int) -> Floats:
        most, ranges = np.empty(len(table)), Ranges(self.posed, table)
        for number, part in table.by_slot():
            self.posed.clock.check()
            sketch = Sketch(ranges, self.candidates.slots[number], part)
            most[part] = sketch.most(self.of(sketch), sign)
        self._try_out(table, table.by_slot())
        return most

    def adds_constraints(self) -> bool:
        position, slots = self.candidates.position, self.candidates.slots
        ranges = Ranges(self.posed, self.candidates.tables.table([]))
        for slot in (Slot.exchange(position), *map(slots.__getitem__, range(len(slots)))):
            self.posed.clock.check()
            with suppress(InputError):  # it may never be asked about this slot
                self.of(Sketch(ranges, slot, slice(0)))
            if len(ranges.model.proto.constraints):
                return True
        return False

    def _try_out(self, table: Table, parts: Iterable[tuple[int, slice]]) -> None:
        """Once in each slot. That of an exchange has the number -1, and no words."""
        if not self.seconds_to_check:
            return
        ranges, position = Ranges(self.posed, table), self.candidates.position
        with self.checking() as clock:
            for number, part in clock.while_running(parts):
                if number not in self._tried:
                    self._tried.add(number)
                    slot = self.candidates.slots[number] if number >= 0 else Slot.exchange(position)
                    if mistake := Trials(self.of, ranges, slot, part, clock).mistake():
                        raise self.mistake(mistake)

    @cached_property
    def _tried(self) -> set[int]:
        return set()

    def of_placement(self, play: SlotPlay) -> IntExpr:
        self._try_out(play.table, play.table.by_slot())
        return self.of(play)

    def of_exchange(self, play: Exchange) -> IntExpr:
        self._try_out(self.candidates.tables.table([]), [(-1, slice(0))])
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
