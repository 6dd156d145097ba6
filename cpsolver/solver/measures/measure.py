"""What all kinds of term share, once they are put to a position."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, cast

import numpy as np

from cpsolver import limits
from cpsolver.errors import Error, InputError
from cpsolver.questions.algebra import Call
from cpsolver.questions.term import Term, describe, line_in, supplied
from cpsolver.runtime.clock import OutOfTime
from cpsolver.solver.arrays import Bools, Floats, Ints
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.exchange import Exchange
from cpsolver.solver.cpsat.placement import SlotPlay
from cpsolver.solver.cpsat.variables import PlayVariables, PosedQuestion
from cpsolver.solver.measures.sketch import Sketch

TOO_LARGE = f"its values would overflow the solver, whose limit is {limits.EXACT:,}"


class Measure(ABC):
    """A term with its arguments, on one position.

    Each `most_in_` method gives, for each candidate, a number that `sign` times the term cannot
    exceed. The search's proof rests on that.
    """

    def __init__(self, term: Term, call: Call, posed: PosedQuestion) -> None:
        self.term, self.call, self.candidates = term, call, posed.candidates
        # With no cycle, a position's arrays are freed at once, and the next reuses warm memory.
        self.posed: PosedQuestion = weakref.proxy(posed)
        self.function = self.supplied(term.function)

    def most_in_slots(self, sign: int) -> Floats:
        return np.full(len(self.candidates.slots), np.inf)

    @abstractmethod
    def most_in_words(self, table: Table, sign: int) -> Floats: ...

    def most_in_exchanges(self, leave_numbers: Ints, sign: int) -> Floats:
        return np.zeros(len(leave_numbers))

    def of_plays(self, table: Table, blanks: Bools) -> Floats | None:
        """By word, with blanks in these places: its value, if that says more than its bounds."""
        return None

    @abstractmethod
    def of_placement(self, play: SlotPlay) -> IntExpr: ...

    def of_exchange(self, play: Exchange) -> IntExpr:
        return 0

    def of_sketch(self, play: Sketch) -> IntExpr:
        return play.stand_in(self.most_in_words)

    def encode(self, play: PlayVariables) -> IntExpr:
        """The term as a model has it."""
        if isinstance(play, SlotPlay):
            return self.of_placement(play)
        if isinstance(play, Exchange):
            return self.of_exchange(play)
        return self.of_sketch(cast(Sketch, play))

    def adds_constraints(self) -> bool:
        return False

    def check(self, slot: Slot, value: int) -> None:  # noqa: B027 - most kinds promise nothing
        """Refuse a value that breaks what the term's author promised."""

    def supplied(self, function: Callable[..., Any]) -> Callable[..., Any]:
        candidates = self.candidates
        return supplied(function, position=candidates.position, lexicon=candidates.word_list)

    def run(
        self,
        function: Callable[..., Any],
        *given: object,
        arguments: tuple[object, ...] | None = None,
        where: Callable[[], str] = str,
    ) -> Any:
        """Call the author's code, and report a mistake in it with its line."""
        try:
            return function(*given, *(self.call.arguments if arguments is None else arguments))
        except (OutOfTime, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, Error) and error.source:
                raise
            file = self.term.code.co_filename
            raise self.mistake(describe(error) + where(), line_in(file, error)) from error

    def mistake(self, cause: str, line: int | None = None) -> InputError:
        error, code = InputError(f"the term {self}: {cause}"), self.term.code
        if not self.term.function.__module__.startswith("cpsolver."):
            error.source, error.line = self.term.file, line or code.co_firstlineno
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
