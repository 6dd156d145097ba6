"""Bounds on sums and conditions, from bounds on their terms."""

from collections.abc import Callable, Sequence

import numpy as np

from cpsolver import limits
from cpsolver.questions.algebra import Call, Condition, NotNegative, Sum
from cpsolver.solver.arrays import Bools, Floats

Most = Callable[[Call, int], Floats]  # by candidate: the most that a term, times a sign, can be


def most_of(total: Sum, most: Most, count: int) -> Floats:
    """By candidate: a whole number that the sum cannot exceed."""
    parts = [(abs(w), most(call, 1 if w > 0 else -1)) for call, w in total.weights if w]
    return rounded_up(total.constant, parts, count)


def can_hold(condition: Condition, most: Most, count: int) -> Bools:
    """By candidate: false only where the condition is sure to fail."""
    if isinstance(condition, NotNegative):
        return most_of(condition.total, most, count) >= 0
    holds = np.full(count, condition.every)
    for part in condition.parts:
        combine = np.logical_and if condition.every else np.logical_or
        holds = combine(holds, can_hold(part, most, count))
    return holds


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
