"""A question with its terms measured on one position, which gives the search its bounds."""

from collections.abc import Callable

import numpy as np

from cpsolver import limits
from cpsolver.questions.algebra import Call
from cpsolver.questions.question import Question
from cpsolver.questions.term import TermKind
from cpsolver.runtime.clock import Clock
from cpsolver.solver.arrays import Bools, Floats, Ints
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.variables import PlayVariables, PosedQuestion
from cpsolver.solver.measures.bounds import can_hold, most_of
from cpsolver.solver.measures.general import General
from cpsolver.solver.measures.kept import Kept
from cpsolver.solver.measures.measure import Measure
from cpsolver.solver.measures.weighted import Weighted
from cpsolver.solver.measures.worded import Worded

_MEASURES: dict[TermKind, type[Measure]] = {
    "general": General,
    "slot": Weighted,
    "word": Worded,
    "kept": Kept,
}

# One row of upper bounds for each objective, and whether the conditions can hold at all.
Bounds = tuple[Floats, Bools]


class MeasuredQuestion(PosedQuestion):
    def __init__(self, question: Question, candidates: Candidates, clock: Clock) -> None:
        super().__init__(question, candidates, clock)
        self._measures: dict[Call, Measure] = {}
        for call in self.calls:  # a mistake in a term shows even with no play
            self.measure(call)
        self._caps = _caps(question)

    def measure(self, call: Call) -> Measure:
        if call not in self._measures:
            term = self.question.catalogue.term(call)
            self._measures[call] = _MEASURES[term.kind](term, call, self)
        return self._measures[call]

    def encode(self, call: Call, play: PlayVariables) -> IntExpr:
        return self.measure(call).encode(play)

    def bound_slots(self) -> Bounds:
        return self._bound(
            lambda measure, sign: measure.most_in_slots(sign), len(self.candidates.slots)
        )

    def bound_words(self, table: Table) -> Bounds:
        return self._bound(lambda measure, sign: measure.most_in_words(table, sign), len(table))

    def bound_exchanges(self, leave_numbers: Ints) -> Bounds:
        return self._bound(
            lambda measure, sign: measure.most_in_exchanges(leave_numbers, sign), len(leave_numbers)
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
