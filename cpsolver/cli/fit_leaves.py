from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import Any

import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import progress_bar, show
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.outputs import files_like
from cpsolver.formats.rulefile import DEFAULT
from cpsolver.formats.wordlist import source_of
from cpsolver.render.columns import counted, printable, table


@click.command("fit-leaves", cls=Command)
@options.games_options(default=2000)
@click.option("-o", "--output", required=True, metavar="FILE", help="Where to write the values.")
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
    played = 0

    def play() -> cpsolver.LeaveValues:
        def note(done: int, total: int) -> None:
            nonlocal played
            played = done
            progress(done, total)

        with progress_bar("games") as progress:
            return cpsolver.fit_leaves(
                games=games, seed=seed, progress=note, **workers, **common.sources
            )

    common.check_outputs(
        [output, *files_like(Path(output).parent, re.escape(f"{Path(output).name}.partial"))]
    )
    words, command = common.words, ["cpsolver", "fit-leaves"]
    command += ["--rules", Path(common.rules_source or DEFAULT).name]
    if isinstance(source := source_of(words, cpsolver.load_rules(common.rules)), str):
        command += ["--words", Path(source).name]
    for option, changes in (("--ban", words.ban), ("--allow", words.allow)):
        command += [part for change in changes for part in (option, change)]
    command += ["--games", str(games), "--seed", str(seed)]
    with even_if_interrupted(play) as values:
        path = output if played == games else f"{output}.partial"
        stopped = "" if played == games else f" (stopped after {played})"
        cpsolver.save_leaves(values, path, shlex.join(command) + stopped)
        alone = dict(zip(values.alphabet.kinds, values.alone().round(1).tolist(), strict=True))
        if common.json:
            show(cpsolver.to_json({"file": path, "games": played, "seed": seed, "tiles": alone}))
        else:
            ranked = sorted(alone.items(), key=lambda item: -item[1])
            show(table([("tile", "worth, kept alone"), *ranked]))
            show(f"\nFitted on {counted(played, 'game')}, and written to {printable(path)}.")
