"""Keeping compiled code on disk. Whatever is wrong with the cache costs only a compilation."""

# mypy: allow-untyped-calls

import os
import pickle
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core import caching, serialize
from platformdirs import user_cache_path

from cpsolver.errors import log


def cache_folder() -> Path:
    # Only Windows has an author's folder. Called cpsolver, it would be the one that holds games.
    usual = user_cache_path("cpsolver", appauthor="cpsolver-cache")
    return Path(os.environ.get("NUMBA_CACHE_DIR") or usual) / _sources_digest()


@cache
def _sources_digest() -> str:
    """numba overlooks a change to a callee in another file."""
    package = Path(__file__).parent
    files = [*sorted(package.rglob("*.py")), package.parent / "limits.py"]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


class _WithChecksum(caching.CompileResultCacheImpl):
    """Damaged machine code would load, and then crash or give wrong answers."""

    def reduce(self, result: Any) -> tuple[bytes, bytes]:
        data = serialize.dumps(super().reduce(result))
        return sha256(data).digest(), data

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        checksum, data = stored
        is_whole = sha256(data).digest() == checksum
        return super().rebuild(context, pickle.loads(data)) if is_whole else None


class CompileCache(caching.FunctionCache):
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
        """Where numba falls back on a folder of its own, the folder's name has no digest."""
        return super()._index_key(signature, codegen), _sources_digest()


@cache
def _warn_once(cause: str) -> None:
    log.warning("the next run will compile again: %s cannot be written: %s", cache_folder(), cause)
