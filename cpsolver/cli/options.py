"""The options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from typing import Any, TypedDict, TypeVar

import click

import cpsolver
from cpsolver import limits
from cpsolver.errors import InputError, quoted
from cpsolver.formats.cgp import looks_like_cgp
from cpsolver.formats.files import InputFile, StrPath, names_a_file
from cpsolver.formats.outputs import FileKind, check_apart, check_output
from cpsolver.formats.rules import files_behind
from cpsolver.formats.wordlist import USUAL, usual_lists_in, word_files
from cpsolver.game.notation import read_rack
from cpsolver.game.square import is_square
from cpsolver.render.tables import CsvWriter
from .terminal import show, warn

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]
Result = TypeVar("Result")


def together(*options: Decorator) -> Decorator:
    def decorate(command: Callback) -> Callback:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def value(name: str, metavar: str, text: str, *short: str, **more: Any) -> Decorator:
    """An option that takes a value. Any default is shown in its help."""
    more |= {"metavar": metavar, "help": text, "show_default": "default" in more}
    return click.option(*short, name, **more)


def number(name: str, most: int | None, text: str, **more: Any) -> Decorator:
    return value(name, "N", text, type=click.IntRange(1, most), **more)


def flag(name: str, text: str) -> Decorator:
    return click.option(name, is_flag=True, help=text)


def seed(text: str) -> Decorator:
    return click.option("--seed", type=int, default=0, metavar="S", help=text)


def games(default: int) -> Decorator:
    games = number("--games", limits.GAMES, "Games to play.", default=default)
    return together(games, seed("Decides every bag."))


def objectives(usual: str = "score") -> Decorator:
    return together(
        value("--maximize", "EXPR", f"An objective; the default is {usual}.", multiple=True),
        value("--minimize", "EXPR", "Objectives rank in the order given.", multiple=True),
    )


def infer(default: bool | None = None) -> Decorator:
    text = "Deal the other rack by what its last turn suggests, or at random."
    return click.option("--infer/--no-infer", default=default, help=text)


def time_limit(text: str = "Stop with the best so far.", **more: Any) -> Decorator:
    return value("--time-limit", "SECONDS", text, type=click.FloatRange(0), **more)


require = value("--require", "EXPR", "A condition; may be repeated.", multiple=True)
models = value("--models", "FILE", "A Python file of your own terms; repeatable.", multiple=True)
leaves = value("--leaves", "FILE", "Values for `leave`: from fit-leaves, a .klv2 or a CSV.")
wins = value("--wins", "FILE", "Chances of winning, from fit-wins.")
jobs = number("--jobs", limits.JOBS, "Processes to use.", default=1)
threads = number("--jobs", limits.JOBS, "Threads to use.", default=1)
workers = together(jobs, value("--cluster", "ADDRESS", "A Dask scheduler to send the tasks to."))
plot = value("--plot", "FILE", "Draw the result, as .svg, .png or .pdf.")
fix = value("--fix", "H8=E", "What a screenshot has on a square; may be repeated.", multiple=True)
last = value("--last", "MOVE", "The other player's last move, or -3 for an exchange.")
svg = value("--svg", "FILE", "Draw the answer.")
csv = flag("--csv", "Print flat rows, for a spreadsheet.")


class WordSources(TypedDict):
    """The keyword arguments that name a call's word list."""

    words: cpsolver.WordList
    encoding: str | None


class Sources(WordSources):
    """The keyword arguments that name a call's rules and word list."""

    rules: cpsolver.Rules | None


@dataclass
class CommonOptions:
    """The options that every command has: the rules, the words and the form of the output."""

    rules_source: str | None
    board: str | None
    words: cpsolver.WordList
    encoding: str | None
    json: bool
    csv: CsvWriter | None = None  # under --csv

    @cached_property
    def rules(self) -> cpsolver.Rules | None:
        """The rules chosen, or None, which lets a position or a game name its own."""
        if self.rules_source is None:
            if self.board is not None:
                raise click.UsageError("--board changes the board of some rules: give --rules too")
            return None
        return cpsolver.load_rules(self.rules_source, board=self.board, encoding=self.encoding)

    @property
    def word_sources(self) -> WordSources:
        """The arguments of a call whose position brings the rules."""
        return WordSources(words=self.words, encoding=self.encoding)

    @property
    def sources(self) -> Sources:
        """The arguments of any other call."""
        return Sources(rules=self.rules, **self.word_sources)

    def file(self, path: str) -> InputFile:
        return InputFile(path, self.encoding)

    @property
    def is_for_people(self) -> bool:
        return not (self.json or self.csv)

    def show(self, result: Result, text_of: Callable[[Result], str], number: int = 1) -> None:
        """Print a result as JSON, as CSV, or as text with a gap after any earlier one."""
        if not self.csv:
            show(cpsolver.to_json(result) if self.json else "\n" * (number > 1) + text_of(result))
        elif lines := self.csv.lines(cpsolver.to_rows(result)):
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
        """Check before any work that each output can be written, and is none of the inputs."""
        named = list(named)
        if files := [path for path in (*(path for path, _ in named), *unnamed, plot) if path]:
            rule_files = files_behind(self.rules_source, cpsolver.load_rules(self.rules))
            check_apart(files, [*inputs, *rule_files, self.board, *word_files(self.words)])
        for path, kind in named:
            if path and kind:
                check_output(path, kind)
        if plot:
            from cpsolver.render.plots import check_plot  # which loads the experiments

            check_plot(plot)


