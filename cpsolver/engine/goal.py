"""A question put to one turn: its bounds for the search, and its part of each model."""

from collections.abc import Callable, Mapping
from typing import cast

import numpy as np
from ortools.sat.python.cp_model import CpModel

from cpsolver import limits
from cpsolver.engine.algebra import Call, Expression
from cpsolver.engine.arrays import Bools, Floats, Ints
from cpsolver.engine.clock import Clock
from cpsolver.engine.expression import read_call
from cpsolver.engine.question import Question
from cpsolver.engine.tables import Table
from cpsolver.engine.terms.base import Measure
from cpsolver.engine.turn import Turn
from cpsolver.errors import InputError

SCORE = Call("score")

# One row of upper bounds for each objective, and whether the conditions can hold at all.
Bounds = tuple[Floats, Bools]


class Goal:
    def __init__(self, question: Question, turn: Turn, clock: Clock) -> None:
        self.question, self.turn, self.clock = question, turn, clock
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

    def require(self, model: CpModel, terms: Mapping[Measure, Expression]) -> None:
        for condition in self.question.conditions:
            condition.require(model, lambda call: terms[self._measures[call]])

    def objectives(self, terms: Mapping[Measure, Expression]) -> list[Expression]:
        """Each objective, from the terms as they stand in a model."""
        return [total.of(lambda call: terms[self._measures[call]]) for total in self.question.sums]

    def value(self, terms: Mapping[Measure, int]) -> tuple[int, ...]:
        """Each objective's value in a solution."""
        return cast(tuple[int, ...], tuple(self.objectives(terms)))

    def bound_slots(self) -> Bounds:
        return self._bound(lambda measure, sign: measure.most_in_slots(sign), len(self.turn.slots))

    def bound_words(self, table: Table) -> Bounds:
        return self._bound(lambda measure, sign: measure.most_in_words(table, sign), len(table))

    def bound_exchanges(self, leaves: Ints) -> Bounds:
        return self._bound(
            lambda measure, sign: measure.most_in_exchanges(leaves, sign), len(leaves)
        )

    def _bound(self, most_of: Callable[[Measure, int], Floats], count: int) -> Bounds:
        known: dict[tuple[Call, int], Floats] = {}

        def most(call: Call, sign: int) -> Floats:
            if (key := (call, sign)) not in known:
                bounds = most_of(self._measures[call], sign)
                known[key] = np.minimum(bounds, self._caps[key]) if key in self._caps else bounds
            return known[key]

        possible = np.ones(count, bool)
        for condition in self.question.conditions:
            possible &= condition.possible(most, count)
        bounds = np.array([total.most(most, count) for total in self.question.sums])
        if ((np.abs(bounds) > limits.EXACT) & (bounds < np.inf)).any():
            raise InputError("the objective's value would overflow the solver: use smaller weights")
        return bounds, possible


def _caps(question: Question) -> dict[tuple[Call, int], int]:
    """What conditions such as `score <= 20` say of single terms, which tightens their bounds."""
    caps: dict[tuple[Call, int], int] = {}
    for condition in question.conditions:
        for total in condition.necessities():
            if len(total.weights) == 1 and (weight := total.weights[0][1]):
                key = total.weights[0][0], -1 if weight > 0 else 1
                cap = total.constant // abs(weight)
                caps[key] = min(cap, caps.get(key, cap))
    return caps
