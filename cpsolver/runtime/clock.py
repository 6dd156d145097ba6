"""A time limit, and stopping a search from another thread."""

import math
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import Any, TypeVar

from cpsolver.errors import InputError

Item = TypeVar("Item")

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class OutOfTime(Exception):
    """The time limit has passed. Whatever was under way is unfinished, and proves nothing."""


class Clock:
    def __init__(self, limit: float | None = None) -> None:
        if limit is not None and not limit >= 0:
            raise InputError("the time limit must be 0 seconds or more")
        self._started = time.monotonic()
        self._limit = math.inf if limit is None else min(limit, sys.float_info.max)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def left(self) -> float:
        return max(0.0, self._limit - self.elapsed)

    def check(self) -> None:
        if (stop := _stop.get()) and stop.is_set():
            raise KeyboardInterrupt
        if self.elapsed >= self._limit:
            raise OutOfTime

    def while_running(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a check before each."""
        for item in items:
            self.check()
            yield item

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent the deadline by the wall clock, the only one that a cluster shares."""
        return _until, (time.time() + self.left,)


@contextmanager
def stopped_by(stop: Event) -> Iterator[None]:
    """Ctrl-C for one thread: once the event is set, its next look at any clock is interrupted."""
    token = _stop.set(stop)
    try:
        yield
    finally:
        _stop.reset(token)


def _until(deadline: float) -> Clock:
    return Clock(max(0.0, deadline - time.time()))
