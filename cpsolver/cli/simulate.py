from __future__ import annotations

from typing import Any

import click

import cpsolver
from cpsolver import limits
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.looking_ahead import answer_each
from cpsolver.cli.parsing import Command
from cpsolver.cli.setup import Setup, setup_options
from cpsolver.cli.terminal import live_text
from cpsolver.formats.outputs import later_numbered
from cpsolver.formats.replacing import SVG


@click.command(cls=Command)
@click.argument("position", required=False)
@options.objective_options("score + leave")
@click.option("--require", multiple=True, metavar="EXPR", help="A condition; may be repeated.")
@click.option(
    "--top",
    type=click.IntRange(1, limits.CANDIDATES),
    metavar="N",
    help=f"Weigh the best N plays; the default is {limits.USUAL_CANDIDATES}.",
)
@click.option("--play", multiple=True, metavar="MOVE", help="Weigh this; may be repeated.")
@click.option(
    "--plies",
    type=click.IntRange(1, limits.PLIES),
    default=limits.USUAL_PLIES,
    show_default=True,
    metavar="N",
    help="Turns to play after each.",
)
@options.rollouts_option("--rollouts", "Play each out exactly N times.")
@options.seed_option("Decides every random rack.")
@options.models_option
@options.leaves_option
@options.wins_option
@options.time_limit_option
@options.svg_option
@options.threads_option
@options.csv_option
@common_options
@setup_options
def simulate(
    common: Common,
    setup: Setup,
    position: str | None,
    objectives: list[tuple[str, bool]],
    svg: str | None,
    **search: Any,
) -> None:
    """Estimate which play is likeliest to win the game.

    The best few plays and exchanges are each played out against random racks, until one stands out.
    With --play and no --top, only the moves given are. POSITION is as for `solve`. --time-limit or
    Ctrl-C gives the table so far. With at most one tile in the bag, it is `endgame`.

    \b
    Examples:
      cpsolver simulate data/examples/game.gcg --turn 9 --rollouts 50
      cpsolver simulate --after "8G CAT" --rack "SAZER?T" --require "not uses('?')" --rollouts 50
    """
    from cpsolver.render.simulation_text import simulation_text, standings_text

    def simulated(
        each: cpsolver.Position, words: cpsolver.Lexicon
    ) -> cpsolver.Simulation | cpsolver.Endgame:
        asked = [cpsolver.Objective(*objective) for objective in objectives]
        with live_text(standings_text) as progress:
            return cpsolver.simulate(
                each, asked, words=words, progress=progress, encoding=common.encoding, **search
            )

    read = position, search["leaves"], search["wins"], *search["models"]
    common.check_outputs([(svg, SVG)], *read, unnamed=later_numbered(svg))
    positions = setup.positions(position, common.rules, common.encoding)
    answer_each(common, positions, simulated, simulation_text, svg)
