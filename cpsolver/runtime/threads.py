"""Threads for compiled code, while the main one watches the clock and Ctrl-C."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Protocol, TypeVar

from .clock import Clock
from .interrupts import ctrl_c_put_off

Report = Callable[[], None]  # shows the answer so far

_POLL_SECONDS = 0.1  # between reports of progress


class Halted(Exception):
    """Raised in a worker that was told to stop."""


class Haltable(Protocol):
    """A worker that another thread can tell to stop."""

    def halt(self) -> None: ...


Worker = TypeVar("Worker", bound=Haltable)


def run_threads(
    work: Callable[[Worker], None],
    workers: Sequence[Worker],
    clock: Clock,
    report: Report,
    race: bool,
) -> None:
    """Run the work on each worker until all have finished or, in a `race`, until one has."""
    clock.check()
    threads = ThreadPoolExecutor(len(workers))
    try:
        running = [threads.submit(work, worker) for worker in workers]
        while True:
            until = FIRST_COMPLETED if race else FIRST_EXCEPTION
            done, left = wait(running, min(_POLL_SECONDS, clock.left), until)
            for each in done:
                each.result()
            if not left or (race and done):
                return
            clock.check()
            report()
    finally:
        with ctrl_c_put_off():
            for worker in workers:
                worker.halt()
            threads.shutdown()
