"""Whole commands, each in a process of its own, with its peak memory."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cpsolver
from tests.benchmark.solving import positions
from tests.conftest import ROOT

# A child's peak memory starts from its parent's, so a small process stands in between.
_MEASURED = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


def python(*arguments):
    """Seconds and megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-S", "-c", _MEASURED, *map(str, arguments)]
    megabytes = int(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    return time.perf_counter() - started, megabytes


def cost(*arguments):
    return "{:.1f} s, {} MB".format(*python("-m", "cpsolver", *arguments))


@contextmanager
def files(*texts):
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.gcg") for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        yield paths


def cold_start():
    solve = "-m", "cpsolver", "solve", "--cgp", cpsolver.write_cgp(positions()[8])
    imports = "-c", "import networkx, ortools.sat.python.cp_model"
    runs = [(python(*solve), python(*imports)) for _ in range(7)]
    ours, floor = (median(run[side][0] for run in runs) for side in (0, 1))
    yield f"{ours:.2f} s, {ours / floor:.2f} times importing the two libraries, {runs[0][0][1]} MB"


def words():
    commands = ("words", "heat"), ("words", "--pattern", "Q??Z"), ("solve", "--rack", "CAT")
    runs = [[python("-m", "cpsolver", *command) for command in commands] for _ in range(7)]
    *own, solve = (median(run[side][0] for run in runs) for side in range(3))
    for name, seconds, (_, megabytes) in zip(("a word", "a pattern"), own, runs[0], strict=False):
        yield f"{name}: {seconds:.2f} s, {seconds / solve:.2f} times `solve`, {megabytes} MB"


def stream():
    lines = "".join(f"{cpsolver.write_cgp(position)}\n" for position in positions())
    with files(lines, lines * 10) as (short, long):
        yield f"1,000 positions: {cost('solve', short, '--json')}"
        one, two = (python("-m", "cpsolver", "solve", long, "--json", "--jobs", n) for n in (1, 2))
        yield "10,000 positions: {:.1f} s, {} MB".format(*one)
        yield f"with two jobs: {one[0] / two[0]:.2f} times as fast"


def many_words():
    endings = ["", "S", "A", "E", "I", "O", "ER", "AN", "IT", "US", "EL", "OD"]
    words = {word + end for word in cpsolver.load_words() for end in endings}
    words = sorted(word for word in words if len(word) <= 15)[:2_700_000]
    lines = [f"{cpsolver.write_cgp(position)}\n" for position in positions()]
    with files("\n".join(words), lines[8], "".join(lines)) as (path, one, many):
        yield f"{len(words):,} words, one position: {cost('solve', one, '--words', path)}"
        yield f"and 1,000 positions: {cost('solve', many, '--words', path, '--json')}"


def plain():
    full = ["A" * 1000] * 1000
    with files("\n".join([*full[1:], "A" * 993]), "\n".join(full)) as grids:
        yield f"a full grid of 1,000x1,000: {cost('score', '--plain', *grids)}"


def check():
    game = (ROOT / "data/examples/game.gcg").read_text()
    for number in (250, 2500):
        with files(*[game] * number) as paths:
            yield f"{number:,} games: {cost('check', paths[0].parent)}"
