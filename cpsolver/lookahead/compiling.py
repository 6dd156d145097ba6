"""Compiling with numba, once, and the records that compiled code works on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from cpsolver.errors import log
from cpsolver.lookahead.compile_cache import CompileCache, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")

Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int32]

# Nothing allocates, so nothing needs counting references, which would slow every call.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
    "error_model": "numpy",
}


class Array(Protocol[Item]):
    """A NumPy array, as compiled code uses it. A record's field gives its length by `Annotated`."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...
    def __len__(self) -> int: ...


def compiled(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: Function) -> Function:
    """The same, for a hot one that takes many arrays: each costs seven words to pass."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def entry_point(function: Function) -> Function:
    """For a function that Python calls. It is kept on disk, with all that it calls."""
    with _own_settings():
        dispatcher: Any = numba.njit(**_OPTIONS)(function)
        with suppress(RuntimeError):  # with nowhere to write, each run compiles
            dispatcher._cache = CompileCache(function)  # type: ignore[no-untyped-call]
    dispatcher.compile = _own_settings()(dispatcher.compile)
    return cast(Function, dispatcher)


@contextmanager
def _own_settings() -> Iterator[None]:
    """This code counts bits and overflows as a machine does, so it cannot run as plain Python."""
    config: Any = numba.config
    with global_compiler_lock:
        usual = config.CACHE_DIR, config.DISABLE_JIT
        config.CACHE_DIR, config.DISABLE_JIT = str(cache_folder()), False
        try:
            yield
        finally:
            config.CACHE_DIR, config.DISABLE_JIT = usual


@contextmanager
def announced(name: str) -> Iterator[None]:
    """Say so if anything inside has to be compiled."""
    with event.install_listener("numba:compile", _Announcer(name)):
        yield


def records(kind: type[Item], count: int) -> Array[Item]:
    """Zeroed records, with the fields that a class declares."""
    return cast(Array[Item], np.zeros(count, _dtypes(kind)))


def record(kind: type[Item]) -> Item:
    return cast(Item, np.zeros(1, _dtypes(kind)).view(np.recarray)[0])


def _dtype(hint: Any) -> Any:
    match get_args(hint):
        case (array, int(length)):
            return np.dtype((_dtype(get_args(array)[0]), length))
        case (_, kind):
            return np.dtype(kind)
    if hint in (int, float, bool):
        return np.dtype(np.int64 if hint is int else hint)
    fields = get_type_hints(hint, include_extras=True)
    return np.dtype([(name, _dtype(each)) for name, each in fields.items()], align=True)


_dtypes: Callable[[Any], Any] = cache(_dtype)


class _Announcer(event.Listener):
    def __init__(self, name: str) -> None:
        self._name, self._said = name, False

    def on_start(self, event: object) -> None:
        if not self._said:
            self._said = True
            log.warning(
                "compiling %s, which takes up to a minute and is done only once", self._name
            )

    def on_end(self, event: object) -> None:
        pass
