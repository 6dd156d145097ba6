"""Catching a term that branches where Python gives no way to see it.

With a variable for x, `x is True` and `x in {1, 2}` are simply false. So the term is run twice on
the same answers about the tiles: as variables that are fixed to them, and as plain numbers. A sound
term comes to the same value both times.
"""

from collections.abc import Callable
from random import Random
from typing import Any, NoReturn, cast

import numpy as np
from ortools.sat.python.cp_model import IntVar

from cpsolver.errors import InputError
from cpsolver.runtime.clock import Clock
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.cpsat.constraints import IntExpr, span
from cpsolver.solver.cpsat.running import new_model, optimize
from cpsolver.solver.cpsat.variables import PlayVariables
from cpsolver.solver.measures.sketch import Asked, Ranges, Sketch

_TRIALS = 6  # in each slot
_ANY = [0, 1, 2]  # the answers for an exchange, which has no words to give them

Form = Callable[[PlayVariables, int, bool], object]  # an answer, and whether it is a yes or no


def branches_unseen(
    term: Callable[[PlayVariables], IntExpr], ranges: Ranges, slot: Slot, part: slice, clock: Clock
) -> bool:
    """Tries answers that some word of the slot gives. A rare one is as likely as a common one."""
    dice, choices = Random(slot.number), dict[Asked, list[int]]()
    answers: dict[Asked, int] = {}

    def answer(asked: Asked) -> int:
        if asked not in choices:
            most, *about = asked
            ends = np.append(most(*about, 1)[part], -most(*about, -1)[part])
            choices[asked] = np.unique(ends[np.isfinite(ends)]).astype(int).tolist() or _ANY
        return answers.setdefault(asked, dice.choice(choices[asked]))

    def value(form: Form) -> int | None:
        play = _Trial(ranges, slot, part, answer, form)
        return _highest(play, term(play), clock)

    for _ in range(_TRIALS):
        answers.clear()
        try:
            if value(_plain) != value(_variable):
                value(_strict)
                return True
        except InputError:  # it does things with a variable that a number cannot do
            return False
        if all(len(each) == 1 for each in choices.values()):
            break
    return False


class _Trial(Sketch):
    def __init__(
        self, ranges: Ranges, slot: Slot, part: slice, answer: Callable[[Asked], int], form: Form
    ) -> None:
        super().__init__(ranges, slot, part)
        self.model, self._answer, self._form = new_model(), answer, form

    def _variable(self, highest: int, *asked: object) -> IntVar:
        return cast(IntVar, self._form(self, self._answer(asked), highest == 1))


def _variable(play: PlayVariables, number: int, is_bool: bool) -> IntVar:
    return play.model.new_int_var(number, number, "")


def _plain(play: PlayVariables, number: int, is_bool: bool) -> int:
    return bool(number) if is_bool else number


def _strict(play: PlayVariables, number: int, is_bool: bool) -> int:
    return _Strict(number)


class _Strict(int):
    """Refuses the two things that rightly differ for variables: `~x`, and being keys of a dict."""

    def __invert__(self) -> NoReturn:
        raise TypeError

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, _Strict):
            raise TypeError
        return bool(int(self) == other)

    __hash__ = int.__hash__


def _highest(play: PlayVariables, value: IntExpr, clock: Clock) -> int | None:
    """None if the term's own constraints cannot hold."""
    if not len(play.model.proto.constraints):
        return span(value)[1]
    found: list[int] = []
    play.model.maximize(value)
    optimize(play.model, clock, lambda values: found.append(values(value)))
    return found[0] if found else None
