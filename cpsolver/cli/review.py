from __future__ import annotations

import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import progress_bar, show, warn
from cpsolver.errors import even_if_interrupted, place
from cpsolver.formats.outputs import write_file
from cpsolver.render.columns import counted, printable, table, words_line


@click.command(cls=Command)
@click.argument("game")
@options.objective_options
@options.models_option
@options.leaves_option
@click.option("--html", metavar="FILE", help="Write one page with the boards and the score.")
@options.jobs_option
@common_options
def review(
    common: Common,
    game: str,
    objectives: list[tuple[str, bool]],
    models: tuple[str, ...],
    leaves: str | None,
    html: str | None,
    jobs: int,
) -> None:
    """Set each turn of a GCG game beside the best play.

    Turns whose rack is incomplete are marked, and not judged.

    \b
    Example:
      cpsolver review data/examples/game.gcg --maximize "score + leave" --html review.html
    """

    def judge() -> cpsolver.Review:
        asked = [cpsolver.Objective(*objective) for objective in objectives]
        with progress_bar("turns") as progress:
            return cpsolver.review(
                game,
                asked,
                models=models,
                leaves=leaves,
                jobs=jobs,
                progress=progress,
                **common.sources,
            )

    common.check_outputs([html], game, leaves, *models)
    with even_if_interrupted(judge) as result:
        for line in result.unreadable_lines:
            warn(f"{place(result.file, line)}cannot be read, and is passed over")
        show(cpsolver.to_json(result) if common.json else _report(result))
    if html:
        write_file(html, cpsolver.review_page(result))


def _report(result: cpsolver.Review) -> str:
    from cpsolver.render.review_page import turn_rows

    lines = [table(turn_rows(result)), ""]
    for seat, name in enumerate(result.players):
        judged = sum(turn.seat == seat and turn.missed is not None for turn in result.turns)
        missed = f"missed {result.missed[seat]} in {counted(judged, 'judged turn')}"
        lines.append(f"{printable(name)} scored {result.totals[seat]} and {missed}.")
    return "\n".join([*lines, words_line(result.word_list)])
