"""A question about a play: objectives in order, and conditions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from cpsolver.arguments import expect
from cpsolver.questions.algebra import Call, Junction
from cpsolver.questions.catalogue import Catalogue
from cpsolver.questions.expression import read_condition, read_sum
from cpsolver.questions.term import Term


@dataclass(frozen=True)
class Objective:
    """An expression and a direction. `maximize` and `minimize` make one."""

    expression: str
    maximize: bool = True

    def __post_init__(self) -> None:
        expect("an objective", self.expression, str)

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


Objectives = Objective | str | Iterable[Objective | str]  # one, or several in order
Conditions = str | Iterable[str] | None


class Question:
    """Objectives and conditions, read and checked once for any number of positions."""

    def __init__(
        self,
        objectives: Iterable[Objectives] = (),
        require: Conditions = (),
        own_terms: Iterable[Term] = (),
        usual: str = "score",
    ) -> None:
        groups = [[each] if isinstance(each, Objective | str) else each for each in objectives]
        wanted = [maximize(each) if isinstance(each, str) else each for each in chain(*groups)]
        self.objectives = wanted or [maximize(usual)]
        require = () if require is None else require
        self.require = (require,) if isinstance(require, str) else tuple(map(str, require))
        self.own_terms = tuple(own_terms)
        self.catalogue = Catalogue(self.own_terms)
        # The search only ever maximizes.
        self.sums = [
            read_sum(each.expression) if each.maximize else read_sum(each.expression).negated()
            for each in self.objectives
        ]
        self.condition = Junction(True, tuple(map(read_condition, self.require)))
        calls = [*(call for total in self.sums for call in total.calls()), *self.condition.calls()]
        self.calls: list[Call] = list(dict.fromkeys(calls))
        for call in self.calls:
            self.catalogue.term(call)

    def value(self, terms: Mapping[Call, int]) -> tuple[int, ...]:
        """Each objective as the search has it, a whole number to maximize, from a play's terms."""
        return tuple(
            total.constant + sum([weight * terms[call] for call, weight in total.weights])
            for total in self.sums
        )

    def as_asked(self, values: Sequence[float]) -> tuple[int | float, ...]:
        """The search's whole numbers, in the user's own signs and units."""
        asked = []
        for value, objective, total in zip(values, self.objectives, self.sums, strict=False):
            whole = int(value) if objective.maximize else -int(value)
            asked.append(whole / total.scale if whole % total.scale else whole // total.scale)
        return tuple(asked)
