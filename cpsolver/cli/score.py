from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import has_colour, show, warn
from cpsolver.errors import IllegalPlay, located
from cpsolver.formats.files import name_of, read_text, write_file
from cpsolver.game.play import Play
from cpsolver.game.square import is_square

if TYPE_CHECKING:
    from cpsolver.game.position import Position


@click.command(cls=Command)
@click.argument("files", nargs=-1, metavar="[BEFORE AFTER | POSITION]")
@click.option("--play", metavar="MOVE", help='The move, such as "8H QUIZ" (across) or "H8 QUIZ".')
@options.position_options
@click.option("--expect", type=int, metavar="N", help="Exit with 1 if the score is not N.")
@click.option("--plain", is_flag=True, help="No premiums, bonus, blanks or words; any grid size.")
@click.option("--values", metavar="FILE", help="With --plain: JSON from letter to points.")
@options.svg_option
@options.common_options
def score(
    common: Common,
    files: tuple[str, ...],
    play: str | None,
    cgp: str | None,
    turn: int | None,
    after: tuple[str, ...],
    rack: str | None,
    expect: int | None,
    plain: bool,
    values: str | None,
    svg: str | None,
) -> None:
    """Score a play, word by word.

    Give the grids before and after it, or a position and --play.

    \b
    Examples:
      cpsolver score --play "8D JOINT" --expect 40
      cpsolver score --after "8G FOR" --play "J8 E"
    """
    from cpsolver.formats.json import to_json
    from cpsolver.formats.positions import Setup, only
    from cpsolver.render.svg import draw
    from cpsolver.render.text import board_text, sums_text
    from cpsolver.study.score import score as score_of

    if play is None and len(files) == 2 and is_square(files[0]) and not Path(files[0]).exists():
        raise click.UsageError(f'for a move, write --play "{" ".join(files)}"')
    if len(files) not in ((2,) if play is None else (0, 1)):
        raise click.UsageError("give two grids, BEFORE and AFTER, or a move with --play")
    if values and not plain:
        raise click.UsageError("--values goes with --plain; otherwise use a rule file")
    common.check_outputs([svg], *files, values)
    if plain:
        if play or cgp or turn or after or rack:
            raise click.UsageError("--plain takes two grids and no other position")
        scored = _plain(common, files, values)
    else:
        entry = only(common.entries(files[0] if files else None, cgp))
        before = Setup(common.rules, rack, after, turn).position(entry)
        then = (
            Setup(before.rules).position(only(common.entries(files[1], None)))
            if play is None
            else play
        )
        scored = score_of(before, then)
        _point_out(common, before, scored)
    if common.json:
        show(to_json(scored))
    else:
        board = "" if plain else board_text(scored, has_colour()) + "\n\n"
        show(f"{board}{scored.notation} scores {scored.score}\n\n{sums_text(scored)}")
    if svg:
        write_file(svg, draw(scored))
    if expect not in (None, scored.score):
        raise IllegalPlay(f"the play scores {scored.score}, not {expect}")


def _plain(common: Common, files: tuple[str, ...], values: str | None) -> Play:
    from cpsolver.formats.plain import load_values
    from cpsolver.puzzles.plain import plain_play

    alphabet = common.rules.alphabet
    usual = dict(zip(alphabet.letters, alphabet.values, strict=False))
    points = load_values(values, common.encoding) if values else usual
    before, after = (read_text(file, common.encoding) for file in files)
    with located(" and ".join(map(name_of, files))):
        return plain_play(points, before, after)


def _point_out(common: Common, before: Position, play: Play) -> None:
    from cpsolver.referee.judge import unlisted

    rules = before.rules
    if extra := play.after.spent - rules.bag:
        warn(f"the board has more tiles than the set holds: {extra} too many")
    if before.rack and (lacking := play.spent - before.rack):
        warn(f"the rack {before.rack} lacks {lacking}")
    if (common.words or rules.words) and (words := unlisted(play, common.lexicon(rules))):
        warn(f"not in the word list: {', '.join(words)}")
