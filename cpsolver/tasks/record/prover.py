"""CP-SAT for models that may be too hard, where the only safe answer can be "not known"."""

from collections.abc import Callable
from contextlib import suppress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from cpsolver.engine.clock import Clock
from cpsolver.engine.solver import Solutions, Values, lean_solver, run
from cpsolver.errors import InternalError

_SECONDS_TO_BUILD = 4e-5  # a variable or a constraint, roughly


class GaveUp(Exception):
    """The effort allowed is spent. Nothing is proven."""


class Prover:
    """Solves within an effort, counted in CP-SAT's deterministic seconds so that runs repeat."""

    def __init__(self, effort: float, clock: Clock) -> None:
        self.effort, self.clock, self.spent = effort, clock, 0.0

    def solve(self, model: CpModel) -> Values | None:
        """A solution, the best if there is an objective, or None if there is proven to be none.

        A proof rests on "none" and on "best", so each is confirmed under other settings.
        """
        found: list[CpSolver] = []
        for presolve in (False, True):
            solver = self._solver()
            solver.parameters.cp_model_presolve = presolve
            solver.parameters.linearization_level = int(model.has_objective())
            if self._run(solver, model):
                found.append(solver)
                if not model.has_objective():
                    break
        return max(found, key=lambda each: each.objective_value).value if found else None

    def list(self, model: CpModel, found: Callable[[Values], bool]) -> None:
        """Pass solutions to `found` while it returns True and effort lasts."""
        solver = self._solver()
        solver.parameters.linearization_level = 1
        solver.parameters.enumerate_all_solutions = True
        with suppress(GaveUp):
            self._run(solver, model, Solutions(found))

    def _solver(self) -> CpSolver:
        solver = lean_solver()
        solver.parameters.max_deterministic_time = max(0.0, self.effort - self.spent)
        return solver

    def _run(self, solver: CpSolver, model: CpModel, solutions: Solutions | None = None) -> bool:
        status = run(solver, model, self.clock, solutions)
        size = len(model.proto.variables) + len(model.proto.constraints)
        self.spent += solver.deterministic_time + size * _SECONDS_TO_BUILD
        if status == cp_model.MODEL_INVALID:
            raise InternalError(f"CP-SAT refuses a model: {model.validate()[:200]}")
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            self.clock.check()
            raise GaveUp
        return status != cp_model.INFEASIBLE
