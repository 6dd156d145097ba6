"""Terms that the tiles kept decide. A rack has few leaves, so each becomes a small table."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from ortools.sat.python.cp_model import Domain, LinearExpr

from cpsolver.questions.algebra import Call
from cpsolver.questions.term import Measure, Term
from cpsolver.solver.arrays import Bools, Floats, Ints
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import Expression
from cpsolver.solver.cpsat.variables import PlayVariables

if TYPE_CHECKING:
    from cpsolver.solver.cpsat.exchange import Exchange
    from cpsolver.solver.cpsat.placement import SlotPlay
    from cpsolver.solver.measures.measured_question import Goal


def kept_term(function: Callable[..., ArrayLike]) -> Term:
    """Make a term of a function from (leaves, position) to a number for each leave.

    Each leave is a row of counts, one for each of `position.rules.alphabet.kinds`.
    """
    return Term(function, Kept)


class Kept(Measure):
    given = 2

    def __init__(self, term: Term, call: Call, goal: Goal) -> None:
        super().__init__(term, call, goal)
        self.keeps = self.turn.keeps
        goal.weighs_leave = True
        self.worth = np.concatenate([self._of(some) for some in self.keeps.batches(goal.clock)])
        self._with_spare_blanks: dict[int, Floats] = {}

    def most_in_slots(self, sign: int) -> Floats:
        """The best leave of the right size."""
        held = len(self.turn.supply.known)
        by_size = np.full(held + 1, -np.inf)
        np.maximum.at(by_size, self.keeps.sizes, sign * self.worth)
        if self.turn.supply.free:  # the unknown tiles may be placed instead, so more can be kept
            by_size = np.maximum.accumulate(by_size[::-1])[::-1]
        return by_size[np.maximum(held - self.turn.slots.tiles, 0)]

    def most_in_words(self, table: Table, sign: int) -> Floats:
        if sign not in self._with_spare_blanks:
            best = self.keeps.best_with_spare_blanks(sign * self.worth, self.goal.clock)
            self._with_spare_blanks[sign] = best
        return self._with_spare_blanks[sign][self.keeps.thrifty(table)]

    def most_in_exchanges(self, leaves: Ints, sign: int) -> Floats:
        return sign * self.worth[leaves]

    def of_plays(self, table: Table, blanks: Bools) -> Floats:
        return self.worth[self.keeps.after(table, blanks)]

    def of_placement(self, play: SlotPlay) -> Expression:
        return self._looked_up(play, self.keeps.possible(play.table))

    def of_exchange(self, play: Exchange) -> Expression:
        return self._looked_up(play, play.leaves)

    def _of(self, leaves: Ints) -> Floats:
        worth = self.run(self.term.function, self.keeps.counts(leaves), self.turn.position)
        return self.whole_numbers(worth, (len(leaves),))

    def _looked_up(self, play: PlayVariables, leaves: Ints) -> Expression:
        numbers, values = leaves.tolist(), self.worth[leaves].astype(int).tolist()
        if len(distinct := sorted(set(values))) == 1:
            return int(distinct[0])
        model, kinds = play.model, play.position.rules.alphabet.kinds
        leave = model.new_int_var_from_domain(Domain.from_values(numbers), "the leave's number")
        value = model.new_int_var_from_domain(Domain.from_values(distinct), str(self))
        kept = [play.kept(kinds[kind]) for kind in self.keeps.steps]
        model.add(leave == LinearExpr.weighted_sum(kept, list(self.keeps.steps.values())))
        model.add_allowed_assignments([leave, value], list(zip(numbers, values, strict=True)))
        return value
