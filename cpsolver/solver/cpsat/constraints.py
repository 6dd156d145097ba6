"""Sums and conditions in a CP-SAT model, exact however long their weights are."""

from collections.abc import Mapping, Sequence

from ortools.sat.python.cp_model import CpModel, FlatIntExpr, IntVar, LinearExpr

from cpsolver import limits
from cpsolver.questions.algebra import Call, Condition, NotNegative, Sum

IntExpr = LinearExpr | int
Encoded = Mapping[Call, IntExpr]


def require(model: CpModel, condition: Condition, terms: Encoded) -> None:
    if isinstance(condition, NotNegative):
        model.add(digits(model, condition.total, terms)[0] >= 0)
    elif condition.every:
        for part in condition.parts:
            require(model, part, terms)
    else:
        model.add_bool_or([_literal(model, part, terms) for part in condition.parts])


def digits(model: CpModel, total: Sum, terms: Encoded) -> list[IntExpr]:
    """A sum as one expression or, if it could overflow the solver, as digits in a large base.

    The highest digit is first and alone has a sign, so sums compare as their digits do.
    """
    weights = [total.constant, *(weight for _, weight in total.weights)]
    values: list[IntExpr] = [1, *(terms[call] for call in total.calls())]
    if abs(total.constant) <= limits.EXACT and all(abs(weight) <= 1 for weight in weights[1:]):
        return [_weighted(weights, values)]
    base = max(2, limits.EXACT // sum(max(1, *map(abs, span(value))) for value in values))
    lower: list[IntExpr] = []
    carry: IntExpr = 0
    while max(map(abs, weights)) >= base:
        column = _weighted([weight % base for weight in weights], values) + carry
        lowest, highest = span(column)
        carry = model.new_int_var(lowest // base, highest // base, "a carry")
        lower.insert(0, model.new_int_var(0, base - 1, "a digit"))
        model.add(column == base * carry + lower[0])
        weights = [weight // base for weight in weights]
    return [_weighted(weights, values) + carry, *lower]


def span(expression: IntExpr) -> tuple[int, int]:
    """The lowest and highest value that the variables' domains allow."""
    if not isinstance(expression, LinearExpr):
        return int(expression), int(expression)
    flat = FlatIntExpr(expression)
    lowest = highest = flat.offset
    for variable, weight in zip(flat.vars, flat.coeffs, strict=True):
        domain = variable.domain
        ends = weight * domain.min(), weight * domain.max()
        lowest, highest = lowest + min(ends), highest + max(ends)
    return lowest, highest


def _literal(model: CpModel, condition: Condition, terms: Encoded) -> IntVar:
    if isinstance(condition, NotNegative):
        holds = model.new_bool_var("a comparison holds")
        highest = digits(model, condition.total, terms)[0]
        model.add(highest >= 0).only_enforce_if(holds)
        model.add(highest < 0).only_enforce_if(~holds)
        return holds
    holds = model.new_bool_var("all hold" if condition.every else "one holds")
    equate = model.add_min_equality if condition.every else model.add_max_equality
    equate(holds, [_literal(model, part, terms) for part in condition.parts])
    return holds


def _weighted(weights: Sequence[int], values: Sequence[IntExpr]) -> IntExpr:
    total: IntExpr = 0
    for weight, value in zip(weights, values, strict=True):
        total = total + weight * value
    return total
