"""Sums of terms, and conditions on them: what an expression becomes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple


class Call(NamedTuple):
    """A term as an expression names it."""

    name: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return (
            f"{self.name}({', '.join(map(repr, self.arguments))})" if self.arguments else self.name
        )


@dataclass(frozen=True)
class Sum:
    """Terms with whole weights. The number as the user wrote it is this over `scale`."""

    weights: tuple[tuple[Call, int], ...] = ()
    constant: int = 0
    scale: int = 1

    def negated(self) -> Sum:
        weights = tuple((call, -weight) for call, weight in self.weights)
        return Sum(weights, -self.constant, self.scale)

    def at_least(self, least: int) -> NotNegative:
        return NotNegative(replace(self, constant=self.constant - least))

    def calls(self) -> Iterator[Call]:
        return (call for call, _ in self.weights)


@dataclass(frozen=True)
class NotNegative:
    """Every comparison comes down to one or two of these."""

    total: Sum

    def negated(self) -> NotNegative:
        return self.total.negated().at_least(1)

    def calls(self) -> Iterator[Call]:
        return self.total.calls()

    def necessities(self) -> Iterator[Sum]:
        """The sums that no play may take below 0."""
        yield self.total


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


Condition = NotNegative | Junction
