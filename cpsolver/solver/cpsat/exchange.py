"""The CP-SAT model of swapping tiles."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import IntVar, LinearExpr

from cpsolver.game.rack import Rack
from cpsolver.game.square import Square
from cpsolver.solver.arrays import Ints
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.cpsat.constraints import require
from cpsolver.solver.cpsat.formulation import Formulation, Move
from cpsolver.solver.cpsat.running import new_model
from cpsolver.solver.cpsat.variables import PlayVariables, PosedQuestion, terms_of


def exchange_model(posed: PosedQuestion, leave_numbers: Ints) -> Formulation:
    """The choice of one exchange, from those that keep one of these leaves."""
    play = Exchange(posed, leave_numbers)
    kept = list(play.variables.values())
    allowed = posed.candidates.numbering.counts(leave_numbers)[:, list(play.variables)]
    play.model.add_allowed_assignments(kept, allowed.tolist())
    terms = terms_of(play)
    require(play.model, posed.condition, terms)
    return Formulation(play.model, str(play.slot), kept, terms, play.read)


class Exchange(PlayVariables):
    """A play that places nothing, with a variable for how many of each kind of tile it keeps."""

    def __init__(self, posed: PosedQuestion, leave_numbers: Ints) -> None:
        position = posed.candidates.position
        super().__init__(new_model(), posed, Slot.exchange(position))
        self.leave_numbers = leave_numbers
        self.variables = {
            kind: self.model.new_int_var(0, held, f"{self._alphabet.kinds[kind]} kept")
            for kind, held in posed.candidates.numbering.held.items()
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
