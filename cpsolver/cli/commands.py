"""The group of commands. Each is imported only when it is needed."""

from importlib import import_module
from typing import cast

import click

from cpsolver.errors import quoted, suggestion

_NAMES = (
    "serve",
    "solve",
    "simulate",
    "endgame",
    "score",
    "words",
    "contest",
    "check",
    "review",
    "compare",
    "tune",
    "fit-leaves",
    "fit-wins",
    "record",
    "terms",
    "rules",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _NAMES:
            raise click.UsageError(f"no command {quoted(cmd_name)}{suggestion(cmd_name, _NAMES)}")
        name = cmd_name.replace("-", "_")
        return cast(click.Command, getattr(import_module(f"cpsolver.cli.{name}"), name))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cpsolver")
def commands() -> None:
    """A declarative Scrabble solver: ask about a play, get the proven best answer.

    \b
    Examples:
      cpsolver solve --after "8G CAT" --rack "SAZER?T"
      cpsolver solve --rack AEINRST --maximize length --minimize score
      cpsolver score --play "8D JOINT"
    """
