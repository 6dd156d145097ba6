from pathlib import Path

import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.setup import Setup, setup_options
from cpsolver.cli.terminal import has_colour, show
from cpsolver.errors import located
from cpsolver.formats.files import name_of, read_text
from cpsolver.formats.outputs import write_file
from cpsolver.game.play import Play, expect_score
from cpsolver.game.position import Position
from cpsolver.game.square import is_square


@click.command(cls=Command)
@click.argument("files", nargs=-1, metavar="[BEFORE AFTER | POSITION]")
@click.option("--play", metavar="MOVE", help='The move, such as "8H QUIZ" (across) or "H8 QUIZ".')
@click.option("--expect", type=int, metavar="N", help="Exit with 1 if the score is not N.")
@click.option("--plain", is_flag=True, help="No premiums, bonus, blanks or words; any grid size.")
@click.option("--values", metavar="FILE", help="With --plain: JSON from letter to points.")
@options.svg_option
@common_options
@setup_options
def score(
    common: Common,
    setup: Setup,
    files: tuple[str, ...],
    play: str | None,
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
    from cpsolver.render.text import board_text, sums_text

    if play is None and len(files) == 2 and is_square(files[0]) and not Path(files[0]).exists():
        raise click.UsageError(f'for a move, write --play "{" ".join(files)}"')
    if len(files) not in ((2,) if play is None else (0, 1)):
        raise click.UsageError("give two grids, BEFORE and AFTER, or a move with --play")
    if values and not plain:
        raise click.UsageError("--values goes with --plain; otherwise use a rule file")
    common.check_outputs([svg], *files, values)
    if plain and (play or setup != Setup()):
        raise click.UsageError("--plain takes two grids and no other position")
    if plain:
        before, scored = None, _plain(common, files, values)
    else:
        before, scored = _scored(common, setup, files, play)
    if common.json:
        show(cpsolver.to_json(scored))
    else:
        board = (
            board_text(before, scored, scored.word_list, has_colour()) + "\n\n" if before else ""
        )
        show(f"{board}{scored.notation} scores {scored.score}\n\n{sums_text(scored)}")
    if svg:
        write_file(svg, cpsolver.draw(scored))
    expect_score(scored, expect)  # last, so that the sums are shown


def _scored(
    common: Common, setup: Setup, files: tuple[str, ...], move: str | None
) -> tuple[Position, Play]:
    from cpsolver.formats.positions import only

    encoding = common.encoding
    before = only(setup.positions(files[0] if files else None, common.rules, encoding))
    then = only(Setup().positions(files[1], before.rules, encoding)) if move is None else move
    return before, cpsolver.score(before, then, words=common.words, encoding=encoding)


def _plain(common: Common, files: tuple[str, ...], values: str | None) -> Play:
    from cpsolver.formats.plain import load_values

    alphabet = cpsolver.load_rules(common.rules).alphabet
    usual = dict(zip(alphabet.letters, alphabet.values, strict=False))
    points = load_values(values, common.encoding) if values else usual
    before, after = (read_text(file, common.encoding) for file in files)
    with located(" and ".join(map(name_of, files))):
        return cpsolver.plain_play(points, before, after)
