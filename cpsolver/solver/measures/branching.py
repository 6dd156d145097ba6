"""Refusing a term that branches on tiles which are not chosen yet.

OR-Tools will not say whether `x > y` is true, but it answers `x == y` by whether they are the same
variable. A term that asked would take one branch for every play, and the proof would be of the
wrong thing. Outside a term, OR-Tools' own answer stands.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from ortools.sat.python import cp_model

from cpsolver.errors import InputError

_WAYS_ON = (
    "Write it with @play_term, which sees the finished play; or add a Boolean to play.model and tie"
    " it to the tiles with only_enforce_if"
)
HIDDEN_BRANCH = (
    "gives another value with plain numbers than in the model. The tiles are not chosen yet when it"
    f" runs, so it cannot test them with `is`, or look them up in a set or a dict. {_WAYS_ON}"
)

_in_a_term = ContextVar("in a term", default=False)


def without_branching(function: Callable[..., Any], *arguments: object) -> Any:
    token = _in_a_term.set(True)
    try:
        return function(*arguments)
    finally:
        _in_a_term.reset(token)


def _guarded(truth: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def guard(expression: Any) -> Any:
        if _in_a_term.get() and not _is_itself(expression):
            raise InputError(
                f"cannot branch on the tiles, which are not chosen yet when it runs. {_WAYS_ON}"
            )
        return truth(expression)

    return guard


def _is_itself(expression: Any) -> bool:
    """Whether it is `x == x`, which a dict asks of its keys."""
    if not isinstance(expression, cp_model.BoundedLinearExpression):
        return False
    return not expression.vars and not expression.offset and expression.bounds.contains(0)


for _kind in (cp_model.BoundedLinearExpression, cp_model.LinearExpr, cp_model.BoolVarT):
    _kind.__bool__ = _guarded(_kind.__bool__)  # type: ignore[method-assign, assignment]
