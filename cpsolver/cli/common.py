"""The options of every command, and the rules and files that they name."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, TypedDict, TypeVar

import click

import cpsolver
from cpsolver.cli.options import Callback, together
from cpsolver.cli.terminal import show, warn
from cpsolver.formats.files import StrPath
from cpsolver.formats.outputs import check_apart
from cpsolver.formats.replacing import FileKind, check_output
from cpsolver.formats.rulefile import chosen_rules, files_behind
from cpsolver.formats.wordlist import USUAL, usual_lists_in, word_files
from cpsolver.render.spreadsheet import Sheet

Result = TypeVar("Result")


class Sources(TypedDict):
    rules: cpsolver.Rules | None
    words: cpsolver.WordList
    encoding: str | None


@dataclass
class Common:
    rules_source: str | None
    words: cpsolver.WordList
    encoding: str | None
    json: bool
    sheet: Sheet | None = None  # under --csv

    @cached_property
    def rules(self) -> cpsolver.Rules | None:
        """None leaves them to a position or a game, and otherwise means English."""
        return chosen_rules(self.rules_source, self.encoding)

    @property
    def sources(self) -> Sources:
        """The arguments that most calls share."""
        return Sources(rules=self.rules, words=self.words, encoding=self.encoding)

    @property
    def is_for_people(self) -> bool:
        return not (self.json or self.sheet)

    def show(self, result: Result, text_of: Callable[[Result], str], number: int = 1) -> None:
        """As JSON, as rows, or for people, with a gap after any earlier ones."""
        if not self.sheet:
            show(cpsolver.to_json(result) if self.json else "\n" * (number > 1) + text_of(result))
        elif lines := self.sheet.lines(cpsolver.to_rows(result)):
            show(lines.removesuffix("\n"))
        elif status := getattr(result, "status", None):
            warn(f"an answer has no rows: its status is {status}")

    def check_outputs(
        self,
        named: Iterable[tuple[str | None, FileKind | None]],
        *inputs: str | None,
        unnamed: Iterable[StrPath] = (),
        plot: str | None = None,
    ) -> None:
        """Before any work: each output may be written, and is no file that the command reads.

        One with no kind is checked when it is read.
        """
        named = list(named)
        if files := [path for path in (*(path for path, _ in named), *unnamed, plot) if path]:
            rule_files = files_behind(self.rules_source, cpsolver.load_rules(self.rules))
            check_apart(files, [*inputs, *rule_files, *word_files(self.words)])
        for path, kind in named:
            if path and kind:
                check_output(path, kind)
        if plot:
            from cpsolver.render.plots import check_plot  # which loads the experiments

            check_plot(plot)


def common_options(command: Callback) -> Callback:
    """Add the options of every command, and pass them on as one `Common`."""

    @together(
        click.option("--rules", metavar="NAME|FILE", help="A rule set: see `cpsolver rules`."),
        click.option("--words", metavar="FILE", help=f"A word list; by default ${USUAL}."),
        click.option(
            "--ban", multiple=True, metavar="WORDS", help="Take out a word, some (A,B) or @FILE."
        ),
        click.option("--allow", multiple=True, metavar="WORDS", help="Add words, in the same way."),
        click.option("--encoding", metavar="NAME", help="If input is not Unicode or Windows-1252."),
        click.option("--json", is_flag=True, help="Print one JSON object for each answer."),
    )
    @wraps(command)
    def with_common(words: str | None, ban: tuple[str], allow: tuple[str], **rest: Any) -> Any:
        usual = usual_lists_in(os.environ) if words is None else None
        listed = cpsolver.WordList(words or None, ban, allow, usual or None)
        common = Common(rest.pop("rules"), listed, rest.pop("encoding"), rest.pop("json"))
        if rest.pop("csv", False):
            if common.json:
                raise click.UsageError("give --json or --csv, not both")
            common.sheet = Sheet()
        return command(common, **rest)

    return with_common
