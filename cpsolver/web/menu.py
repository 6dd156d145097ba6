"""Calling the function that a request names."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, get_origin, get_type_hints

from cpsolver.arguments import expect
from cpsolver.errors import InputError, quoted

Json = dict[str, Any]
Function = TypeVar("Function", bound=Callable[..., Any])


class Menu:
    """The functions that a request may name."""

    def __init__(self) -> None:
        self._functions: dict[str, Callable[..., Any]] = {}

    def offer(self, function: Function) -> Function:
        self._functions[function.__name__] = function
        return function

    def call(self, name: str, arguments: Json, *given: object) -> Any:
        if name not in self._functions:
            raise InputError(f"the page has no {quoted(name)}")
        return called(self._functions[name], arguments, *given)


def called(function: Callable[..., Any], arguments: Json, *given: object) -> Any:
    """With a request's keys as its keywords, held to its signature."""
    try:
        inspect.signature(function).bind(*given, **arguments)
    except TypeError as error:
        raise InputError(f"{function.__name__}: {error}") from None
    hints = get_type_hints(function)
    for key, value in arguments.items():
        expect(f"{function.__name__}: {key}", value, hints[key])
        if type(value) is str and get_origin(hints[key]) is list:  # text is a list of text too
            raise InputError(f"{function.__name__}: {key} must be a list")
    return function(*given, **arguments)
