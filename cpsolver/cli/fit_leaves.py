from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import counted, printable, progress_bar, show, table
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.files import files_like

if TYPE_CHECKING:
    from cpsolver.game.leave_values import LeaveValues


@click.command("fit-leaves", cls=Command)
@options.games_options(default=2000)
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write the values.")
@options.workers_options
@options.common_options
def fit_leaves(
    common: Common, games: int, seed: int, output: str, jobs: int, cluster: str | None
) -> None:
    """Fit the `leave` term by self-play, for any rules and words.

    Pass the file to other commands with --leaves. After Ctrl-C, the values from the games so far
    go to FILE.partial.

    \b
    Example:
      cpsolver fit-leaves --rules wwf --games 4 --seed 1 -o wwf-leaves.toml
    """
    from cpsolver.experiments.fit_leaves import fit_leaves as fit
    from cpsolver.formats.json import to_json
    from cpsolver.formats.leavefile import save_leaves

    played = 0

    def play() -> LeaveValues:
        def note(done: int, total: int) -> None:
            nonlocal played
            played = done
            progress(done, total)

        with progress_bar("games") as progress:
            return fit(
                games=games,
                seed=seed,
                jobs=jobs,
                cluster=cluster,
                progress=note,
                rules=common.rules,
                words=common.lexicon(),
            )

    common.check_outputs(
        [output, *files_like(Path(output).parent, re.escape(f"{Path(output).name}.partial"))]
    )
    command = ["cpsolver", "fit-leaves", "--rules", Path(common.rules_source).name]
    command += ["--words", Path(common.words).name] if common.words else []
    command += ["--games", str(games), "--seed", str(seed)]
    with even_if_interrupted(play) as values:
        path = output if played == games else f"{output}.partial"
        stopped = "" if played == games else f" (stopped after {played})"
        save_leaves(values, path, shlex.join(command) + stopped)
        alone = dict(zip(values.alphabet.kinds, values.alone().round(1).tolist(), strict=True))
        if common.json:
            show(to_json({"file": path, "games": played, "seed": seed, "tiles": alone}))
        else:
            ranked = sorted(alone.items(), key=lambda item: -item[1])
            show(table([("tile", "worth, kept alone"), *ranked]))
            show(f"\nFitted on {counted(played, 'game')}, and written to {printable(path)}.")
