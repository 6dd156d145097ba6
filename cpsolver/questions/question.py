"""A question about a play: objectives in order, and conditions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from cpsolver.arguments import expect
from cpsolver.errors import InputError
from cpsolver.game.play import Play
from cpsolver.game.rules import Rules
from cpsolver.questions.algebra import Call, Junction, Values
from cpsolver.questions.catalogue import Catalogue
from cpsolver.questions.expression import FUNCTIONS, calls_in, names_in, read_condition, read_sum
from cpsolver.questions.term import Term

Read = TypeVar("Read")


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


def objectives_in(given: Iterable[Objectives]) -> list[Objective]:
    groups = [[each] if isinstance(each, Objective | str) else each for each in given]
    return [maximize(each) if isinstance(each, str) else each for each in chain(*groups)]


class Question:
    """Objectives and conditions, read and checked once for any number of positions."""

    def __init__(
        self,
        objectives: Iterable[Objectives] = (),
        require: Conditions = (),
        own_terms: Iterable[Term] = (),
        usual: str = "score",
    ) -> None:
        self.objectives = objectives_in(objectives) or [maximize(usual)]
        require = () if require is None else require
        self.require = (require,) if isinstance(require, str) else tuple(map(str, require))
        self.own_terms = tuple(own_terms)
        self.catalogue = Catalogue(self.own_terms)
        sums = [self._read(read_sum, each.expression) for each in self.objectives]
        self.sums = [  # the search only ever maximizes
            total if each.maximize else total.negated()
            for each, total in zip(self.objectives, sums, strict=True)
        ]
        conditions = (self._read(read_condition, text) for text in self.require)
        self.condition = Junction(True, tuple(conditions))
        texts = (*(each.expression for each in self.objectives), *self.require)
        self.calls = list(dict.fromkeys(chain(*(self._read(calls_in, text) for text in texts))))
        # A term whose weight is 0 is only reported.
        self.weighed_calls = {
            call for total in (*self.sums, *self.condition.sums()) for call in total.calls()
        }
        # These are known only once a play is chosen, so no model can state them.
        self.late_calls = [call for call in self.calls if self.catalogue.term(call).is_late]

    def _read(self, read: Callable[[str, frozenset[str]], Read], text: str) -> Read:
        functions = FUNCTIONS.difference(self.catalogue.terms)  # a user's term may have the name
        try:
            return read(text, functions)
        except InputError:  # the fault in w*leave is that there is no w, and not the product
            for name in names_in(text):
                if name not in functions and name not in self.catalogue.terms:
                    self.catalogue.term(Call(name))
            raise

    def value(self, terms: Mapping[Call, int]) -> tuple[int, ...]:
        """Each objective as the search has it, a whole number to maximize, from a play's terms."""
        known = Values(terms.items())
        return tuple([total.value(known) for total in self.sums])

    def value_of(self, play: Play) -> tuple[int, ...]:
        """The same, for a play that has been given this question's `terms`."""
        return self.value({call: play.terms[str(call)] for call in self.weighed_calls})

    def allows(self, terms: Mapping[Call, int]) -> bool:
        return self.condition.holds(Values(terms.items()))

    def as_asked(self, values: Sequence[float]) -> tuple[int | float, ...]:
        """The search's whole numbers, in the user's own signs and units."""
        asked = []
        for value, objective, total in zip(values, self.objectives, self.sums, strict=False):
            whole = int(value) if objective.maximize else -int(value)
            asked.append(whole / total.scale if whole % total.scale else whole // total.scale)
        return tuple(asked)


def usual_objective(rules: Rules) -> str:
    """What a good player plays for while the bag has tiles."""
    return "score + leave" if rules.leaves else "score"
