"""Reading expressions. Python's parser finds their structure; nothing in them is ever run."""

import ast
import math
import warnings
from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate
from typing import TypeVar

from cpsolver import limits
from cpsolver.errors import InputError, quoted
from cpsolver.questions.algebra import Call, Condition, Junction, NotNegative, Sum

Result = TypeVar("Result")
Linear = dict[Call | None, Fraction]  # weights by term; None has the constant

_TOO_LONG = (
    f"the weights would overflow: as whole numbers they pass the limit of {limits.WEIGHT_DIGITS}"
    " digits"
)


@lru_cache(maxsize=256)
def read_sum(text: str) -> Sum:
    return _read(text, lambda reader, node: _whole(reader.linear(node)))


@lru_cache(maxsize=256)
def read_condition(text: str) -> Condition:
    return _read(text, _Reader.condition)


@lru_cache(maxsize=256)
def read_call(text: str) -> Call:
    return _read(text, _Reader.call)


def _read(text: str, read: Callable[["_Reader", ast.expr], Result]) -> Result:
    try:
        reader = _Reader(text)
        return read(reader, reader.tree)
    except InputError as error:
        raise InputError(f"{quoted(text, 60)}: {error}") from None


class _Reader:
    def __init__(self, text: str) -> None:
        if len(text) > limits.EXPRESSION_LENGTH:
            raise InputError(f"is over the limit of {limits.EXPRESSION_LENGTH:,} characters")
        self.text = " ".join(text.split())
        too_deep = InputError(f"is nested past the limit of {limits.EXPRESSION_DEPTH} levels")
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError) as error:
            hint = "; compare with ==" if "=" in self.text and "==" not in self.text else ""
            raise InputError(f"cannot be read: {error.args[0]}{hint}") from None
        except (RecursionError, MemoryError):
            raise too_deep from None
        brackets = accumulate((mark == "(") - (mark == ")") for mark in self.text)
        if max(_depth(self.tree), *brackets) > limits.EXPRESSION_DEPTH:
            raise too_deep

    def condition(self, node: ast.expr) -> Condition:
        match node:
            case ast.BoolOp(op, values):
                return Junction(isinstance(op, ast.And), tuple(map(self.condition, values)))
            case ast.UnaryOp(ast.Not(), operand):
                return self.condition(operand).negated()
            case ast.Compare(left, operators, others):
                sides = [self.linear(side) for side in (left, *others)]
                return Junction(True, tuple(map(_compare, sides, operators, sides[1:])))
        return _compare(self.linear(node), ast.NotEq(), {})

    def linear(self, node: ast.expr) -> Linear:
        match node:
            case ast.Constant(int() | float() as value) if not isinstance(value, bool):
                return {None: self._number(node, value)}
            case ast.Name() | ast.Call():
                return {self.call(node): Fraction(1)}
            case ast.UnaryOp(ast.UAdd() | ast.USub() as op, operand):
                return _plus({}, self.linear(operand), -1 if isinstance(op, ast.USub) else 1)
            case ast.BinOp():
                first, steps = _chain(node)
                return reduce(self._step, steps, self.linear(first))
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                raise InputError(f"{self._source(node)} is a condition, not a number")
        raise self._not_allowed(node)

    def _step(self, left: Linear, step: ast.BinOp) -> Linear:
        right = self.linear(step.right)
        match step.op:
            case ast.Add() | ast.Sub():
                return _plus(left, right, -1 if isinstance(step.op, ast.Sub) else 1)
            case ast.Mult():
                terms, factor = sorted((left, right), key=_is_number)
                if not _is_number(factor):
                    raise InputError("a product of two terms is not linear: multiply by a number")
                return _plus({}, terms, factor[None])
            case ast.Div():
                if not _is_number(right) or not right[None]:
                    raise InputError("only a number other than 0 can divide")
                return _plus({}, left, 1 / right[None])
        raise self._not_allowed(step)

    def _not_allowed(self, node: ast.expr) -> InputError:
        return InputError(
            f"{self._source(node)} is not allowed: use terms, numbers, + - * / and ( )"
        )

    def call(self, node: ast.expr) -> Call:
        match node:
            case ast.Name(name):
                return Call(name)
            case ast.Call(ast.Name(name), arguments, []):
                return Call(name, tuple(map(self._argument, arguments)))
        raise InputError(f"{self._source(node)} is not a term")

    def _argument(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(str(text)) | ast.Name(text):  # a shell often eats the quotes
                return text
        raise InputError(f"a term takes text in quotes, not {self._source(node)}")

    def _number(self, node: ast.expr, value: float) -> Fraction:
        written = ast.get_source_segment(self.text, node) or ""
        if isinstance(value, float) and len(written.lower().partition("e")[2]) > 4:
            raise InputError(_TOO_LONG)
        # A program that prints 0.1 * 3 writes 0.30000000000000004, and means 0.3.
        typed = Decimal(value if isinstance(value, int) else written)
        return Fraction(Context(prec=limits.NUMBER_DIGITS).plus(typed))

    def _source(self, node: ast.expr) -> str:
        return quoted(ast.get_source_segment(self.text, node) or "")


def _chain(node: ast.expr) -> tuple[ast.expr, list[ast.BinOp]]:
    """The first operand of a + b - c, and each step after it. Python nests them; users do not."""
    steps = []
    while isinstance(node, ast.BinOp):
        steps.append(node)
        node = node.left
    return node, steps[::-1]


def _depth(tree: ast.expr) -> int:
    def parts(node: ast.expr) -> list[ast.expr]:
        first, steps = _chain(node)
        inside = [first, *(step.right for step in steps)] if steps else ast.iter_child_nodes(node)
        return [part for part in inside if isinstance(part, ast.expr)]

    depth, level = 0, [tree]
    while level := [part for node in level for part in parts(node)]:
        depth += 1
    return depth


def _is_number(linear: Linear) -> bool:
    return linear.keys() == {None}


def _plus(left: Linear, right: Linear, factor: int | Fraction) -> Linear:
    total = left | {key: left.get(key, 0) + factor * weight for key, weight in right.items()}
    _check_length(part for weight in total.values() for part in weight.as_integer_ratio())
    return total


def _whole(linear: Linear) -> Sum:
    if any(abs(weight) > limits.WEIGHT for weight in linear.values()):
        raise InputError(f"a weight would overflow the limit of {limits.WEIGHT:,}")
    scale = math.lcm(*(weight.denominator for weight in linear.values()))
    whole = {key: int(weight * scale) for key, weight in linear.items()}
    _check_length([scale, *whole.values()])
    weights = tuple((call, weight) for call, weight in whole.items() if call is not None)
    return Sum(weights, whole.get(None, 0), scale)


def _check_length(numbers: Iterable[int]) -> None:
    if max(map(abs, numbers)) >= 10**limits.WEIGHT_DIGITS:
        raise InputError(_TOO_LONG)


def _compare(left: Linear, operator: ast.cmpop, right: Linear) -> Condition:
    difference = _whole(_plus(left, right, -1))
    at_least, at_most = NotNegative(difference), NotNegative(difference.negated())
    equal = Junction(True, (at_least, at_most))
    conditions: dict[type[ast.cmpop], Condition] = {
        ast.GtE: at_least,
        ast.LtE: at_most,
        ast.Eq: equal,
        ast.Lt: at_least.negated(),
        ast.Gt: at_most.negated(),
        ast.NotEq: equal.negated(),
    }
    if type(operator) not in conditions:
        raise InputError("compare with <, <=, ==, !=, >= or >")
    return conditions[type(operator)]
