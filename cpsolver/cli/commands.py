"""The group of commands, each imported only when it is run, and the parsing that they share."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import cast

import click

import cpsolver
from cpsolver.errors import quoted, suggestion
from cpsolver.formats.files import STANDARD_STREAM, names_a_file
from .terminal import warn

# Each command's module, in the order that --help lists them.
_MODULES = {
    "serve": "serve",
    "solve": "solve",
    "read": "read",
    "simulate": "look_ahead",
    "endgame": "look_ahead",
    "infer": "look_ahead",
    "score": "score",
    "words": "look_up",
    "plan": "series",
    "compose": "series",
    "recount": "series",
    "contest": "puzzles",
    "check": "games",
    "review": "games",
    "compare": "experiments",
    "tune": "experiments",
    "fit-leaves": "fit",
    "fit-wins": "fit",
    "record": "puzzles",
    "terms": "look_up",
    "rules": "look_up",
}
_WITH_SPACES = re.compile(
    "--(after|take|last|play|cgp|rack|opponent|maximize|minimize|require|finally|against)"
)


class _Commands(click.Group):
    """The click group. It imports a command's module only when that command is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _MODULES:
            raise click.UsageError(f"no command {quoted(cmd_name)}{suggestion(cmd_name, _MODULES)}")
        module = import_module(f"cpsolver.cli.{_MODULES[cmd_name]}")
        return cast(click.Command, getattr(module, cmd_name.replace("-", "_")))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cpsolver")
def commands() -> None:
    """A declarative Scrabble solver: ask about a play, get the proven best answer.

    \b
    Examples:
      cpsolver solve --after "8G CAT" --rack "SAZER?T"
      cpsolver solve data/examples/screenshot.png
      cpsolver solve --rack AEINRST --maximize length --minimize score
      cpsolver score --play "8D JOINT"
    """


class Command(click.Command):
    """A click command that keeps objectives in order, and catches missing quotes and repeats."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        if not {"-h", "--help"} & set(args):
            _check_quotes(args)
        ctx.allow_extra_args = True  # to refuse them with a way on
        if rest := super().parse_args(ctx, args):
            ctx.fail(
                f"there is no place for {quoted(' '.join(rest))}. A move, a position or an"
                " expression with spaces in it needs quotes"
            )
        for option, times in Counter(given).items():
            is_flag = isinstance(option, click.Option) and option.is_flag
            if times > 1 and not (option.multiple or is_flag):
                warn(f"{option.opts[-1]} is given {times} times, and only the last is used")
        if "maximize" in ctx.params:
            texts = {name: iter(ctx.params.pop(name)) for name in ("maximize", "minimize")}
            names = [option.name for option in given if option.name in texts]
            ctx.params["objectives"] = [getattr(cpsolver, way)(next(texts[way])) for way in names]
        return rest


def with_wildcards(paths: Iterable[str]) -> list[str]:
    """Expand * and ? in paths, which Windows leaves to the program."""

    def matches(path: str) -> list[str]:
        return [] if Path(path).exists() else sorted(glob.glob(path.replace("[", "[[]")))  # noqa: PTH207

    return [match for path in paths for match in matches(path) or [path]]


def _check_quotes(args: list[str]) -> None:
    """Without quotes, the shell makes the rest of a move or an expression into file names."""
    for place, option in enumerate(args):
        if _WITH_SPACES.fullmatch(option):
            value, after = args[place + 1 : place + 2], args[place + 2 :]
            rest = list(takewhile(lambda arg: len(arg) < 2 or arg[0] != "-", after))
            strays = [arg for arg in rest if not _may_be_a_file(arg)]
            if strays and " " not in value[0]:  # with a space, it was in quotes
                rest = rest[: len(rest) - rest[::-1].index(strays[-1])]
                raise click.UsageError(
                    f"there is no file {quoted(strays[0])}. If it belongs to {option}, put the"
                    f' whole in quotes: {option} "{" ".join(value + rest)}"'
                )


def _may_be_a_file(arg: str) -> bool:
    looks_so = arg == STANDARD_STREAM or re.search(r"/.*\.[^\W\d]+$", arg) or names_a_file(arg)
    return bool(looks_so) or os.path.exists(arg)  # noqa: PTH110
