"""Holding public calls to their annotations, so that a wrong type is named where it was passed."""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, wraps
from itertools import chain, repeat
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from cpsolver.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_NUMBERS = {int: Integral, float: Real}  # NumPy's count too
_NAMES: dict[object, str] = {
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    str: "text",
    NoneType: "None",
    os.PathLike: "a path",
    Callable: "a function",
    Mapping: "a mapping",
}


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    hints = cache(lambda: get_type_hints(function))
    parameters = inspect.signature(function).parameters.values()
    in_order = [each.name for each in parameters if each.kind <= each.VAR_POSITIONAL]
    rest = [each.name for each in parameters if each.kind == each.VAR_POSITIONAL]

    def passed(name: str | None, value: object) -> object:
        if hint := hints().get(name or ""):  # otherwise Python's own message names the mistake
            value = _listed(value, hint)
            if not _test(hint)(value):
                raise _refusal(f"{function.__name__}(): {name}", value, hint)
        return value

    @wraps(function)
    def call(*positional: Any, **named: Any) -> Result:
        names = chain(in_order, repeat(rest[0] if rest else None))
        arguments: Any = map(passed, names, positional)
        keywords: Any = {name: passed(name, value) for name, value in named.items()}
        return function(*arguments, **keywords)

    return call


def expect(name: str, value: object, hint: Any) -> None:
    if not _test(hint)(value):
        raise _refusal(name, value, hint)


def check_range(name: str, number: int | None, least: int, most: int) -> None:
    if number is not None and not least <= number <= most:
        raise InputError(f"the number of {name} must be from {least} to {most:,}")


def _refusal(name: str, value: object, hint: Any) -> InputError:
    kinds = list(dict.fromkeys(map(_name, _alternatives(hint))))
    wanted = " or ".join(filter(None, [", ".join(kinds[:-1]), kinds[-1]]))
    got = type(value).__name__
    if isinstance(value, list | tuple | set) and value:
        got += f" of {' and '.join(sorted({type(each).__name__ for each in value})[:3])}"
    return InputError(f"{name} must be {wanted}, not {got}")


def _listed(value: object, hint: Any) -> object:
    """Looking into an iterator would use it up. One that is asked for as such may be endless."""
    if not hasattr(value, "__next__"):
        return value
    kinds: list[object] = [get_origin(each) for each in _alternatives(hint)]
    return value if Iterator in kinds else list(cast(Iterator[object], value))


def _alternatives(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


@cache
def _test(hint: Any) -> Callable[[object], bool]:
    kinds = [(get_origin(each) or each, get_args(each)) for each in _alternatives(hint)]
    exact = {kind for kind, parts in kinds if not parts}  # nearly every argument is one of these
    return lambda value: type(value) in exact or any(_is(value, *each) for each in kinds)


def _is(value: Any, kind: Any, parts: tuple[Any, ...]) -> bool:
    if kind is Any:
        return True
    if kind is bool:
        return value is None or (not isinstance(value, Collection) and value in (True, False))
    if kind is Iterator:
        return isinstance(value, Iterator)
    if kind is Mapping:
        return isinstance(value, Mapping) and _all_fit(value, parts[0])
    if issubclass(kind, tuple):  # a square may be any pair
        return isinstance(value, Collection) and not isinstance(value, str)
    if parts and issubclass(kind, Iterable):
        is_list = isinstance(value, Iterable) and not isinstance(value, bytes)
        return is_list and _all_fit(value, parts[0])
    return isinstance(value, _NUMBERS.get(kind, kind))


def _all_fit(values: Iterable[object], hint: Any) -> bool:
    if not any(map(get_args, _alternatives(hint))):  # then one of each type will do
        values = {type(value): value for value in values}.values()
    return all(map(_test(hint), values))


def _name(hint: Any) -> str:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in _NAMES:
        return _NAMES[kind]
    if parts and kind is not tuple:
        inner = " or ".join(map(_name, _alternatives(parts[0])))
        return f"a list (each {inner})"
    return f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}"
