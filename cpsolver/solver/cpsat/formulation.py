"""A model whose solutions are plays, and reading them from it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from cpsolver.game.board import Tiles
from cpsolver.game.rack import Rack
from cpsolver.questions.algebra import Call
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.running import Values


class Move(NamedTuple):
    """What the solver proposes, before the referee has seen it."""

    slot: Slot
    placed: Tiles
    exchanged: Rack | None = None


class Proposal(NamedTuple):
    move: Move
    terms: dict[Call, int]  # those that the model holds


class Formulation(NamedTuple):
    model: CpModel
    name: str
    choices: list[IntVar]  # equal in two solutions only if they are the same play
    terms: dict[Call, IntExpr]
    read: Callable[[Sequence[int]], Move]  # from the values of the choices


class Solution(NamedTuple):
    choices: tuple[int, ...]
    terms: dict[Call, int]

    @classmethod
    def of(cls, formulation: Formulation, values: Values) -> "Solution":
        terms = {call: values(term) for call, term in formulation.terms.items()}
        return cls(tuple(map(values, formulation.choices)), terms)
