"""Lets a notebook show a value, though the values know nothing of pictures."""

from collections.abc import Callable
from typing import Any, ClassVar


class Pictured:
    __slots__ = ()

    _draw: ClassVar[Callable[[Any], str]]  # the package supplies it as it is imported

    def _repr_svg_(self) -> str:
        return Pictured._draw(self)
