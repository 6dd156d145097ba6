"""The options of every command, and the rules and files that they name."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, TypedDict

import click

import cpsolver
from cpsolver.cli.options import Callback, together
from cpsolver.formats.files import StrPath
from cpsolver.formats.outputs import check_apart, check_writable
from cpsolver.formats.rulefile import DEFAULT, files_behind


class Sources(TypedDict):
    rules: cpsolver.Rules
    words: str | None
    encoding: str | None


@dataclass
class Common:
    rules_source: str
    words: str | None
    encoding: str | None
    json: bool
    leaves: str | None = None

    @cached_property
    def rules(self) -> cpsolver.Rules:
        return cpsolver.load_rules(self.rules_source, leaves=self.leaves, encoding=self.encoding)

    @property
    def sources(self) -> Sources:
        """The arguments that most calls share."""
        return Sources(rules=self.rules, words=self.words, encoding=self.encoding)

    def check_outputs(self, outputs: Iterable[StrPath | None], *inputs: str | None) -> None:
        """Before any work: each output can be written, and is no file that the command reads."""
        files = [path for path in outputs if path]
        if files:
            shared = *files_behind(self.rules_source, self.rules), self.words, self.leaves
            check_apart(files, [*inputs, *shared])
        for path in files:
            check_writable(path)


def common_options(command: Callback) -> Callback:
    """Add the options of every command, and pass them on as one `Common`."""

    @together(
        click.option(
            "--rules",
            default=DEFAULT,
            metavar="NAME|FILE",
            help="A rule set: see `cpsolver rules`.",
        ),
        click.option("--words", metavar="FILE", help="A word list, plain or .gz."),
        click.option("--encoding", metavar="NAME", help="If input is not Unicode or Windows-1252."),
        click.option("--json", is_flag=True, help="Print one JSON object for each answer."),
    )
    @wraps(command)
    def with_common(
        rules: str, words: str | None, encoding: str | None, json: bool, **rest: Any
    ) -> Any:
        return command(
            Common(rules, words or None, encoding, json, rest.pop("leaves", None)), **rest
        )

    return with_common
