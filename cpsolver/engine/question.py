"""A question about a play: objectives in order, and conditions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cpsolver.engine.algebra import Call
from cpsolver.engine.expression import read_condition, read_sum
from cpsolver.engine.terms.base import Term
from cpsolver.engine.terms.catalogue import Catalogue


@dataclass(frozen=True)
class Objective:
    """An expression and a direction. `maximize` and `minimize` make one."""

    expression: str
    maximize: bool = True

    def __str__(self) -> str:
        """As something to maximize, on one line."""
        text = " ".join(self.expression.split())
        return text if self.maximize else f"-({text})"


def maximize(expression: str) -> Objective:
    """The objective of making an expression as high as it can be."""
    return Objective(expression)


def minimize(expression: str) -> Objective:
    """The objective of making an expression as low as it can be."""
    return Objective(expression, maximize=False)


class Question:
    """Objectives and conditions, read and checked once for any number of positions."""

    def __init__(
        self,
        objectives: Sequence[Objective | str] = (),
        require: Iterable[str] = (),
        own_terms: Iterable[Term] = (),
    ) -> None:
        wanted = [maximize(each) if isinstance(each, str) else each for each in objectives]
        self.objectives = wanted or [maximize("score")]
        self.require, self.own_terms = tuple(require), tuple(own_terms)
        self.catalogue = Catalogue(self.own_terms)
        # The search only ever maximizes.
        self.sums = [
            read_sum(each.expression) if each.maximize else read_sum(each.expression).negated()
            for each in self.objectives
        ]
        self.conditions = [read_condition(text) for text in self.require]
        calls = [call for part in (*self.sums, *self.conditions) for call in part.calls()]
        self.calls: list[Call] = list(dict.fromkeys(calls))
        for call in self.calls:
            self.catalogue.term(call)

    def as_asked(self, values: Sequence[float]) -> tuple[int | float, ...]:
        """The search's whole numbers, in the user's own signs and units."""
        asked = []
        for value, objective, total in zip(values, self.objectives, self.sums, strict=False):
            whole = int(value) if objective.maximize else -int(value)
            asked.append(whole / total.scale if whole % total.scale else whole // total.scale)
        return tuple(asked)
