"""The promises of the layout that import-linter cannot hold."""

import inspect
import re
import subprocess
import sys

import pytest

import cpsolver
from cpsolver.cli.commands import commands
from tests.conftest import ROOT

PACKAGE = ROOT / "cpsolver"
FOLDERS = {
    str(path.parent.relative_to(PACKAGE).as_posix()) for path in PACKAGE.glob("*/**/__init__.py")
}

READING = [cpsolver.position, cpsolver.load_positions]
CALLS = {
    "serve": [cpsolver.serve],
    "solve": [cpsolver.solve, cpsolver.solve_each, *READING],
    "plan": [cpsolver.plan, *READING],
    "compose": [cpsolver.compose, *READING],
    "recount": [cpsolver.recount, *READING],
    "read": [cpsolver.read],
    "endgame": [cpsolver.endgame, *READING],
    "infer": [cpsolver.infer, *READING],
    "score": [cpsolver.score, cpsolver.plain_play, *READING],
    "check": [cpsolver.check_each],
    "simulate": [cpsolver.simulate, *READING],
    "fit-wins": [cpsolver.fit_wins],
    "review": [cpsolver.review],
    "compare": [cpsolver.compare],
    "tune": [cpsolver.tune],
    "fit-leaves": [cpsolver.fit_leaves],
    "record": [cpsolver.record],
    "contest": [cpsolver.contest],
    "words": [cpsolver.look_up, cpsolver.find_words],
}
OUTPUTS = {"json", "csv", "svg", "html", "gcg", "plot", "output"}  # calls of their own make these
RENAMED = {
    "maximize": "objectives",
    "minimize": "objectives",
    "everything": "top",
    "plain": "values",
}


@pytest.mark.parametrize("name", CALLS)
def test_every_option_is_an_argument_of_a_public_call(name):
    taken = {
        each
        for call in [*CALLS[name], cpsolver.WordList, cpsolver.load_rules]
        for each in inspect.signature(call).parameters
    }
    options = [p.name for p in commands.get_command(None, name).params if p.opts[0][0] == "-"]
    assert {RENAMED.get(option, option) for option in options} - OUTPUTS - taken == set()


def test_the_table_of_folders_and_the_tests_have_every_folder():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `cpsolver/([\w/]+)` ", page, re.M)) == FOLDERS
    assert [name for name in FOLDERS if not (ROOT / "tests" / name).is_dir()] == []


def test_the_built_in_terms_use_only_the_public_api():
    text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "models").glob("*.py"))
    assert set(re.findall(r"^(?:from|import) (cpsolver\S*)", text, re.M)) == {"cpsolver"}


def test_an_expression_or_a_term_does_not_load_the_solver():
    code = (
        "import sys; from cpsolver import Slots, maximize, term, terms\n"
        "maximize('score'); terms(term(lambda play: 1)); print('ortools' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
