"""Each question runs on a thread of its own, and sends lines of JSON until it ends.

A line has a `warning`, the cause of a `delay`, its `progress`, the `answer` or an `error`.
Leaving stops the search.
"""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from cpsolver import limits
from cpsolver.errors import Error, InputError, warnings_to
from cpsolver.runtime.clock import Clock, watched_by
from .request import Json, page_text

# Is given a function, and calls it if a report is due.
Reporter = Callable[[Callable[[], Json]], None]
Work = Callable[[Reporter], Json]

_POLL_SECONDS = 0.2  # between reports
_NOTHING_YET = "it was stopped before it had anything to show"


class FieldError(InputError):
    """An error that the page shows beside one of its fields."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


class SearchRunner:
    """The searches that are running, within their limits. Only the server's own thread calls it."""

    def __init__(self) -> None:
        self.running: set[_SearchThread] = set()
        self._is_closed = False
        self._all_long = threading.Event()

    async def lines(self, ticket: str, work: Work) -> AsyncIterator[str]:
        """The page can `stop` the search by its ticket, and still be sent the answer so far."""
        if len(self.running) >= limits.SEARCHES:
            yield _line({"error": f"{limits.SEARCHES} searches are running, which is the limit"})
            return
        self.running.add(search := _SearchThread(ticket, work, self._all_long, self._ended))
        self._recount()
        try:
            while not self._is_closed:
                message = self._fault_of(search) or await search.next_message()
                yield _line(message)  # even an empty one finds out whether the page has gone
                if "answer" in message or "error" in message:
                    return
        finally:
            search.stop.set()

    def stop(self, ticket: str) -> None:
        for search in self.running:
            if search.ticket == ticket:
                search.stop.set()

    def close(self) -> None:
        self._is_closed = True

    def _ended(self, search: "_SearchThread") -> None:
        self.running.discard(search)
        self._recount()

    def _recount(self) -> None:
        is_so = all(search.is_long for search in self.running)
        (self._all_long.set if is_so else self._all_long.clear)()

    def _fault_of(self, search: "_SearchThread") -> Json:
        """End a search that has run too long, is one long one too many, or cannot hear its stop."""
        if search.is_compiling and search.stop.is_set():
            return {"error": _NOTHING_YET}
        if search.clock.elapsed > limits.SEARCH_SECONDS and not search.stop.is_set():
            search.stop.set()
            return {"warning": f"the page stops a search after {limits.SEARCH_SECONDS} seconds"}
        if search.clock.elapsed > limits.LONG_SECONDS and not search.is_long:
            others = sum(each.is_long and not each.stop.is_set() for each in self.running)
            if others >= limits.LONG_SEARCHES:
                return {"error": f"{others} long searches are running, the limit: stop one"}
            search.is_long = True
            self._recount()
        return {}


class _SearchThread:
    """One question on a thread of its own, with the queue of its messages to the page."""

    def __init__(
        self,
        ticket: str,
        work: Work,
        all_long: threading.Event,
        ended: Callable[["_SearchThread"], None],
    ) -> None:
        self.ticket, self.stop, self.clock, self.is_long = ticket, threading.Event(), Clock(), False
        self._loop, self._messages = asyncio.get_running_loop(), asyncio.Queue[Json]()
        self._all_long, self._reported = all_long, time.monotonic()
        self.is_compiling = False  # from when it says so, until it next looks at the clock
        threading.Thread(target=self._run, args=(work, ended), name="search", daemon=True).start()

    async def next_message(self) -> Json:
        with suppress(TimeoutError):
            return await asyncio.wait_for(self._messages.get(), _POLL_SECONDS)
        return {}

    def _run(self, work: Work, ended: Callable[["_SearchThread"], None]) -> None:
        try:
            with watched_by(self._watch), warnings_to(self._warn):
                last: Json = {"answer": work(self._report)}
        except KeyboardInterrupt:
            last = {"error": _NOTHING_YET}
        except Exception as error:
            last = {"error": page_text(error), "field": getattr(error, "field", None)}
        self._soon(ended, self)
        self._soon(self._messages.put_nowait, last)

    def _watch(self) -> None:
        """Threads share one interpreter, so a long search gives way while a short one runs."""
        self.is_compiling = False
        if self.is_long:
            self._all_long.wait(_POLL_SECONDS)
        if self.stop.is_set():
            raise KeyboardInterrupt  # which every call answers with its result so far

    def _warn(self, warning: str | Error) -> None:
        kind = "delay" if str(warning).startswith("compiling") else "warning"
        self.is_compiling |= kind == "delay"
        self._soon(self._messages.put_nowait, {kind: page_text(warning)})

    def _report(self, progress: Callable[[], Json]) -> None:
        if time.monotonic() - self._reported >= _POLL_SECONDS:
            self._soon(self._messages.put_nowait, {"progress": progress()})
            self._reported = time.monotonic()

    def _soon(self, call: Callable[..., None], argument: object) -> None:
        with suppress(RuntimeError):  # the server has ended
            self._loop.call_soon_threadsafe(call, argument)


def _line(message: Json) -> str:
    return json.dumps(message) + "\n"
