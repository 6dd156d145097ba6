"""A question put to one turn: its bounds for the search, and its part of each model."""

from collections.abc import Callable, Mapping

import numpy as np
from ortools.sat.python.cp_model import CpModel

from cpsolver import limits
from cpsolver.questions.algebra import Call, Condition
from cpsolver.questions.expression import read_call
from cpsolver.questions.question import Question
from cpsolver.questions.term import Measure
from cpsolver.runtime.clock import Clock
from cpsolver.solver.arrays import Bools, Floats, Ints
from cpsolver.solver.candidates.of_position import Turn
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import Expression, digits, require
from cpsolver.solver.measures.bounds import can_hold, most_of

SCORE = Call("score")

# One row of upper bounds for each objective, and whether the conditions can hold at all.
Bounds = tuple[Floats, Bools]


class Goal:
    def __init__(self, question: Question, turn: Turn, clock: Clock) -> None:
        self.question, self.turn, self.clock = question, turn, clock
        self.weighs_leave = False  # until a term asks what is kept
        self._measures: dict[Call, Measure] = {}
        # The score is always in the model, for the referee to check.
        self.measures = [self.measure(call) for call in dict.fromkeys([*question.calls, SCORE])]
        self._caps = _caps(question)

    def measure(self, call: Call) -> Measure:
        if call not in self._measures:
            self._measures[call] = self.question.catalogue.term(call).measure(call, self)
        return self._measures[call]

    def measure_named(self, text: str) -> Measure:
        return self.measure(read_call(text))

    def require(
        self,
        model: CpModel,
        terms: Mapping[Measure, Expression],
        condition: Condition | None = None,
    ) -> None:
        """Add a condition to a model: by default, the question's own."""
        require(model, condition or self.question.condition, lambda c: terms[self._measures[c]])

    def objectives(
        self, model: CpModel, terms: Mapping[Measure, Expression]
    ) -> list[list[Expression]]:
        """Each objective's `digits`, from the terms as they stand in a model."""
        sums = self.question.sums
        return [digits(model, total, lambda call: terms[self._measures[call]]) for total in sums]

    def value(self, terms: Mapping[Measure, int]) -> tuple[int, ...]:
        """Each objective's value in a solution."""
        return self.question.value(lambda call: terms[self._measures[call]])

    def bound_slots(self) -> Bounds:
        return self._bound(lambda measure, sign: measure.most_in_slots(sign), len(self.turn.slots))

    def bound_words(self, table: Table) -> Bounds:
        return self._bound(lambda measure, sign: measure.most_in_words(table, sign), len(table))

    def bound_exchanges(self, leaves: Ints) -> Bounds:
        return self._bound(
            lambda measure, sign: measure.most_in_exchanges(leaves, sign), len(leaves)
        )

    def _bound(self, of_term: Callable[[Measure, int], Floats], count: int) -> Bounds:
        known: dict[tuple[Call, int], Floats] = {}

        def most(call: Call, sign: int) -> Floats:
            if (key := (call, sign)) not in known:
                bounds = of_term(self._measures[call], sign)
                known[key] = np.minimum(bounds, self._caps[key]) if key in self._caps else bounds
            return known[key]

        bounds = np.array([most_of(total, most, count) for total in self.question.sums])
        return bounds, can_hold(self.question.condition, most, count)


def _caps(question: Question) -> dict[tuple[Call, int], int]:
    """What conditions such as `score <= 20` say of single terms, which tightens their bounds."""
    caps: dict[tuple[Call, int], int] = {}
    for total in question.condition.necessities():
        if len(total.weights) == 1 and (weight := total.weights[0][1]):
            key = total.weights[0][0], -1 if weight > 0 else 1
            if abs(cap := total.constant // abs(weight)) <= limits.EXACT:
                caps[key] = min(cap, caps.get(key, cap))
    return caps
