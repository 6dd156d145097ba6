"""What the commands that fit values share: their output, and what Ctrl-C leaves."""

import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

import cpsolver
from cpsolver.cli.common import Common
from cpsolver.cli.terminal import progress_bar
from cpsolver.formats.outputs import files_like
from cpsolver.formats.replacing import FileKind, check_output
from cpsolver.formats.rulefile import DEFAULT
from cpsolver.formats.wordlist import source_of
from cpsolver.render.columns import counted, printable

Values = TypeVar("Values")

output_option = click.option(
    "-o", "--output", required=True, metavar="FILE", help="Where to write the values."
)


@dataclass
class Fitting:
    common: Common
    games: int
    seed: int
    output: str
    played: int = 0

    def check_outputs(self, kind: FileKind, *inputs: str | None, plot: str | None = None) -> None:
        partial = files_like(
            Path(self.output).parent, re.escape(f"{Path(self.output).name}.partial")
        )
        self.common.check_outputs([(self.output, kind)], *inputs, unnamed=partial, plot=plot)
        for path in partial:
            check_output(path, kind, is_named=False)

    @property
    def path(self) -> str:
        return self.output if self.played == self.games else f"{self.output}.partial"

    def run(self, fit: Callable[..., Values], **more: Any) -> Values:
        def note(done: int, total: int) -> None:
            self.played = done
            progress(done, total)

        with progress_bar("games") as progress:
            return fit(
                games=self.games, seed=self.seed, progress=note, **more, **self.common.sources
            )

    def made_by(self, name: str, leaves: str | None = None) -> str:
        """The command that makes the same values, with no folders in it."""
        common, command = self.common, ["cpsolver", name]
        command += ["--rules", Path(common.rules_source or DEFAULT).name]
        if isinstance(source := source_of(common.words, cpsolver.load_rules(common.rules)), str):
            command += ["--words", Path(source).name]
        for option, changes in (("--ban", common.words.ban), ("--allow", common.words.allow)):
            command += [part for change in changes for part in (option, change)]
        command += ["--leaves", Path(leaves).name] if leaves else []
        command += ["--games", str(self.games), "--seed", str(self.seed)]
        stopped = "" if self.played == self.games else f" (stopped after {self.played})"
        return shlex.join(command) + stopped

    def json(self, **more: object) -> str:
        return cpsolver.to_json(
            {"file": self.path, "games": self.played, "seed": self.seed, **more}
        )

    def last_line(self) -> str:
        return f"Fitted on {counted(self.played, 'game')}, and written to {printable(self.path)}."
