"""The CP-SAT model of swapping tiles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ortools.sat.python.cp_model import IntVar, LinearExpr

from cpsolver.game.rack import Rack
from cpsolver.game.square import Square
from cpsolver.solver.arrays import Ints
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.cpsat.constraints import Expression
from cpsolver.solver.cpsat.running import Formulation, Move, new_model
from cpsolver.solver.cpsat.variables import PlayVariables

if TYPE_CHECKING:
    from cpsolver.questions.term import Measure
    from cpsolver.solver.measures.measured_question import Goal


def exchange_model(goal: Goal, leaves: Ints) -> Formulation:
    """The choice of one exchange, from those that keep one of these leaves."""
    play = Exchange(goal, leaves)
    kept = list(play.variables.values())
    allowed = goal.turn.keeps.counts(leaves)[:, list(play.variables)]
    play.model.add_allowed_assignments(kept, allowed.tolist())
    terms = {measure: play._value(measure) for measure in goal.measures}
    goal.require(play.model, terms)
    return Formulation(play.model, str(play.slot), kept, terms, play.read)


class Exchange(PlayVariables):
    """A play that places nothing, with a variable for how many of each kind of tile it keeps."""

    def __init__(self, goal: Goal, leaves: Ints) -> None:
        position = goal.turn.position
        super().__init__(new_model(), goal, Slot(position, position.rules.start))
        self.leaves = leaves
        self.variables = {
            kind: self.model.new_int_var(0, held, f"{self._alphabet.kinds[kind]} kept")
            for kind, held in goal.turn.keeps.held.items()
        }

    def read(self, chosen: Sequence[int]) -> Move:
        kept = [kind for kind, n in zip(self.variables, chosen, strict=True) for _ in range(n)]
        return Move(self.slot, {}, self.position.rack - Rack.of(self._alphabet, kept))

    def _holds(self, square: Square, letter: int) -> IntVar:
        return self.model.new_constant(0)

    def _is_blank(self, square: Square) -> IntVar:
        return self.model.new_constant(0)

    def _uses(self, kind: int) -> LinearExpr:
        return LinearExpr.constant(0)

    def _kept(self, kind: int) -> LinearExpr:
        return self.variables.get(kind, LinearExpr.constant(0))

    def _encode(self, measure: Measure) -> Expression:
        return measure.of_exchange(self)
