from __future__ import annotations

from functools import partial

import click

import cpsolver
from cpsolver.errors import InputError, with_flags
from cpsolver.formats.files import name_of
from cpsolver.render.tables import printable
from . import options
from .commands import Command, with_wildcards
from .options import CommonOptions
from .terminal import has_colour, show, warn


@click.command(cls=Command)
@click.argument("pictures", nargs=-1, required=True, metavar="PICTURE...")
@options.fix
@options.common
def read(common: CommonOptions, pictures: tuple[str, ...], fix: tuple[str, ...]) -> int:
    """Read the board, the rack and the game from screenshots.

    A PICTURE is a PNG, JPEG or WebP file that shows the whole board. `solve` and the other commands
    take one too. Squares in doubt are marked, and --fix settles them: H8=E, H8=e for a blank, or
    H8=. for no tile. The exit status is 1 if any picture cannot be read.

    \b
    Example:
      cpsolver read data/examples/screenshot.png
    """
    paths, failures = with_wildcards(pictures), 0
    if fix and len(paths) > 1:
        raise click.UsageError("--fix corrects one picture, and several are given")
    for number, path in enumerate(paths, 1):
        try:
            screenshot = cpsolver.read(path, fix=fix, **common.sources)
        except InputError as error:
            if error.source != name_of(path):
                raise
            failures += 1
            if common.json:
                show(cpsolver.to_json({"file": error.source, "error": with_flags(error.message)}))
            else:
                warn(str(error), "error: ")
        else:
            common.show(screenshot, partial(_text, has_name=len(paths) > 1), number)
    return int(failures > 0)


def _text(screenshot: cpsolver.Screenshot, has_name: bool) -> str:
    from cpsolver.render.text import board_text

    position = screenshot.position
    name = [printable(f"{position.origin.source}:")] * has_name
    return "\n".join([*name, board_text(position, None, "", has_colour())])
