from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import counted, printable, progress_bar, show, table
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.files import files_like

if TYPE_CHECKING:
    from cpsolver.experiments.compare import Comparison


@click.command(cls=Command)
@click.argument("first")
@click.argument("second")
@options.games_options(default=200)
@options.models_option
@options.leaves_option
@click.option("--plot", metavar="FILE", help="Draw the result, as .svg, .png or .pdf.")
@click.option("--save", metavar="FOLDER", help="Write each game as GCG.")
@options.workers_options
@options.common_options
def compare(
    common: Common,
    first: str,
    second: str,
    games: int,
    seed: int,
    models: tuple[str, ...],
    plot: str | None,
    save: str | None,
    jobs: int,
    cluster: str | None,
) -> None:
    """Play two objectives against each other, and see which wins.

    Each maximizes its expression on every turn, exchanges included. Games come in pairs, on the
    same bag with the seats swapped. Ctrl-C reports the games so far.

    \b
    Example:
      cpsolver compare "score + leave" score --games 4 --seed 1
    """
    from cpsolver.experiments.compare import compare as play_match
    from cpsolver.formats.json import to_json
    from cpsolver.questions.own_terms import own_terms
    from cpsolver.render import plots

    def play() -> Comparison:
        with progress_bar("games") as progress:
            return play_match(
                first,
                second,
                games=games,
                seed=seed,
                rules=common.rules,
                words=common.lexicon(),
                models=own_terms(models, common.encoding),
                save=save,
                jobs=jobs,
                cluster=cluster,
                progress=progress,
            )

    saved = files_like(save, r"game-[0-9]+\.gcg") if save else []
    common.check_outputs([plot, *saved], *models)
    if plot:
        plots.check_plot(plot)
    with even_if_interrupted(play) as result:
        show(to_json(result) if common.json else _report(result))
        if plot and result.games == games:
            plots.plot(result, plot)


def _report(result: Comparison) -> str:
    rates = result.win_rate, 1 - result.win_rate
    rows = [
        (name, f"{rate:.1%}", f"{spread:+.1f}", f"{points:.1f}", f"{bingos:.2f}")
        for name, rate, spread, points, bingos in zip(
            result.objectives,
            rates,
            (result.spread, 0 - result.spread),
            result.points_per_turn,
            result.bingos_per_game,
            strict=True,
        )
    ]
    heading = ("objective", "win rate", "mean spread", "points a turn", "bingos a game")
    low, high = result.interval
    better = printable(result.objectives[result.win_rate < 0.5])
    verdict = "The difference is within noise." if result.within_noise else f"{better} is better."
    return (
        f"{table([heading, *rows])}\n\nThe first won {result.win_rate:.1%} of"
        f" {counted(result.games, 'game')} (95% interval {low:.1%} to {high:.1%}). {verdict}"
    )
