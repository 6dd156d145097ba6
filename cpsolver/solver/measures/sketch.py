"""Bounds for a term that declares none.

The term is called on a model that is never solved, where each thing that it asks about is one
variable. The range of each for a given word is known, and so is the range of their weighted sum.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from ortools.sat.python.cp_model import FlatIntExpr, IntVar, LinearExpr

from cpsolver import limits
from cpsolver.game.square import Square
from cpsolver.solver.arrays import Floats
from cpsolver.solver.candidates.slots import Slot
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.running import new_model
from cpsolver.solver.cpsat.variables import PlayVariables, PosedQuestion
from cpsolver.solver.measures.bounds import rounded_up

MostInWords = Callable[[Table, int], Floats]
Asked = tuple[Any, ...]  # a method of `Ranges`, then its arguments but for the sign


class Ranges:
    """By word of a table: the most that each thing a term can ask about, times a sign, can be."""

    def __init__(self, posed: PosedQuestion, table: Table) -> None:
        self.posed, self.table, self.pool = posed, table, table.pool
        self.model = new_model()
        self.holds, self.is_blank = cache(self._holds), cache(self._is_blank)
        self.uses, self.kept, self.term = cache(self._uses), cache(self._kept), cache(self._term)
        self.total = lru_cache(maxsize=32)(self._total)  # most terms are one sum in every slot

    def _total(self, weights: tuple[tuple[int, Asked], ...]) -> Floats:
        parts = [(abs(w), most(*about, 1 if w > 0 else -1)) for w, (most, *about) in weights]
        return rounded_up(0, parts, len(self.table))

    def _holds(self, place: int, letter: int, sign: int) -> Floats:
        return np.where(self.table.letters[place] == letter, float(sign), 0.0)

    def _is_blank(self, place: int, sign: int) -> Floats:
        if sign > 0:
            return np.full(len(self.table), float(self.pool.blanks > 0))
        return np.where(self.pool.counts[self.table.letters[place]] == 0, -1.0, 0.0)

    def _uses(self, kind: int, sign: int) -> Floats:
        spare = self.table.spare_blanks
        if kind == self.pool.tiles.alphabet.blank:
            fewest, most = self.pool.blanks - spare, np.full(len(spare), self.pool.blanks)
        else:
            most = np.minimum((self.table.letters == kind).sum(axis=0), self.pool.counts[kind])
            fewest = np.maximum(most - spare, 0)
        return (most if sign > 0 else -fewest).astype(float)

    def _kept(self, kind: int, sign: int) -> Floats:
        uses = -sign * self.uses(kind, -sign)
        return sign * np.maximum(self.pool.known.counts[kind] - uses, 0)

    def _term(self, most_in_words: MostInWords, sign: int) -> Floats:
        return most_in_words(self.table, sign)


class Sketch(PlayVariables):
    def __init__(self, ranges: Ranges, slot: Slot, part: slice) -> None:
        super().__init__(ranges.model, ranges.posed, slot)
        self._ranges, self._part = ranges, part
        self._asked: dict[int, Asked] = {}  # by variable

    def most(self, expression: IntExpr, sign: int) -> Floats | int:
        """By word of the slot. The term's own variables count at the ends of their domains."""
        if not isinstance(expression, LinearExpr):
            return sign * expression
        flat = expression if isinstance(expression, FlatIntExpr) else FlatIntExpr(expression)
        constant, weights = sign * flat.offset, []
        for variable, weight in zip(flat.vars, flat.coeffs, strict=True):
            weight *= sign
            if asked := self._asked.get(variable.index):
                weights.append((weight, asked))
            else:
                constant += max(weight * variable.domain.min(), weight * variable.domain.max())
        if not weights and abs(constant) <= limits.EXACT:
            return constant
        most = self._ranges.total(tuple(weights))[self._part]
        return rounded_up(constant, [(1, most)], len(most))

    def _variable(self, highest: int, *asked: object) -> IntVar:
        variable = self.model.new_int_var(0, highest, "")
        self._asked[variable.index] = asked
        return variable

    def _holds(self, square: Square, letter: int) -> IntVar:
        if letter not in self._ranges.pool.letters:
            return self.model.new_constant(0)
        return self._variable(1, self._ranges.holds, self.squares.index(square), letter)

    def _is_blank(self, square: Square) -> IntVar:
        return self._variable(1, self._ranges.is_blank, self.squares.index(square))

    def _uses(self, kind: int) -> LinearExpr:
        return self._variable(limits.RACK_SIZE, self._ranges.uses, kind)

    def _kept(self, kind: int) -> LinearExpr:
        return self._variable(limits.RACK_SIZE, self._ranges.kept, kind)

    def stand_in(self, most_in_words: MostInWords) -> IntVar:
        """One variable for a term that can bound itself."""
        return self._variable(limits.RACK_SIZE, self._ranges.term, most_in_words)
