"""Reading expressions. Python's parser finds their structure; nothing in them is ever run."""

import ast
import math
import warnings
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from cpsolver import limits
from cpsolver.engine.algebra import Call, Condition, Junction, NotNegative, Sum
from cpsolver.errors import InputError, quoted

Result = TypeVar("Result")
Linear = dict[Call | None, Fraction]  # weights by term; None has the constant

_DIGITS = 12
_TOO_LARGE = f"a weight would overflow the solver: keep to {_DIGITS} digits, decimals included"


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
        level: list[ast.AST] = [self.tree]
        for _ in range(limits.EXPRESSION_DEPTH):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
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
            case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
                sign = -1 if isinstance(op, ast.Sub) else 1
                return _plus(self.linear(left), self.linear(right), sign)
            case ast.BinOp(left, ast.Mult(), right):
                terms, factor = sorted(map(self.linear, (left, right)), key=_is_number)
                if not _is_number(factor):
                    raise InputError("a product of two terms is not linear: multiply by a number")
                return _plus({}, terms, factor[None])
            case ast.BinOp(left, ast.Div(), right):
                if not _is_number(divisor := self.linear(right)) or not divisor[None]:
                    raise InputError("only a number other than 0 can divide")
                return _plus({}, self.linear(left), 1 / divisor[None])
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                raise InputError(f"{self._source(node)} is a condition, not a number")
        raise InputError(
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
            raise InputError(_TOO_LARGE)
        return Fraction(value if isinstance(value, int) else Decimal(written))

    def _source(self, node: ast.expr) -> str:
        return quoted(ast.get_source_segment(self.text, node) or "")


def _is_number(linear: Linear) -> bool:
    return linear.keys() == {None}


def _plus(left: Linear, right: Linear, factor: int | Fraction) -> Linear:
    total = left | {key: left.get(key, 0) + factor * weight for key, weight in right.items()}
    if any(max(abs(w.numerator), w.denominator) > 10 ** (4 * _DIGITS) for w in total.values()):
        raise InputError(_TOO_LARGE)
    return total


def _whole(linear: Linear) -> Sum:
    scale = math.lcm(*(weight.denominator for weight in linear.values()))
    whole = {key: int(weight * scale) for key, weight in linear.items()}
    if max(scale, *map(abs, whole.values())) > 10**_DIGITS:
        raise InputError(_TOO_LARGE)
    weights = tuple((call, weight) for call, weight in whole.items() if call is not None)
    return Sum(weights, whole.get(None, 0), scale)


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
