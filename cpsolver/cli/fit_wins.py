from __future__ import annotations

from functools import partial
from typing import Any

import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.fitting import Fitting, output_option
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import show
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.replacing import WINS
from cpsolver.game.phases import PHASES
from cpsolver.render.columns import table


@click.command("fit-wins", cls=Command)
@options.games_options(default=20_000)
@output_option
@options.leaves_option
@options.plot_option
@options.workers_options
@common_options
def fit_wins(
    common: Common, games: int, seed: int, output: str, plot: str | None, **more: Any
) -> None:
    """Fit the chance of winning from a lead, by self-play.

    Every fifth game is left out of the fit, to show how true it is; --plot draws that. Pass the
    file to simulate, review and compare with --wins. After Ctrl-C, the values from the games so
    far go to FILE.partial.

    \b
    Example:
      cpsolver fit-wins --rules wwf --games 50 --seed 1 -o wwf-wins.toml
    """

    fitting = Fitting(common, games, seed, output)
    fitting.check_outputs(WINS, more["leaves"], plot=plot)
    with even_if_interrupted(partial(fitting.run, cpsolver.fit_wins, **more)) as chances:
        cpsolver.save_wins(chances, fitting.path, fitting.made_by("fit-wins", more["leaves"]))
        if common.json:
            show(fitting.json(calibration=[band._asdict() for band in chances.calibration]))
        else:
            show(f"{_errors(chances)}\n\n{fitting.last_line()}")
    if plot:
        cpsolver.plot_calibration(chances, plot)


def _errors(chances: cpsolver.WinChances) -> str:
    rows: list[tuple[object, ...]] = [("phase", "positions left out of the fit", "mean error")]
    for phase in PHASES:
        if bands := [band for band in chances.calibration if band.phase == phase]:
            positions = sum(band.positions for band in bands)
            error = sum(band.positions * abs(band.won - band.predicted) for band in bands)
            rows.append((phase, positions, f"{100 * error / positions:.1f} points"))
    return table(rows) if chances.calibration else "Too few games to leave any out of the fit."
