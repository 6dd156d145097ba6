"""What `simulate` and `endgame` share: answering positions one by one, and showing each."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

import cpsolver
from cpsolver.cli.common import Common
from cpsolver.cli.terminal import has_colour
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.replacing import SVG, write_output
from cpsolver.formats.wordlist import WordLists

Result = TypeVar("Result", bound="cpsolver.Simulation | cpsolver.Endgame")


def answer_each(
    common: Common,
    positions: Iterable[cpsolver.Position],
    answer: Callable[[cpsolver.Position, cpsolver.Lexicon], Result],
    text_of: Callable[[Result, bool], str],
    svg: str | None,
) -> None:
    """`text_of` is also told whether to use colour."""
    lists = WordLists(common.words, common.encoding)
    for number, each in enumerate(positions, 1):
        with even_if_interrupted(partial(answer, each, lists.for_position(each))) as result:
            common.show(result, lambda found: text_of(found, has_colour()), number)
            if svg:
                write_output(svg, cpsolver.draw(result), SVG, number)
