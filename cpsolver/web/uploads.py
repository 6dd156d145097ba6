"""What the page sends is read as a file is, by the same calls, and goes by its own name."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from tempfile import TemporaryDirectory

from cpsolver.errors import Error, log, warnings_only_to

_PACKED = (".gz", ".zip")


def packing_of(name: str) -> str:
    """All that a reader takes from a file's name."""
    return next((suffix for suffix in _PACKED if name.lower().endswith(suffix)), "")


@contextmanager
def as_a_file(data: bytes, name: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        (file := Path(folder, f"upload{packing_of(name)}")).write_bytes(data)
        with known_as(file, name):
            yield file


@contextmanager
def known_as(file: Path, name: str) -> Iterator[None]:
    """In errors and warnings."""
    outside = copy_context()

    def pass_on(warning: str) -> None:
        outside.run(log.warning, "%s", warning.replace(str(file), name))

    try:
        with warnings_only_to(pass_on):
            yield
    except Error as error:
        error.source = name if error.source == str(file) else error.source
        raise
