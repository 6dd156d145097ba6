from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import counted, printable, progress_bar, show, table, warn
from cpsolver.errors import even_if_interrupted, place
from cpsolver.formats.files import write_file

if TYPE_CHECKING:
    from cpsolver.study.review import Review


@click.command(cls=Command)
@click.argument("game")
@options.objective_options
@options.models_option
@options.leaves_option
@click.option("--html", metavar="FILE", help="Write one page with the boards and the score.")
@options.jobs_option
@options.common_options
def review(
    common: Common,
    game: str,
    objectives: list[tuple[str, bool]],
    models: tuple[str, ...],
    html: str | None,
    jobs: int,
) -> None:
    """Set each turn of a GCG game beside the best play.

    Turns whose rack is incomplete are marked, and not judged.

    \b
    Example:
      cpsolver review data/examples/game.gcg --maximize "score + leave" --html review.html
    """
    from cpsolver.formats.json import to_json
    from cpsolver.questions.own_terms import own_terms
    from cpsolver.questions.question import Objective
    from cpsolver.render.review_page import review_page, turn_rows
    from cpsolver.study.review import review as review_game

    def judge() -> Review:
        with progress_bar("turns") as progress:
            return review_game(
                game,
                *(Objective(*objective) for objective in objectives),
                rules=common.rules,
                words=common.words,
                models=own_terms(models, common.encoding),
                encoding=common.encoding,
                jobs=jobs,
                progress=progress,
            )

    common.check_outputs([html], game, *models)
    with even_if_interrupted(judge) as result:
        for line in result.unreadable_lines:
            warn(f"{place(result.file, line)}cannot be read, and is passed over")
        show(to_json(result) if common.json else f"{table(turn_rows(result))}\n\n{_totals(result)}")
    if html:
        write_file(html, review_page(result))


def _totals(result: Review) -> str:
    lines = []
    for seat, name in enumerate(result.players):
        judged = sum(turn.seat == seat and turn.missed is not None for turn in result.turns)
        missed = f"missed {result.missed[seat]} in {counted(judged, 'judged turn')}"
        lines.append(f"{printable(name)} scored {result.totals[seat]} and {missed}.")
    return "\n".join(lines)
