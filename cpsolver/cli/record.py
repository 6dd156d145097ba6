from __future__ import annotations

from typing import Any

import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import has_colour, progress_bar, show
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.outputs import write_file
from cpsolver.formats.replacing import GCG, SVG
from cpsolver.render.columns import table


@click.command(cls=Command)
@click.option("--tiles", type=click.IntRange(1), metavar="K", help="A turn of exactly K tiles.")
@options.time_limit_option
@click.option("--gcg", metavar="FILE", help="Save the game.")
@options.svg_option
@click.option("--checkpoint", metavar="FILE", help="Keep progress here, and go on from it.")
@options.workers_options
@common_options
def record(common: Common, gcg: str | None, svg: str | None, **search: Any) -> None:
    """Find the highest turn there can be, with a game that reaches it.

    The plays come from one tile set, and no racks are dealt: the answer says if two players could
    not make them. It runs until the score meets a proven bound, which can take hours or never
    happen. --time-limit or Ctrl-C gives the best game and the bound so far.

    \b
    Example:
      cpsolver record --words data/examples/words.in --tiles 2 --time-limit 2 --gcg record.gcg
    """

    def hunt() -> cpsolver.Record:
        def note(now: cpsolver.Record) -> None:
            progress(now.seconds, search["time_limit"], f"best {now.score}, bound {now.bound}")

        with progress_bar("listing the cases") as progress:
            return cpsolver.record(progress=note, **search, **common.sources)

    common.check_outputs([(search["checkpoint"], None), (gcg, GCG), (svg, SVG)])
    with even_if_interrupted(hunt) as result:
        show(cpsolver.to_json(result) if common.json else _report(result))
        if gcg and result.game:
            write_file(gcg, result.gcg)
        if svg and result.game:
            write_file(svg, cpsolver.draw(result.game[-1]))


def _report(result: cpsolver.Record) -> str:
    from cpsolver.render.text import board_text, sums_text

    stopped = f"Stopped early. No turn can score more than {result.bound}."
    if not result.game:
        proven = result.status == "optimal"
        return "No game has such a turn (proven)." if proven else f"{stopped} No game is found yet."
    last = result.game[-1]
    position = cpsolver.position(last.board)
    verdict = (
        "Highest turn that plays from one tile set can reach (proven optimal)"
        if result.status == "optimal"
        else f"{stopped}\nHighest so far (not proven)"
    )
    dealing = (
        "Two players can be dealt this game."
        if result.dealable
        else "This game cannot be dealt to two players: their racks would run out, or the game end,"
        "\nbefore its last turn. The highest turn of a real game may be lower."
    )
    turns = [(number, play.notation, play.score) for number, play in enumerate(result.game, 1)]
    return "\n\n".join(
        [
            table([("turn", "play", "score"), *turns]),
            board_text(position, last, result.word_list, has_colour()),
            f"{verdict}: {last.notation} for {last.score}",
            sums_text(last),
            dealing,
        ]
    )
