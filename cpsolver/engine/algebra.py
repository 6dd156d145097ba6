"""Sums of terms, and conditions on them: what an expression becomes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from cpsolver.engine.arrays import Bools, Floats

Expression = LinearExpr | int


class Call(NamedTuple):
    """A term as an expression names it."""

    name: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return (
            f"{self.name}({', '.join(map(repr, self.arguments))})" if self.arguments else self.name
        )


Most = Callable[[Call, int], Floats]  # by candidate: the most that a term, times a sign, can be
Encoded = Callable[[Call], Expression]


@dataclass(frozen=True)
class Sum:
    """Terms with whole weights. The number as the user wrote it is this over `scale`."""

    weights: tuple[tuple[Call, int], ...] = ()
    constant: int = 0
    scale: int = 1

    def negated(self, plus: int = 0) -> Sum:
        weights = tuple((call, -weight) for call, weight in self.weights)
        return Sum(weights, plus - self.constant, self.scale)

    def calls(self) -> Iterator[Call]:
        return (call for call, _ in self.weights)

    def most(self, most: Most, count: int) -> Floats:
        total = np.full(count, float(self.constant))
        for call, weight in self.weights:
            if weight:
                total += abs(weight) * most(call, 1 if weight > 0 else -1)
        return total

    def of(self, terms: Encoded) -> Expression:
        total: Expression = self.constant
        for call, weight in self.weights:
            total = total + weight * terms(call)
        return total


@dataclass(frozen=True)
class NotNegative:
    """Every comparison comes down to one or two of these."""

    total: Sum

    def negated(self) -> NotNegative:
        return NotNegative(self.total.negated(plus=-1))

    def calls(self) -> Iterator[Call]:
        return self.total.calls()

    def necessities(self) -> Iterator[Sum]:
        """The sums that no play may take below 0."""
        yield self.total

    def possible(self, most: Most, count: int) -> Bools:
        return self.total.most(most, count) >= 0

    def require(self, model: CpModel, terms: Encoded) -> None:
        model.add(self.total.of(terms) >= 0)

    def literal(self, model: CpModel, terms: Encoded) -> IntVar:
        holds, total = model.new_bool_var("a comparison holds"), self.total.of(terms)
        model.add(total >= 0).only_enforce_if(holds)
        model.add(total < 0).only_enforce_if(~holds)
        return holds


@dataclass(frozen=True)
class Junction:
    """`and` of its parts, if `every` one must hold, or else `or`."""

    every: bool
    parts: tuple[Condition, ...]

    def negated(self) -> Junction:
        return Junction(not self.every, tuple(part.negated() for part in self.parts))

    def calls(self) -> Iterator[Call]:
        return (call for part in self.parts for call in part.calls())

    def necessities(self) -> Iterator[Sum]:
        return (total for part in self.parts if self.every for total in part.necessities())

    def possible(self, most: Most, count: int) -> Bools:
        parts = [part.possible(most, count) for part in self.parts]
        return reduce(np.logical_and if self.every else np.logical_or, parts)

    def require(self, model: CpModel, terms: Encoded) -> None:
        if self.every:
            for part in self.parts:
                part.require(model, terms)
        else:
            model.add_bool_or([part.literal(model, terms) for part in self.parts])

    def literal(self, model: CpModel, terms: Encoded) -> IntVar:
        holds = model.new_bool_var("all hold" if self.every else "one holds")
        equate = model.add_min_equality if self.every else model.add_max_equality
        equate(holds, [part.literal(model, terms) for part in self.parts])
        return holds


Condition = NotNegative | Junction
