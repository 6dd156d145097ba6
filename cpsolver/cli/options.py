"""The options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any

import click

from cpsolver import limits
from cpsolver.errors import InputError, quoted
from cpsolver.formats.cgp import looks_like_cgp
from cpsolver.formats.files import StrPath, check_apart, check_writable, names_a_file
from cpsolver.formats.move import read_rack
from cpsolver.formats.rulefile import DEFAULT, load_rules, rule_file
from cpsolver.game.rules import Rules
from cpsolver.game.square import is_square

if TYPE_CHECKING:
    from cpsolver.formats.positions import Entry
    from cpsolver.game.lexicon import Lexicon

Command = Callable[..., Any]


@dataclass
class Common:
    """The options of every command, and what they load."""

    rules_source: str
    words: str | None
    encoding: str | None
    json: bool
    leaves: str | None = None
    _lexicons: dict[object, Lexicon] = field(default_factory=dict)

    @cached_property
    def rules(self) -> Rules:
        return load_rules(self.rules_source, leaves=self.leaves, encoding=self.encoding)

    def lexicon(self, rules: Rules | None = None) -> Lexicon:
        """The word list, for the rules given if a position has brought its own."""
        from cpsolver.formats.wordlist import load_words

        rules = rules or self.rules
        key = rules.alphabet.letters, rules.words, rules.spellings, max(rules.height, rules.width)
        if key not in self._lexicons:
            self._lexicons[key] = load_words(self.words, rules, encoding=self.encoding)
        return self._lexicons[key]

    def entries(self, path: str | None, cgp: str | None) -> Iterator[Entry]:
        from cpsolver.formats.positions import Entry, file_entries

        if cgp is not None and names_a_file(cgp) and not _is_cgp(cgp):
            raise click.UsageError("--cgp takes the text itself; for a file, leave out --cgp")
        if path is None:
            return iter([Entry() if cgp is None else Entry(cgp, "--cgp", is_cgp=True)])
        if cgp is not None:
            raise click.UsageError("give a position file or --cgp, not both")
        if not os.path.exists(path) and (option := self._meant_for(path)):  # noqa: PTH110
            raise click.UsageError(
                f'there is no file {quoted(path)}: did you mean {option} "{path}"?'
            )
        return file_entries(path, self.encoding)

    def check_outputs(self, outputs: Iterable[StrPath | None], *inputs: str | None) -> None:
        """Before any work: each output can be written, and is no file that the command reads."""
        files = [path for path in outputs if path]
        if files:
            shared = rule_file(self.rules_source), self.words, self.rules.words, self.leaves
            check_apart(files, filter(None, [*inputs, *shared]))
        for path in files:
            check_writable(path)

    def _meant_for(self, text: str) -> str | None:
        """The option that would take text which was given in place of a file."""
        if _is_cgp(text):
            return "--cgp"
        if len(fields := text.split()) == 2 and any(map(is_square, fields)):
            return "--after"
        with suppress(InputError):
            return "--rack" if read_rack(text, self.rules) else None
        return None


def _is_cgp(text: str) -> bool:
    """A deep path looks like the rows of CGP too, but has no rack after a space."""
    return looks_like_cgp(text) and " " in text


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def common_options(command: Command) -> Command:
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
        return command(Common(rules, words, encoding, json, rest.pop("leaves", None)), **rest)

    return with_common


position_options = together(
    click.option("--cgp", metavar="TEXT", help="The position, as one line of CGP."),
    click.option(
        "--turn",
        type=click.IntRange(1),
        metavar="N",
        help="In a GCG game, the position before turn N.",
    ),
    click.option(
        "--after", multiple=True, metavar="MOVE", help="Play this first; may be repeated."
    ),
    click.option("--rack", metavar="TILES", help="The rack; ? is a blank."),
)
models_option = click.option(
    "--models",
    multiple=True,
    metavar="FILE",
    help="A Python file of your own terms; may be repeated.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, limits.JOBS), default=1, metavar="N", help="Processes to use."
)
workers_options = together(
    jobs_option,
    click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler to send the tasks to."),
)
leaves_option = click.option(
    "--leaves", metavar="FILE", help="Values for `leave`, from fit-leaves."
)
time_limit_option = click.option(
    "--time-limit", type=click.FloatRange(0), metavar="SECONDS", help="Stop with the best so far."
)
svg_option = click.option("--svg", metavar="FILE", help="Draw the answer.")
objective_options = together(
    click.option(
        "--maximize", multiple=True, metavar="EXPR", help="An objective; the default is score."
    ),
    click.option(
        "--minimize", multiple=True, metavar="EXPR", help="Objectives rank in the order given."
    ),
)


def games_options(default: int) -> Callable[[Command], Command]:
    games = click.IntRange(1, limits.GAMES)
    return together(
        click.option(
            "--games",
            type=games,
            default=default,
            show_default=True,
            metavar="N",
            help="Games to play.",
        ),
        click.option("--seed", type=int, default=0, metavar="S", help="Decides every bag."),
    )
