"""Compiling with numba, the cache of compiled code on disk, and the records that it works on."""

# mypy: allow-untyped-calls
import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba.core import caching, event, serialize
from numba.core.compiler_lock import global_compiler_lock
from platformdirs import user_cache_path

from cpsolver.errors import log
from .pipeline import EntryPointCompiler, as_subroutine

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")

Byte = Annotated[int, np.uint8]
Short = Annotated[int, np.int32]

# The code allocates nothing, so reference counting (`_nrt`), which slows every call, is off.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
    "no_rewrites": True,
    "error_model": "numpy",
}


class Array(Protocol[Item]):
    """A NumPy array's type in compiled code. A record's field gives its length by `Annotated`."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...
    def __len__(self) -> int: ...


def compiled(function: Function) -> Function:
    """Compile a function that only other compiled code calls. Python can call it as it stands."""
    return as_subroutine(function, _OPTIONS)


def inlined(function: Function) -> Function:
    """Compile a function into its callers. This saves passing many arrays in a hot loop."""
    return as_subroutine(function, _OPTIONS | {"forceinline": True})


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk with all that it calls."""
    with _own_settings():
        dispatcher: Any = numba.njit(pipeline_class=EntryPointCompiler, **_OPTIONS)(function)
        with suppress(RuntimeError):  # with nowhere to write, each run compiles
            dispatcher._cache = CompileCache(function)
    dispatcher.compile = _own_settings()(dispatcher.compile)
    return cast(Function, dispatcher)


@contextmanager
def _own_settings() -> Iterator[None]:
    """Use our cache, and always compile: this code relies on machine integers that overflow."""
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
    """Warn the user if anything inside has to be compiled, since that is slow."""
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
    """Logs one warning when numba starts to compile."""

    def __init__(self, name: str) -> None:
        self._name, self._said = name, False

    def on_start(self, event: object) -> None:
        if not self._said:
            self._said = True
            log.warning("compiling %s, which takes some seconds but is done once", self._name)

    def on_end(self, event: object) -> None:
        pass


def cache_folder() -> Path:
    # On Windows, an `appauthor` of "cpsolver" would put the cache in the folder of kept games.
    usual = user_cache_path("cpsolver", appauthor="cpsolver-cache")
    return Path(os.environ.get("NUMBA_CACHE_DIR") or usual) / _sources_digest()


@cache
def _sources_digest() -> str:
    """A hash of the sources, since numba overlooks a change to a function in another file."""
    package = Path(__file__).parent
    constants = [package.parent / name for name in ("limits.py", "game/leave_values.py")]
    files = [*sorted(package.rglob("*.py")), *constants]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


class _WithChecksum(caching.CompileResultCacheImpl):
    """Stores compiled code with a checksum. Damaged code would load, and then crash or be wrong."""

    def reduce(self, result: Any) -> tuple[bytes, bytes]:
        data = serialize.dumps(super().reduce(result))
        return sha256(data).digest(), data

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        checksum, data = stored
        is_whole = sha256(data).digest() == checksum
        return super().rebuild(context, pickle.loads(data)) if is_whole else None


class CompileCache(caching.FunctionCache):
    """numba's cache on disk, changed so that any fault in it costs only a new compilation."""

    _impl_class = _WithChecksum

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            super().save_overload(signature, result)
        except Exception as error:  # a full disk, or a damaged index that cannot be replaced
            _warn_once(getattr(error, "strerror", None) or "it is damaged")

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Add our digest to the key, in case numba uses a folder of its own that lacks it."""
        return super()._index_key(signature, codegen), _sources_digest()


@cache
def _warn_once(cause: str) -> None:
    log.warning("the next run will compile again: %s cannot be written: %s", cache_folder(), cause)
