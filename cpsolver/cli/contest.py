from dataclasses import replace
from pathlib import Path

import click

import cpsolver
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import show
from cpsolver.errors import located
from cpsolver.formats.files import STANDARD_STREAM, name_of, read_text
from cpsolver.formats.outputs import write_file
from cpsolver.formats.replacing import ANSWERS


@click.command(cls=Command)
@click.argument("puzzles", default="scrabble.in")
@click.option(
    "-o", "--output", default="scrabble.out", metavar="FILE", help="- is standard output."
)
@common_options
def contest(common: Common, puzzles: str, output: str) -> None:
    """Answer second-move puzzles such as RDAWEER1ABDOMEN.

    A puzzle is your seven letters, which letter of the opening word is on the centre square, and
    that word. The answer is the best word down through one of its letters. By default the
    puzzles are in scrabble.in, the words in words.in, and the answers go to scrabble.out.

    \b
    Example:
      cpsolver contest data/examples/scrabble.in --words data/examples/words.in -o -
    """
    if not common.words.source and (Path("words.in").exists() or not common.words.usual):
        common = replace(common, words=replace(common.words, source="words.in"))
    sources = common.sources
    with located(name_of(puzzles)):
        answers = cpsolver.contest(read_text(puzzles, common.encoding), **sources)
    common.check_outputs([(output, ANSWERS)], puzzles)
    if not (common.json and output == STANDARD_STREAM):
        write_file(output, "".join(f"{answer}\n" for answer in answers))
    for answer in answers if common.json else ():
        show(cpsolver.to_json(answer))