def common(command: Callback) -> Callback:
    """Add the options of every command, and pass them on as one `CommonOptions`."""

    @together(
        value("--rules", "NAME|FILE", "A rule set: see `cpsolver rules`."),
        value("--board", "LAYOUT|FILE", "Other premium squares, as on a random board."),
        value("--words", "FILE", f"A word list; by default ${USUAL}."),
        value("--ban", "WORDS", "Take out a word, some (A,B) or @FILE.", multiple=True),
        value("--allow", "WORDS", "Add words, in the same way.", multiple=True),
        value("--encoding", "NAME", "If input is not Unicode or Windows-1252."),
        flag("--json", "Print one JSON object for each answer."),
    )
    @wraps(command)
    def with_common(words: str | None, ban: tuple[str], allow: tuple[str], **rest: Any) -> Any:
        usual = usual_lists_in(os.environ) if words is None else None
        listed = cpsolver.WordList(words or None, ban, allow, usual or None)
        rules, board, encoding, json = map(rest.pop, ("rules", "board", "encoding", "json"))
        common = CommonOptions(rules, board, listed, encoding, json)
        if rest.pop("csv", False):
            if common.json:
                raise click.UsageError("give --json or --csv, not both")
            common.csv = CsvWriter()
        return command(common, **rest)

    return with_common


@dataclass(frozen=True)
class PositionOptions:
    """The options that set up a position: the arguments of `position` and `load_positions`."""

    cgp: str | None = None
    turn: int | None = None
    after: tuple[str, ...] = ()
    rack: str | None = None
    scores: str | None = None
    opponent: str | None = None
    empty_bag: bool = False
    turns_left: int | None = None
    take: tuple[str, ...] = ()
    fix: tuple[str, ...] = ()

    def positions(self, path: str | None, common: CommonOptions) -> Iterator[cpsolver.Position]:
        given: dict[str, Any] = vars(self) | {"rules": (rules := common.rules)}
        if self.cgp is not None and names_a_file(self.cgp) and not _is_cgp(self.cgp):
            raise click.UsageError("--cgp takes the text itself; for a file, leave out --cgp")
        if path is None:
            if given.pop("fix"):
                raise click.UsageError("--fix corrects a screenshot: give its file too")
            return iter([cpsolver.position(**given)])
        if given.pop("cgp") is not None:
            raise click.UsageError("give a position file or --cgp, not both")
        if not os.path.exists(path) and (option := _meant_for(path, cpsolver.load_rules(rules))):  # noqa: PTH110
            meant = f'did you mean {option} "{path}"?'
            raise click.UsageError(f"there is no file {quoted(path)}: {meant}")
        return cpsolver.load_positions(path, **common.word_sources, **given)


def position(command: Callback) -> Callback:
    """Add the options, and pass them on as one `PositionOptions`."""

    @together(
        value("--cgp", "TEXT", "The position, as one line of CGP."),
        number("--turn", None, "In a GCG game, the position before turn N."),
        value("--after", "MOVE", "Lay this first; may be repeated.", multiple=True),
        value("--rack", "TILES", "The rack; ? is a blank."),
        value("--scores", "400/390", "The totals, the mover's first."),
        value("--opponent", "TILES", "What is known of the other rack."),
        flag("--empty-bag", "Only the two racks are left."),
        value("--turns-left", "N", "In Crossplay, once the bag is empty: 2 or 1.", type=int),
        value("--take", "MOVE", "Take this turn, and change sides; repeatable.", multiple=True),
        fix,
    )
    @wraps(command)
    def with_setup(common: CommonOptions, **rest: Any) -> Any:
        setup = PositionOptions(*[rest.pop(each.name) for each in fields(PositionOptions)])
        return command(common, setup, **rest)

    return with_setup


def _meant_for(text: str, rules: cpsolver.Rules) -> str | None:
    """The option that would take text which was given in place of a file."""
    if _is_cgp(text):
        return "--cgp"
    if len(parts := text.split()) == 2 and any(map(is_square, parts)):
        return "--after"
    with suppress(InputError):
        return "--rack" if read_rack(text, rules) else None
    return None


def _is_cgp(text: str) -> bool:
    """A deep path looks like the rows of CGP too, but has no rack after a space."""
    return looks_like_cgp(text) and " " in text
