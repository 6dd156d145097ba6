from typing import Any

import click

import cpsolver
from cpsolver.render.phone import EXPOSURE, qr_text, reaches_other_devices
from . import options
from .commands import Command
from .options import CommonOptions
from .terminal import has_colour, show, warn


@click.command(cls=Command)
@options.value("--port", "N", "By default 8765; 0 is any that is free.", type=int)
@options.value("--host", "ADDRESS", "Listen here, for a phone; 0.0.0.0 is every network.")
@click.option("--browser/--no-browser", default=True, help="Open the page, or only serve it.")
@options.value("--folder", "FOLDER", "Keep games here, and not among your user data.")
@options.models
@options.leaves
@options.wins
@options.common
def serve(common: CommonOptions, **given: Any) -> None:
    """Open a board in the browser, to solve, keep and review games, or to play and practise.

    Only whoever has the address that it prints can reach it, and by default only from this machine.
    Games are kept as they are played, and Ctrl-C ends it.
    """

    def ready(address: str) -> None:
        text = f"The board is at {address} until you press Ctrl-C."
        if reaches_other_devices(address):
            warn(EXPOSURE)
            text += (
                f"\nScan this with a phone on the same network:\n{qr_text(address, has_colour())}"
            )
        show(cpsolver.to_json({"address": address}) if common.json else text)

    given = {name: value for name, value in given.items() if value is not None}
    cpsolver.serve(ready=ready, **common.sources, **given)
