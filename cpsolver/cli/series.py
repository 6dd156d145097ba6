"""The commands `plan`, `compose` and `recount`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import click

import cpsolver
from cpsolver import limits
from cpsolver.formats.game_files import GameFiles
from cpsolver.formats.gcg import looks_like_gcg
from cpsolver.formats.outputs import GCG, HTML, write_file
from cpsolver.formats.positions import only
from cpsolver.render import puzzle_text
from . import options
from .commands import Command, with_wildcards
from .options import CommonOptions, PositionOptions
from .terminal import has_colour, show, under_progress_bar, warn


@click.command(cls=Command)
@click.argument("position", required=False)
@options.number("--turns", limits.PLAN_TURNS, "The most plays in the series.", default=2)
@options.value("--draws", "TILES", "The tiles that refill the rack, in order.")
@options.objectives()
@options.require
@click.option(
    "--finally", "finally_", metavar="EXPR", multiple=True, help="A condition on the last play."
)
@options.models
@options.leaves
@options.time_limit()
@options.common
@options.position
def plan(
    common: CommonOptions,
    setup: PositionOptions,
    position: str | None,
    objectives: list[cpsolver.Objective],
    draws: str | None,
    **search: Any,
) -> None:
    """Find the best series of plays by one player, and prove it.

    Nobody replies between them. The objectives are added up over the turns, and --require holds for
    each. POSITION is as for `solve`.

    \b
    Examples:
      cpsolver plan --after "8G CAT" --rack SAZERET --draws QUIDLNO
      cpsolver plan --after "8G CAT" --rack VEXIS --finally "kept_tiles == 0"
    """
    search |= {"draws": draws or "", **common.word_sources}
    for number, each in enumerate(setup.positions(position, common), 1):
        with under_progress_bar("first plays", cpsolver.plan, each, objectives, **search) as found:
            common.show(found, partial(puzzle_text.plan_text, colour=has_colour()), number)


@click.command(cls=Command)
@click.argument("paths", nargs=-1, metavar="[POSITION | GAME...]")
@options.number("--count", limits.PUZZLES, "How many puzzles.", default=10)
@options.objectives()
@options.value("--margin", "M", "By how much the answer must be best.", type=float, default=1)
@options.require
@options.value("--missed", "NAME", "From games: only the turns that this player got wrong.")
@options.flag("--endgames", "The bag is empty, and exactly one play wins.")
@options.seed("Decides every game and rack.")
@options.value("--html", "FILE", "Write a sheet to print, with the key on its last page.")
@options.models
@options.leaves
@options.time_limit("Stop with the puzzles so far.")
@options.common
@options.position
def compose(
    common: CommonOptions,
    setup: PositionOptions,
    paths: tuple[str, ...],
    objectives: list[cpsolver.Objective],
    html: str | None,
    **search: Any,
) -> int:
    """Make puzzles whose one best answer is proven.

    The turns of GCG games are tried; a position's board is given racks; with neither, games are
    played. The answer must meet --require, the theme. The exit status is 1 if none is found.

    \b
    Examples:
      cpsolver compose --count 2 --require "bingo == 1" --margin 5 --html puzzles.html
      cpsolver compose data/examples/game.gcg --missed second --count 1
    """
    files = with_wildcards(paths)
    are_games = len(files) > 1 or (
        setup.turn is None and any(_holds_games(common, x) for x in files)
    )
    if are_games and setup != PositionOptions():
        raise click.UsageError("games give their own turns, so no option can change the position")
    read = *(GameFiles(files) if are_games else files), search["leaves"], *search["models"]
    common.check_outputs([(html, HTML)], *read)
    source: Any = files or None
    if not are_games and (files or setup != PositionOptions()):
        source = only(setup.positions(files[0] if files else None, common))
    with under_progress_bar(
        "puzzles", cpsolver.compose, source, objectives, **search, **common.sources
    ) as made:
        if common.json:
            for puzzle in made.puzzles:
                show(cpsolver.to_json(puzzle))
        elif made.puzzles:
            show(puzzle_text.composition_text(made, has_colour()))
        if html and made.puzzles:
            write_file(html, cpsolver.puzzle_sheet(made))
        if made.status != "complete":
            warn(puzzle_text.shortage_text(made))
    return int(not made.puzzles)


def _holds_games(common: CommonOptions, path: str) -> bool:
    file = common.file(path)
    if Path(path).is_dir() or file.has_suffix(".gcg"):
        return True
    return Path(path).is_file() and looks_like_gcg(file.read_start().decode("latin-1"))


@click.command(cls=Command)
@click.argument("board_file", metavar="[BOARD]", required=False)
@options.value("--sheet", "SCORES|@FILE", "As in 24,30,0,?,74+5; or a spreadsheet.", required=True)
@options.value("--gcg", "FILE", "Save the game, with its true scores.")
@options.time_limit("Stop with what is known so far.", default=limits.RECOUNT_SECONDS)
@options.common
@options.position
def recount(
    common: CommonOptions,
    setup: PositionOptions,
    board_file: str | None,
    sheet: str,
    gcg: str | None,
    time_limit: float,
) -> int:
    """Rebuild a game from its final board and its score sheet, and check the sheet.

    BOARD is a position, as for `solve`. The scores are in order of play: 0 is a pass or an
    exchange, and ? cannot be read. The exit status is 1 if the sheet is wrong, or no game is found.

    \b
    Example:
      cpsolver recount --after "8G CAT" --after "J8 SO" --sheet 10,8
    """
    common.check_outputs([(gcg, GCG)], board_file, sheet[1:] if sheet.startswith("@") else None)
    position = only(setup.positions(board_file, common))
    how: Any = {"time_limit": time_limit, **common.word_sources}
    with under_progress_bar("wrong scores", cpsolver.recount, position, sheet, **how) as found:
        common.show(found, puzzle_text.recount_text)
        if gcg and found.record:
            write_file(gcg, cpsolver.write_gcg(found.record))
    return int(bool(found.findings) or not found.game)
