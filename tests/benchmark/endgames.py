"""Endgames from self-play, each at the first turn with the bag empty."""

import os
from functools import cache
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import cpsolver
from cpsolver.experiments.selfplay import played_out
from cpsolver.questions.question import Question
from tests.benchmark.commands import cost, files
from tests.conftest import ROOT

LIMIT = 5


@cache
def positions(number=60):
    rules, words, player = cpsolver.load_rules(), cpsolver.load_words(), Question(["score + leave"])
    games = (played_out(rules, words, [player] * 2, f"endgame {seed}") for seed in range(number))
    return [next(t.position for t in game.turns if not t.position.bag_size) for game in games]


def endgames():
    found = [cpsolver.endgame(position, time_limit=LIMIT) for position in positions()]
    proven = [each for each in found if each.status == "optimal"]
    middle = median(each.seconds for each in found)
    yield f"{len(proven)} of {len(found)} proven in {LIMIT} s; median {middle * 1e3:.0f} ms"
    slow = [each.position for each in proven if each.seconds > 1]
    one, two = (sum(cpsolver.endgame(p, jobs=jobs).seconds for p in slow) for jobs in (1, 2))
    yield f"the {len(slow)} that take over a second: {one / two:.1f} times as fast on two threads"
    hard = next(each.position for each in found if each.status != "optimal")
    with files(cpsolver.write_cgp(hard)) as [path]:
        yield f"one that is stopped after 60 s: {cost('endgame', path, '--time-limit', 60)}"


def compiling():
    with TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
        for run in ("first", "later"):
            yield f"a {run} run: {cost('endgame', ROOT / 'data/examples/endgame.cgp')}"
