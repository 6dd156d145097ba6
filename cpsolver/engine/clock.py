"""A time limit."""

import math
import time

from cpsolver.errors import InputError


class OutOfTime(Exception):
    """The time limit has passed. Whatever was under way is unfinished, and proves nothing."""


class Clock:
    def __init__(self, limit: float | None = None) -> None:
        if limit is not None and not limit >= 0:
            raise InputError("the time limit must be 0 seconds or more")
        self._started = time.monotonic()
        self._limit = math.inf if limit is None else limit

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    @property
    def left(self) -> float:
        return max(0.0, self._limit - self.elapsed)

    def check(self) -> None:
        if self.elapsed >= self._limit:
            raise OutOfTime
