import gc
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from cpsolver.cli.main import run
from cpsolver.formats import debian_lists

ROOT = Path(__file__).parent.parent

# HYPOTHESIS_PROFILE=fuzz turns the tests of damaged input into a long run on new input.
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.register_profile("fuzz", max_examples=20_000, deadline=None, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the workers, which share the cores
os.environ.pop("CPSOLVER_WORDS", None)  # the answers here are for the bundled list
gc.set_threshold(100_000)  # the oracle makes millions of small objects, and few cycles


COMPILING = (
    "from cpsolver.lookahead.endgame.preparing import *; compile_search(); compile_deal_search()",
    "from cpsolver.lookahead.playout.two_turns import compile_two_turns; compile_two_turns()\n"
    "from cpsolver.lookahead.playout.driver import compile_games; compile_games()",
    "from cpsolver.experiments.selfplay import *; compile_rollouts(); compile_inference()",
)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Before the whole suite, compile side by side, or each worker would do it all again."""
    config = session.config
    if config.args_source != config.ArgsSource.ARGS and not hasattr(config, "workerinput"):
        for process in [subprocess.Popen([sys.executable, "-c", code]) for code in COMPILING]:
            process.wait()


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def installed_lists(tmp_path, monkeypatch):
    """The folder that stands for /usr/share/dict. It has no list, until a test puts one there."""
    monkeypatch.setattr(debian_lists, "FOLDER", tmp_path / "dict")
    return debian_lists.FOLDER


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, but for the examples."""
    shutil.copytree(ROOT / "data/examples", tmp_path / "data/examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, capsys):
    def call(*arguments):
        return Ran(run(list(map(str, arguments))), *capsys.readouterr())

    return call
