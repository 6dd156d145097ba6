"""What all kinds of term share."""

from __future__ import annotations

import inspect
import math
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import CodeType
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from cpsolver import limits
from cpsolver.errors import Error, InputError
from cpsolver.questions.algebra import Call
from cpsolver.runtime.clock import OutOfTime
from cpsolver.solver.arrays import Bools, Floats, Ints
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import Expression

if TYPE_CHECKING:
    from cpsolver.solver.cpsat.exchange import Exchange
    from cpsolver.solver.cpsat.placement import SlotPlay
    from cpsolver.solver.measures.measured_question import Goal
    from cpsolver.solver.measures.sketch import Sketch

SlotBounds = Callable[..., tuple[float, float]]

TOO_LARGE = f"its values would overflow the solver, whose limit is {limits.EXACT:,}"


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """A whole number that a play determines, by the name that expressions use for it."""

    function: Callable[..., Any]
    kind: type[Measure]
    bounds: SlotBounds | None = None

    def __post_init__(self) -> None:
        if not (callable(self.function) and hasattr(inspect.unwrap(self.function), "__code__")):
            raise InputError(f"a term is made of a function, not of {type(self.function).__name__}")

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def meaning(self) -> str:
        """The first paragraph of the function's docstring."""
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The names of the arguments that an expression gives it."""
        return tuple(each.name for each in self._positional)

    @cached_property
    def code(self) -> CodeType:
        """Where its author wrote it, under any decorators."""
        return cast(CodeType, inspect.unwrap(self.function).__code__)

    def accepts(self, arguments: tuple[str, ...]) -> bool:
        needed = sum(each.default is each.empty for each in self._positional)
        if self._declared is not self.function:  # its wrapper may supply them
            needed = 0
        most = math.inf if _takes_any(self._declared) else len(self._positional)
        return needed <= len(arguments) <= most

    def arguments_for_bounds(self, arguments: tuple[str, ...]) -> tuple[object, ...]:
        """With the defaults filled in, as far as `bounds` takes them."""
        left_out = self._positional[len(arguments) :]
        defaults = [each.default for each in left_out if each.default is not each.empty]
        if defaults and self.bounds and not _takes_any(self.bounds):
            defaults = defaults[: max(0, len(_positional(self.bounds)) - 1 - len(arguments))]
        return (*arguments, *defaults)

    @cached_property
    def _declared(self) -> Callable[..., Any]:
        """A wrapper that takes any arguments passes them on; one that names its own has them."""
        declared = inspect.unwrap(self.function, stop=lambda wrapper: not _takes_any(wrapper))
        return cast(Callable[..., Any], declared)

    @cached_property
    def _positional(self) -> list[inspect.Parameter]:
        return _positional(self._declared)[self.kind.given :]

    def measure(self, call: Call, goal: Goal) -> Measure:
        return self.kind(self, call, goal)

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def __repr__(self) -> str:
        return f"<Term {self.name}>"


def _positional(function: Callable[..., Any]) -> list[inspect.Parameter]:
    parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    return [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]


def _takes_any(function: Callable[..., Any]) -> bool:
    code = getattr(function, "__code__", None)  # a wrapper such as functools.cache has none
    return code is None or bool(code.co_flags & inspect.CO_VARARGS)


class Measure(ABC):
    """A term with its arguments, on one turn.

    Each `most_in_` method gives, for each candidate, a number that `sign` times the term cannot
    exceed. The search's proof rests on that.
    """

    given = 1  # how many arguments the engine passes to the term's function, before the user's

    def __init__(self, term: Term, call: Call, goal: Goal) -> None:
        self.term, self.call, self.goal, self.turn = term, call, goal, goal.turn

    def most_in_slots(self, sign: int) -> Floats:
        return np.full(len(self.turn.slots), np.inf)

    @abstractmethod
    def most_in_words(self, table: Table, sign: int) -> Floats: ...

    def most_in_exchanges(self, leaves: Ints, sign: int) -> Floats:
        return np.zeros(len(leaves))

    def of_plays(self, table: Table, blanks: Bools) -> Floats | None:
        """By word, with blanks in these places: its value, if that says more than its bounds."""
        return None

    @abstractmethod
    def of_placement(self, play: SlotPlay) -> Expression: ...

    def of_exchange(self, play: Exchange) -> Expression:
        return 0

    def of_sketch(self, play: Sketch) -> Expression:
        return play.stand_in(self)

    def check(self, slot: Slot, value: int) -> None:  # noqa: B027 - most kinds promise nothing
        """Refuse a value that breaks what the term's author promised."""

    def run(
        self,
        function: Callable[..., Any],
        *given: object,
        arguments: tuple[object, ...] | None = None,
    ) -> Any:
        """Call the author's code, and report a mistake in it with its line."""
        try:
            return function(*given, *(self.call.arguments if arguments is None else arguments))
        except (OutOfTime, MemoryError):
            raise
        except Exception as error:
            if isinstance(error, Error) and error.source:
                raise
            file = self.term.code.co_filename
            raise self.mistake(describe(error), line_in(file, error)) from error

    def mistake(self, cause: str, line: int | None = None) -> InputError:
        error, code = InputError(f"the term {self}: {cause}"), self.term.code
        if not self.term.function.__module__.startswith("cpsolver."):
            error.source, error.line = code.co_filename, line or code.co_firstlineno
        return error

    def whole_numbers(self, values: object, shape: tuple[int, ...]) -> Floats:
        """What a term's function returned, as an array that is fit for bounds and models."""
        try:
            numbers = np.asarray(values)
            if numbers.dtype.kind not in "biuf":
                raise ValueError
            numbers = numbers if numbers.shape == shape else np.broadcast_to(numbers, shape)
        except ValueError:
            raise self.mistake(f"must return a number, or an array of shape {shape}") from None
        if numbers.dtype.kind == "f" and (numbers != np.rint(numbers)).any():
            raise self.mistake("must return whole numbers")
        floats = numbers.astype(float)
        if np.abs(floats).max(initial=0) > limits.EXACT:
            raise self.mistake(TOO_LARGE)
        return floats

    def __str__(self) -> str:
        return str(self.call)


def describe(error: BaseException) -> str:
    if isinstance(error, Error):
        return str(error)
    cause = error.msg if isinstance(error, SyntaxError) else str(error).partition("\n")[0][:200]
    return f"{type(error).__name__}: {cause}"


def line_in(file: str, error: BaseException) -> int | None:
    """The last line of a file that an error passed through."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return lines[-1] if lines else None
