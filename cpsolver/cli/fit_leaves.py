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
from cpsolver.formats.replacing import LEAVES
from cpsolver.render.columns import table


@click.command("fit-leaves", cls=Command)
@options.games_options(default=20_000)
@output_option
@options.workers_options
@common_options
def fit_leaves(common: Common, games: int, seed: int, output: str, **workers: Any) -> None:
    """Fit the `leave` term by self-play, for any rules and words.

    Pass the file to other commands with --leaves. After Ctrl-C, the values from the games so far
    go to FILE.partial.

    \b
    Example:
      cpsolver fit-leaves --rules wwf --games 4 --seed 1 -o wwf-leaves.toml
    """
    fitting = Fitting(common, games, seed, output)
    fitting.check_outputs(LEAVES)
    with even_if_interrupted(partial(fitting.run, cpsolver.fit_leaves, **workers)) as values:
        cpsolver.save_leaves(values, fitting.path, fitting.made_by("fit-leaves"))
        alone = dict(zip(values.alphabet.kinds, values.alone().round(1).tolist(), strict=True))
        ranked = table([("tile", "worth, kept alone"), *sorted(alone.items(), key=lambda t: -t[1])])
        show(fitting.json(tiles=alone) if common.json else f"{ranked}\n\n{fitting.last_line()}")
