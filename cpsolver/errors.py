"""What can go wrong, and where in the input it did."""

import errno
import logging
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from typing import Generic, NamedTuple, TypeVar

Result = TypeVar("Result")

log = logging.getLogger("cpsolver")  # for warnings


class Origin(NamedTuple):
    """Where some input was read, for messages about it."""

    source: str | None = None
    line: int | None = None


NOWHERE = Origin()


class Error(Exception):
    """The base of cpsolver's own errors."""

    source: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return f"{place(self.source, self.line)}{self.args[0]}"


class InputError(Error, ValueError):
    """The input or the call cannot be used."""


class IllegalPlay(Error, ValueError):
    """The play was understood, and the rules forbid it."""


class InternalError(Error):
    """cpsolver failed: the solver and the referee disagree, or a worker died."""


class Interrupted(KeyboardInterrupt, Generic[Result]):
    """Ctrl-C, with the best result reached before it."""

    def __init__(self, so_far: Result) -> None:
        super().__init__(so_far)
        self.so_far = so_far


@contextmanager
def even_if_interrupted(work: Callable[[], Result]) -> Iterator[Result]:
    """Give the work's result, or after Ctrl-C its result so far and then pass Ctrl-C on."""
    try:
        result = work()
    except Interrupted as interruption:
        yield interruption.so_far
        raise
    yield result


@contextmanager
def warnings_to(listener: Callable[[str], None]) -> Iterator[None]:
    log.addHandler(handler := _Listening(listener))
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def warnings_only_to(listener: Callable[[str], None]) -> Iterator[None]:
    """This thread's warnings go nowhere else, and those of other threads are left alone."""
    token = _sole_listener.set(listener)
    try:
        yield
    finally:
        _sole_listener.reset(token)


def _is_for_all(record: logging.LogRecord) -> bool:
    if listener := _sole_listener.get():
        listener(record.getMessage())
    return listener is None


_sole_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
log.addFilter(_is_for_all)


class _Listening(logging.Handler):
    def __init__(self, listener: Callable[[str], None]) -> None:
        super().__init__()
        self._listener = listener

    def emit(self, record: logging.LogRecord) -> None:
        self._listener(record.getMessage())


def place(source: str | None, line: int | None) -> str:
    """How a message about some input begins."""
    parts = [part for part in (source, line and f"line {line}") if part]
    return f"{', '.join(parts)}: " if parts else ""


@contextmanager
def located(source: object = None, line: int | None = None) -> Iterator[None]:
    """Give errors raised inside a source and a line, unless they already name their source."""
    try:
        yield
    except Error as error:
        if error.source is None:
            error.source = None if source is None else str(source)
            error.line = error.line or line
        raise


@contextmanager
def writing_standard_output() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is a closed pipe on Windows
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        error.filename = "standard output"
        raise


def with_flags(message: str) -> str:
    """Messages name arguments as Python does. On the command line, `any_rack=` is --any-rack."""
    message = re.sub(r"`(\w+)=(?:True)?`", lambda m: f"--{m[1].replace('_', '-')}", message)
    return re.sub(r"`(\w+)\(\)`", lambda m: f"`cpsolver {m[1].replace('_', '-')}`", message)


def quoted(text: str, most: int = 40) -> str:
    """A user's text for a message: in quotes, and cut short if it is long."""
    return repr(text if len(text) <= most else text[:most] + "...")


def guess(word: str, known: Collection[str]) -> str:
    """The end of a message that offers the closest known name, or nothing if none is close."""
    close = get_close_matches(word.lower(), list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def suggestion(word: str, known: Collection[str]) -> str:
    """How a message about an unknown name ends."""
    return guess(word, known) or f"; there are {', '.join(known)}"
