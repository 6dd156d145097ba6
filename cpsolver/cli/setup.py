"""The options that set up a position."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any

import click

import cpsolver
from cpsolver.cli.common import Common
from cpsolver.cli.options import Callback, together
from cpsolver.errors import InputError, quoted
from cpsolver.formats.cgp import looks_like_cgp
from cpsolver.formats.files import names_a_file
from cpsolver.formats.move import read_rack
from cpsolver.game.square import is_square


@dataclass(frozen=True)
class Setup:
    """Arguments of `position` and `load_positions`."""

    cgp: str | None = None
    turn: int | None = None
    after: tuple[str, ...] = ()
    rack: str | None = None
    scores: str | None = None
    opponent: str | None = None
    empty_bag: bool = False

    def positions(
        self, path: str | None, rules: cpsolver.Rules | None, encoding: str | None
    ) -> Iterator[cpsolver.Position]:
        given: dict[str, Any] = vars(self) | {"rules": rules}
        if self.cgp is not None and names_a_file(self.cgp) and not _is_cgp(self.cgp):
            raise click.UsageError("--cgp takes the text itself; for a file, leave out --cgp")
        if path is None:
            return iter([cpsolver.position(**given)])
        if given.pop("cgp") is not None:
            raise click.UsageError("give a position file or --cgp, not both")
        if not os.path.exists(path) and (option := _meant_for(path, cpsolver.load_rules(rules))):  # noqa: PTH110
            raise click.UsageError(
                f'there is no file {quoted(path)}: did you mean {option} "{path}"?'
            )
        return cpsolver.load_positions(path, encoding=encoding, **given)


def setup_options(command: Callback) -> Callback:
    """Add the options, and pass them on as one `Setup`."""

    @together(
        click.option("--cgp", metavar="TEXT", help="The position, as one line of CGP."),
        click.option(
            "--turn",
            type=click.IntRange(1),
            metavar="N",
            help="In a GCG game, the position before turn N.",
        ),
        click.option(
            "--after", multiple=True, metavar="MOVE", help="Lay this first; may be repeated."
        ),
        click.option("--rack", metavar="TILES", help="The rack; ? is a blank."),
        click.option("--scores", metavar="400/390", help="The totals, the mover's first."),
        click.option("--opponent", metavar="TILES", help="What is known of the other rack."),
        click.option("--empty-bag", is_flag=True, help="Only the two racks are left."),
    )
    @wraps(command)
    def with_setup(common: Common, **rest: Any) -> Any:
        setup = Setup(*[rest.pop(each.name) for each in fields(Setup)])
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
