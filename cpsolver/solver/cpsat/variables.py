"""The `play` that a term is given."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, NoReturn

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from cpsolver.game.square import Square
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.cpsat.constraints import Expression

if TYPE_CHECKING:
    from cpsolver.questions.term import Measure
    from cpsolver.solver.measures.measured_question import Goal


class PlayVariables(ABC):
    """A play that is not chosen yet: its slot is known, and its tiles are CP-SAT variables.

    model: the CpModel, for variables and constraints of the term's own
    slot: where the main word lies
    position: the board, the rack and the rules
    squares: the squares that receive a tile
    """

    def __init__(self, model: CpModel, goal: Goal, slot: Slot) -> None:
        self.model, self.slot = model, slot
        self.position, self.squares = slot.position, slot.squares
        self._goal = goal
        self._alphabet = slot.position.rules.alphabet
        self._values: dict[Measure, Expression] = {}

    def holds(self, square: Square | str, letter: str) -> IntVar:
        """1 if the square reads this letter after the play, be it a blank or not."""
        square, wanted = _square(square), self._alphabet.tile(letter).letter
        if square in self.squares:
            return self._holds(square, wanted)
        tile = self.position.board.tiles.get(square)
        return self.model.new_constant(int(tile is not None and tile.letter == wanted))

    def is_blank(self, square: Square | str) -> IntVar:
        """1 if the square has a blank after the play."""
        if (square := _square(square)) in self.squares:
            return self._is_blank(square)
        tile = self.position.board.tiles.get(square)
        return self.model.new_constant(int(tile is not None and tile.blank))

    def uses(self, letter: str) -> LinearExpr:
        """How many real tiles of a letter are placed; "?" counts blanks."""
        return self._uses(self._alphabet.kind(letter))

    def kept(self, letter: str) -> LinearExpr:
        """How many real tiles of a letter stay on the rack; "?" counts blanks."""
        self._goal.weighs_leave = True
        return self._kept(self._alphabet.kind(letter))

    def term(self, name: str) -> Expression:
        """Another term, such as "score" or "uses('Q')"."""
        return self._value(self._goal.measure_named(name))

    if not TYPE_CHECKING:  # or any attribute would pass the type checks

        def __getattr__(self, name: str) -> NoReturn:
            if not name.startswith("_") and name in self._goal.question.catalogue.terms:
                way_on = f'write play.term("{name}")'
            else:
                way_on = "it has holds, is_blank, uses, kept, term, squares, slot, position, model"
            raise AttributeError(f"the play is not chosen yet, and has no {name!r}: {way_on}")

    def _value(self, measure: Measure) -> Expression:
        if measure not in self._values:
            self._values[measure] = self._encode(measure)
        return self._values[measure]

    @abstractmethod
    def _holds(self, square: Square, letter: int) -> IntVar: ...

    @abstractmethod
    def _is_blank(self, square: Square) -> IntVar: ...

    @abstractmethod
    def _uses(self, kind: int) -> LinearExpr: ...

    @abstractmethod
    def _kept(self, kind: int) -> LinearExpr: ...

    @abstractmethod
    def _encode(self, measure: Measure) -> Expression: ...


def _square(square: Square | str) -> Square:
    return Square.named(square) if isinstance(square, str) else Square(*square)
