"""Bounds on sums and conditions, from bounds on their terms."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce

import numpy as np

from cpsolver import limits
from cpsolver.questions.algebra import Atom, Call, Condition, Highest, NotNegative, Sum, When
from cpsolver.solver.arrays import Bools, Floats

Most = Callable[[Call, int], Floats]  # by candidate: the most that a term, times a sign, can be
Caps = Mapping[tuple[Atom, int], int]  # the same, in any play that meets the conditions


class Ceilings:
    """What an expression can come to, for each of some candidates."""

    def __init__(self, of_term: Most, count: int, caps: Caps | None = None) -> None:
        self._of_term, self._count, self._caps = of_term, count, caps or {}
        self._known: dict[tuple[Atom, int], Floats] = {}

    def most(self, total: Sum, sign: int = 1) -> Floats:
        """A whole number that the sum, times the sign, cannot exceed."""
        parts = [(abs(w), self._of(atom, sign if w > 0 else -sign)) for atom, w in total.weights]
        return rounded_up(sign * total.constant, parts, self._count)

    def can_hold(self, condition: Condition) -> Bools:
        """False only where the condition is sure to fail."""
        if isinstance(condition, NotNegative):
            return self.most(condition.total) >= 0
        combine = np.logical_and if condition.every else np.logical_or
        holds = np.full(self._count, condition.every)
        return reduce(combine, map(self.can_hold, condition.parts), holds)

    def must_hold(self, condition: Condition) -> Bools:
        return ~self.can_hold(condition.negated())

    def _of(self, atom: Atom, sign: int) -> Floats:
        if (key := (atom, sign)) not in self._known:
            if isinstance(atom, Highest):
                combine = np.maximum if sign > 0 else np.minimum
                most = reduce(combine, [self.most(total, sign) for total in atom.sums])
            elif isinstance(atom, When):
                most = self._of_when(atom, sign)
            else:
                most = self._of_term(atom, sign)
            self._known[key] = np.minimum(most, self._caps[key]) if key in self._caps else most
        return self._known[key]

    def _of_when(self, atom: When, sign: int) -> Floats:
        if not (can_hold := self.can_hold(atom.condition)).any():
            return np.zeros(self._count)
        most = np.where(can_hold, self.most(atom.total, sign), 0)
        return np.where(self.must_hold(atom.condition), most, np.maximum(most, 0))


def caps_in(condition: Condition) -> Caps:
    """What conditions such as `score <= 20` say of single terms, which tightens their bounds."""
    caps: dict[tuple[Atom, int], int] = {}
    for total in (part.total for part in condition.conjuncts() if isinstance(part, NotNegative)):
        if len(total.weights) == 1:
            [(atom, weight)] = total.weights
            key = atom, -1 if weight > 0 else 1
            if abs(cap := total.constant // abs(weight)) <= limits.EXACT:
                caps[key] = min(cap, caps.get(key, cap))
    return caps


def rounded_up(constant: int, parts: Sequence[tuple[int, Floats]], count: int) -> Floats:
    """A weighted sum of whole numbers: exact while floats can be, and otherwise never too low."""
    if not constant and len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    total, size = np.full(count, float(constant)), np.full(count, float(abs(constant)))
    for weight, numbers in parts:
        total += (part := float(weight) * numbers)
        size += np.abs(part)
    if size.max(initial=0) <= limits.EXACT:
        return total
    # Each step is off by under size / 2**52, and EXACT leaves a margin on that.
    error = np.where(size > limits.EXACT, size * (len(parts) + 1) / limits.EXACT, 0)
    return np.asarray(np.floor(total + error))
