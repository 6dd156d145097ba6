"""Ctrl-C, closed pipes, full disks and dead workers, in real processes."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
import pytest

from cpsolver.cli.main import run
from tests.clocks import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /dev/full")

CGP = "15/" * 14 + "15 RETAINS/ 0/0 0\n"


@contextmanager
def started(*arguments, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    command = [sys.executable, "-m", "cpsolver", *arguments]
    # A shell's background job ignores Ctrl-C, and so would its children.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"text": True, "start_new_session": True, "preexec_fn": heeding}
    with subprocess.Popen(command, **options, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_stream_is_answered_as_it_arrives_until_the_pipe_closes(folder):
    with started("solve", "-", "--json") as process:
        print(CGP, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["status"] == "optimal"
        process.stdout.close()
        print(CGP, file=process.stdin, flush=True)
        assert (process.wait(60), process.stderr.read()) == (141, "")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_no_worker(folder, name):
    with started(
        "compare", "length", "tiles", "--jobs", "2", "--save", "games", "--json"
    ) as process:
        assert eventually(Path("games/game-004.gcg").exists)
        workers = psutil.Process(process.pid).children(recursive=True)
        # A terminal sends Ctrl-C to the workers too.
        (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
        try:
            out, err = process.communicate(timeout=60)  # the workers hold these pipes open
        finally:
            eventually(lambda: not any(map(is_alive, workers)))
            alive = list(filter(is_alive, workers))
            for each in alive:
                each.kill()
    assert len(workers) >= 2
    assert alive == []
    if name != "SIGKILL":
        assert (process.returncode, err) == (130, "cpsolver: interrupted\n")
        assert 2 <= json.loads(out)["games"] < 200


def test_a_dead_worker_is_a_clear_ending(folder):
    (folder / "fatal.py").write_text(
        "import os, cpsolver\n@cpsolver.term\ndef fatal(play):\n    os._exit(9)\n"
    )
    with started("compare", "fatal", "score", "--models", "fatal.py", "--jobs", "2") as process:
        _, err = process.communicate(timeout=60)
    assert process.returncode == 3
    assert "a worker process died" in err
    assert "Traceback" not in err


def test_a_full_disk(folder):
    with Path("/dev/full").open("w") as full, started("rules", stdout=full) as process:
        assert process.wait(60) == 2
        assert (
            process.stderr.read() == "cpsolver: error: standard output: No space left on device\n"
        )


@pytest.mark.parametrize("arguments", [["rules"], ["score", "--play", "8H CAT", "--svg", "-"]])
def test_a_closed_pipe_as_windows_reports_it(arguments, monkeypatch, capsys):
    class Closed(io.RawIOBase):
        def writable(self):
            return True

        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(Closed(), write_through=True))
    assert (run(arguments), capsys.readouterr().err) == (141, "")


def test_another_fault_of_the_system_is_not_blamed_on_the_output(cli, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr("cpsolver.load_rules", fail)
    assert cli("rules").err == "cpsolver: error: Too many open files\n"


def test_a_failed_write_leaves_the_earlier_file_whole(cli, folder):
    resource = pytest.importorskip("resource")
    (picture := folder / "play.svg").write_text("earlier")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        ran = cli("score", "--play", "8H CAT", "--svg", picture)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (ran.status, picture.read_text()) == (2, "earlier")
    assert {path.name for path in folder.iterdir()} == {"data", "play.svg"}
