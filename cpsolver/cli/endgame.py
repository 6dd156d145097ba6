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
from cpsolver.cli.terminal import progress_bar
from cpsolver.formats.outputs import later_numbered
from cpsolver.formats.replacing import SVG


@click.command(cls=Command)
@click.argument("position", required=False)
@click.option("--top", type=click.IntRange(1, limits.TOP), metavar="N", help="The best N plays.")
@click.option("--play", multiple=True, metavar="MOVE", help="Value only this; may be repeated.")
@click.option("--require", multiple=True, metavar="EXPR", help="A condition on the first play.")
@options.models_option
@options.time_limit_option
@options.svg_option
@options.threads_option
@click.option(
    "--memory",
    type=click.IntRange(limits.FEWEST_MEGABYTES, limits.MEGABYTES),
    default=limits.USUAL_MEGABYTES,
    show_default=True,
    metavar="MB",
    help="Room for the search.",
)
@options.csv_option
@common_options
@setup_options
def endgame(
    common: Common, setup: Setup, position: str | None, svg: str | None, **search: Any
) -> None:
    """Search to the end of the game, and prove the best play.

    With the bag empty, it gives the line of best play and who wins by how much. With up to six
    tiles in the bag, it ranks the plays that empty it by the draws that they win. POSITION is as
    for `solve`. --time-limit or Ctrl-C gives the answer so far.

    \b
    Examples:
      cpsolver endgame data/examples/endgame.cgp --top 3
      cpsolver endgame --after "8G CAT" --rack HEX --opponent ZO --empty-bag --play "J8 E"
    """
    from cpsolver.render.endgame_text import endgame_text, progress_text

    def searched(each: cpsolver.Position, words: cpsolver.Lexicon) -> cpsolver.Endgame:
        def note(now: cpsolver.Endgame) -> None:
            progress(now.seconds, search["time_limit"], progress_text(now))

        with progress_bar("searching") as progress:
            return cpsolver.endgame(
                each, words=words, progress=note, encoding=common.encoding, **search
            )

    common.check_outputs([(svg, SVG)], position, *search["models"], unnamed=later_numbered(svg))
    positions = setup.positions(position, common.rules, common.encoding)
    answer_each(common, positions, searched, endgame_text, svg)
