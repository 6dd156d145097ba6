"""Compiling the searches when the server starts, so that they rarely keep a user waiting.

Other processes do it, and leave the code in the cache on disk. Compiling here would hold Python's
lock, and so slow every answer and put off Stop.
"""

import os
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib import import_module
from subprocess import DEVNULL, PIPE, Popen
from typing import Self

from cpsolver import limits
from cpsolver.errors import log
from cpsolver.runtime.clock import Clock

SIMULATION, ENDGAME, PLANS = "the simulation", "the endgame search", "the search of plans"
_COMPILERS = {  # the most wanted first; each is a module of `lookahead`, and its function
    SIMULATION: [
        "playout.rollout_runner:compile_rollouts",
        "inference.likelihood:compile_inference",
    ],
    ENDGAME: ["endgame.preparing:compile_search", "endgame.preparing:compile_deal_search"],
    PLANS: ["playout.two_turns:compile_two_turns"],
}
_POLL_SECONDS = 0.05


class Precompiler:
    """Compiles from when it is entered. If that fails, a search compiles what it needs itself."""

    def __init__(self) -> None:
        self._unhurried = ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1))  # spare a core
        self._urgent = ThreadPoolExecutor(len(_COMPILERS))
        self._jobs: dict[str, Future[None]] = {}
        self._processes: list[Popen[bytes]] = []
        self._lock, self._is_closed = threading.Lock(), False

    def __enter__(self) -> Self:
        self._jobs = {part: self._unhurried.submit(self._compile, part) for part in _COMPILERS}
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
        for process in self._processes:
            process.kill()
        self._unhurried.shutdown()
        self._urgent.shutdown()

    def wait_for(self, *parts: str) -> None:
        """Return once these are compiled. Meanwhile the search that waits can be stopped."""
        jobs = {part: self._hurried(part) for part in parts if part in self._jobs}
        for part, job in jobs.items():
            if not job.done():
                log.warning("compiling %s, which takes some seconds but is done once", part)
            while wait([job], _POLL_SECONDS).not_done:
                Clock().check()

    def wait_to_look_ahead(self, in_bag: int, *, simulates: bool) -> None:
        """With few tiles in the bag, looking ahead takes the endgame search too."""
        parts = [SIMULATION] if simulates else []
        if in_bag <= limits.PRE_ENDGAME_BAG:
            parts.append(ENDGAME)
        self.wait_for(*parts)

    def _hurried(self, part: str) -> Future[None]:
        """A part's job, which starts now if it was waiting for its turn."""
        with self._lock:
            if not self._is_closed and self._jobs[part].cancel():
                self._jobs[part] = self._urgent.submit(self._compile, part)
            return self._jobs[part]

    def _compile(self, part: str) -> None:
        command = [sys.executable, "-P", "-m", __name__, part]  # -P: not from the working folder
        with self._lock:
            if self._is_closed:
                return
            process = Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL)
            self._processes.append(process)
        with process:  # which closes its input afterwards
            process.wait()


def _compile_here(part: str) -> None:
    def end_with_the_server() -> None:
        os.read(sys.stdin.fileno(), 1)  # it returns when the pipe closes, however the server ends
        os._exit(1)

    threading.Thread(target=end_with_the_server, daemon=True).start()
    with suppress(AttributeError):  # Windows has no such call
        os.nice(10)
    for module, function in (each.split(":") for each in _COMPILERS[part]):
        getattr(import_module(f"cpsolver.lookahead.{module}"), function)()


if __name__ == "__main__":
    _compile_here(sys.argv[1])
