"""Collecting the results of a long run, which Ctrl-C may cut short."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from cpsolver.errors import Interrupted

Result = TypeVar("Result")

Progress = Callable[[int, int], None]  # told how many are done, and of how many


def collect(
    steps: Generator[int, None, None],
    total: int,
    so_far: Callable[[], Result],
    progress: Progress | None,
    least: int = 1,
) -> Result:
    """Run the steps, each of which says how many are done, and sum them up.

    Ctrl-C raises `Interrupted` with the result so far, once there are `least` to sum up.
    """
    done = 0
    try:
        with closing(steps):
            for done in steps:
                if progress:
                    progress(done, total)
    except KeyboardInterrupt:
        # Never pass on one step's own `Interrupted`, whose result is of another kind.
        raise (Interrupted(so_far()) if done >= least else KeyboardInterrupt()) from None
    return so_far()
