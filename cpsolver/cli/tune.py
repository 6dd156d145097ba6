from __future__ import annotations

from typing import Any

import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import progress_bar
from cpsolver.errors import even_if_interrupted


@click.command(cls=Command)
@click.argument("objective", metavar="EXPR")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="NAME=FROM:TO[:STEP]",
    help="A weight in EXPR and its values; may be repeated.",
)
@click.option(
    "--against", default="score + leave", show_default=True, metavar="EXPR", help="The other side."
)
@options.games_options(default=1000)
@options.models_option
@options.leaves_option
@options.plot_option
@options.workers_options
@options.csv_option
@common_options
def tune(common: Common, objective: str, plot: str | None, **how: Any) -> None:
    """Find an objective's weights by playing games.

    Each setting plays up to N games on the same bags, and is dropped once it is clearly behind.
    The best then plays N more on fresh bags, and only those can show a gain. Ctrl-C reports the
    games so far.

    \b
    Examples:
      cpsolver tune "score + w*leave" --vary w=0:2:0.5 --against score --games 100
    """
    from cpsolver.render.tuning_text import tuning_text

    def play() -> cpsolver.Tuning:
        with progress_bar("games") as progress:
            return cpsolver.tune(objective, progress=progress, **how, **common.sources)

    common.check_outputs([], how["leaves"], *how["models"], plot=plot)
    with even_if_interrupted(play) as result:
        common.show(result, tuning_text)
        if plot and not result.is_stopped:
            cpsolver.plot_tuning(result, plot)
