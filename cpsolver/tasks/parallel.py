"""Sharing independent tasks among processes, or a Dask cluster, through joblib."""

import signal
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from itertools import islice
from typing import TypeVar

from cpsolver import limits
from cpsolver.engine.signals import ctrl_c_handled_by
from cpsolver.errors import InputError, InternalError

Task = TypeVar("Task")
Result = TypeVar("Result")

Progress = Callable[[int, int], None]  # told how many are done, and of how many


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int = 1, cluster: str | None = None
) -> "closing[Generator[Result, None, None]]":
    """A context that gives each task's result in turn. Leaving it stops the workers."""
    if not 1 <= jobs <= limits.JOBS:
        raise InputError(f"the number of jobs must be from 1 to {limits.JOBS}")
    if cluster:
        return closing(_on_cluster(work, iter(tasks), cluster))
    if jobs == 1:
        return closing(work(task) for task in tasks)
    return closing(_in_processes(work, tasks, jobs))


def _in_processes(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    from joblib import Parallel, delayed

    # joblib replaces a worker whose caches have grown, which loses nothing.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    try:
        with ctrl_c_handled_by(signal.SIG_IGN):  # workers inherit this, and leave it to us
            started = Parallel(jobs, return_as="generator")(delayed(int)() for _ in range(jobs))
        list(started)
        results = Parallel(jobs, return_as="generator")(delayed(work)(task) for task in tasks)
        try:
            for result in results:  # noqa: UP028 - closing it needs the guard below
                yield result
        finally:
            with warnings.catch_warnings(action="ignore"):  # that unfinished tasks were cancelled
                results.close()
    except BrokenExecutor:
        raise InternalError("a worker process died, perhaps for lack of memory") from None


def _on_cluster(
    work: Callable[[Task], Result], tasks: Iterator[Task], address: str
) -> Generator[Result, None, None]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            "a cluster needs Dask: install cpsolver with the extra [cluster]"
        ) from None
    from joblib import Parallel, delayed, parallel_config

    try:
        client = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"the cluster at {address} cannot be reached: {error}") from None
    with client:
        # joblib's Dask back end returns only whole lists, so short rounds keep results coming.
        while some := list(islice(tasks, 4 * max(1, sum(client.nthreads().values())))):  # type: ignore[no-untyped-call]
            try:
                with parallel_config(backend="dask"):
                    results = Parallel(-1)(delayed(work)(task) for task in some)
            except KilledWorker:
                raise InternalError("a worker in the cluster died") from None
            yield from results
