"""The examples in the docs and in --help run, and print what they say.

A block that opens with a comment naming a file becomes that file. Blocks marked `sh` are too long
to run here, so they are only parsed.
"""

import doctest
import re
import shlex
import shutil

import pytest

import cpsolver
from cpsolver import limits
from cpsolver.cli.commands import commands
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page, cli, folder):
    shutil.copytree(ROOT / "docs/records", folder / "docs/records")
    shutil.copytree(ROOT / "data/words", folder / "data/words")
    text, names = page.read_text(encoding="utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
        if file := re.match(r"# (\S+\.\w+)\n", block):
            (folder / file[1]).write_text(block, encoding="utf-8")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, page.name, 0)
            report = []
            doctest.DocTestRunner(optionflags=FLAGS).run(test, out=report.append, clear_globs=False)
            names = test.globs
            assert not report, "".join(report)
        elif language == "console":
            for command, shown in re.findall(r"^\$ cpsolver (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                ran = cli(*shlex.split(command))
                assert ran.status == 0 or ran.err.strip() in shown, ran.err
                printed = ran.out + re.sub(r".*: compiling .*\n", "", ran.err)  # only a first time
                assert doctest.OutputChecker().check_output(shown or "...", printed, FLAGS), ran.out
        elif language == "sh":
            for name, rest in re.findall(r"cpsolver ([a-z-]+) (.*)", block):
                commands.get_command(None, name).make_context(name, shlex.split(rest))
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize("name", ["", *commands.list_commands(None)])
def test_the_examples_in_help(name, cli):
    for command in re.findall(r"^ +cpsolver (.*)", cli(*name.split(), "--help").out, re.M):
        assert cli(*shlex.split(command)).status == 0, command


def test_every_public_name_is_documented():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in cpsolver.__all__ if not re.search(rf"`{name}\b", page)] == []
    assert all(getattr(cpsolver, name).__doc__ for name in cpsolver.__all__)


def test_every_limit_is_documented():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    stated = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert [name for name, value in stated.items() if f"{value:,}" not in page] == []
