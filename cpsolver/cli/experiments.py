"""The commands `compare` and `tune`."""

from __future__ import annotations

from typing import Any

import click

import cpsolver
from cpsolver import limits
from cpsolver.formats.outputs import saved_games
from . import options
from .commands import Command
from .options import CommonOptions
from .terminal import under_progress_bar


@click.command(cls=Command)
@click.argument("first")
@click.argument("second")
@click.argument("others", nargs=-1, metavar="[OTHER]...")
@options.games(default=200)
@options.models
@options.leaves
@options.value("--second-leaves", "FILE", "Other values, for the second alone.")
@options.number("--simulate", limits.ROLLOUTS, "The first simulates its top 10, N rollouts each.")
@options.flag("--infer", "The first simulates against what the other probably kept.")
@options.number("--second-simulate", limits.ROLLOUTS, "The second simulates too, blind.")
@options.value("--misses", "CHANCE", "All overlook each play so often.", type=float, default=0)
@options.wins
@options.plot
@options.value("--save", "FOLDER", "Write each game as GCG.")
@options.workers
@options.csv
@options.common
def compare(
    common: CommonOptions,
    first: str,
    second: str,
    others: tuple[str, ...],
    plot: str | None,
    **match: Any,
) -> None:
    """Play objectives against each other, and see which wins.

    Each maximizes its expression on every turn, exchanges included. Games come in pairs, on the
    same bag with the seats swapped. With more than two objectives, every two play N games, and a
    table ranks them. Ctrl-C reports the games so far.

    \b
    Examples:
      cpsolver compare "score + leave" score --games 100 --seed 1
      cpsolver compare "score + leave" "2*score + leave" score --games 100
      cpsolver compare "score + leave" "score + leave" --simulate 5 --games 2
    """

    from cpsolver.render.experiment_text import comparison_text

    if {second, *others} & set("+-*/"):
        raise click.UsageError("an objective with spaces in it needs quotes")
    if numbers := [other for other in others if other.isdecimal()]:
        raise click.UsageError(f"for the number of games, write --games {numbers[0]}")
    saved = saved_games(match["save"]) if match["save"] else []
    read = match["leaves"], match["second_leaves"], match["wins"], *match["models"]
    common.check_outputs([], *read, unnamed=saved, plot=plot)
    match |= common.sources
    with under_progress_bar("games", cpsolver.compare, first, second, *others, **match) as result:
        common.show(result, comparison_text)
    if plot:
        cpsolver.plot(result, plot)


@click.command(cls=Command)
@click.argument("objective", metavar="EXPR")
@options.value(
    "--vary",
    "NAME=FROM:TO[:STEP]",
    "A weight in EXPR and its values; may be repeated.",
    multiple=True,
    required=True,
)
@options.value("--against", "EXPR", "The other side.", default="score + leave")
@options.games(default=1000)
@options.models
@options.leaves
@options.plot
@options.workers
@options.csv
@options.common
def tune(common: CommonOptions, objective: str, plot: str | None, **how: Any) -> None:
    """Find an objective's weights by playing games.

    Each setting plays up to N games on the same bags, and is dropped once it is clearly behind.
    The best then plays N more on fresh bags, and only those can show a gain. Ctrl-C reports the
    games so far.

    \b
    Examples:
      cpsolver tune "score + w*leave" --vary w=0:2:0.5 --against score --games 100
    """
    from cpsolver.render.experiment_text import tuning_text

    common.check_outputs([], how["leaves"], *how["models"], plot=plot)
    with under_progress_bar("games", cpsolver.tune, objective, **how, **common.sources) as result:
        common.show(result, tuning_text)
    if plot:
        cpsolver.plot_tuning(result, plot)
