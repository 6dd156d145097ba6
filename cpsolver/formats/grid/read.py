"""Finding the board in a text."""

import re
from dataclasses import replace

from cpsolver import limits
from cpsolver.errors import NOWHERE, InputError, Origin, located, log, place
from cpsolver.formats.files import lines_of
from cpsolver.formats.grid.caption import read_caption, rules_in_caption
from cpsolver.formats.grid.cells import (
    FRAME,
    ONLY_PRINTED,
    PREMIUM_MARKS,
    GridRow,
    Lines,
    board_from,
    find_separator,
    is_dotted,
)
from cpsolver.formats.grid.framed import by_place, in_plain_characters, inside_frame
from cpsolver.formats.grid.labels import (
    LabelledLine,
    after_labels,
    is_header,
    lettered_rows,
    next_board,
    numbered_rows,
)
from cpsolver.formats.grid.unlabelled import among_other_lines, with_spaces_for_empty
from cpsolver.game.board import Board
from cpsolver.game.position import Position
from cpsolver.game.rules import Rules

_HEADWORD = re.compile(r"[^\W\d_][\w']*(?:\s|$)")
_SAMPLE = 1_000  # lines


def read_grid(text: str, chosen: Rules | None, origin: Origin = NOWHERE) -> Position:
    """The board in a grid, and whatever its caption or side panel says of the game."""
    text = in_plain_characters(text.replace("\xa0", " ").replace("…", "..."))
    lines = list(enumerate(lines_of(text), 1))
    if max((len(line) for _, line in lines), default=0) > limits.LINE_BYTES:
        raise InputError(f"a line is over the limit of {limits.LINE_BYTES:,} bytes")
    rules = rules_in_caption(text, chosen)
    while len(lines) > rules.height and not lines[-1][1].strip():
        lines.pop()
    return read_caption(text, _board(lines, rules, chosen is not None, origin), origin)


def _board(lines: Lines, rules: Rules, is_chosen: bool, origin: Origin) -> Board:
    separator = find_separator([line for _, line in lines], max(2, rules.width // 2))
    lettered = lettered_rows(lines[:_SAMPLE], rules)
    if labelled := lettered or numbered_rows(lines, rules):
        rows = _labelled_rows(labelled, lines, separator, rules)
        if line := next_board(lines, rows[-1].line, rules):
            log.warning("%sthis is another board; the first is used", place(origin.source, line))
    elif _is_word_list(lines, rules):
        raise InputError("this looks like a word list, not a position: give it with `words=`")
    elif sum([len(line) for _, line in lines]) > limits.GRID_CHARACTERS:
        most = limits.GRID_CHARACTERS
        raise InputError(f"is over the limit of {most:,} characters for a grid with no row numbers")
    elif framed := _framed_rows(lines, rules):
        rows = framed
    elif separator or any(is_dotted(line) for _, line in lines):
        rows = among_other_lines(lines, separator, rules)
    else:
        return with_spaces_for_empty(lines, rules)
    board = replace(board_from(rows, rules), lettered_rows=bool(lettered))
    if not is_chosen:  # a user may well try a board under other rules
        _check_premiums(rows, rules)
    return board


def _labelled_rows(
    labelled: list[LabelledLine], lines: Lines, separator: str | None, rules: Rules
) -> list[GridRow]:
    inside = inside_frame([(row.number, row.body) for row in labelled], rules)
    if inside and (rows := by_place(inside, rules)):
        return rows
    if inside:  # without its side panel
        labelled = [
            row._replace(body=f"{row.body.partition('|')[0]}|{text}")
            for row, (_, text) in zip(labelled, inside, strict=True)
        ]
    return after_labels(labelled, lines, None if inside else separator, rules)


def _framed_rows(lines: Lines, rules: Rules) -> list[GridRow] | None:
    rows = [
        (number, line)
        for number, line in lines
        if line.lstrip().startswith("|") and not is_header(line, rules)
    ]
    if len(rows) != rules.height:  # a row with only - and = on it looks like a rule
        rows = [(number, line) for number, line in rows if not FRAME.fullmatch(line)]
    inside = len(rows) == rules.height and inside_frame(rows, rules)
    return by_place(inside, rules) if inside else None


def _check_premiums(rows: list[GridRow], rules: Rules) -> None:
    for (line, cells), premiums in zip(rows, rules.layout, strict=True):
        pairs = zip(cells, premiums, strict=True)
        if any(cell in ONLY_PRINTED and cell != PREMIUM_MARKS[mark] for cell, mark in pairs):
            with located(line=line):
                raise InputError(
                    f"the premium squares shown are not those of the {rules.name} rules: say which"
                    " to use with `rules=`"
                )


def _is_word_list(lines: Lines, rules: Rules) -> bool:
    """Whether the lines open with words, and could not be the rows of a board in play."""
    filled = [line.strip() for _, line in lines[:_SAMPLE] if line.strip()]
    heads = [head[0].strip() for _, line in lines[:_SAMPLE] if (head := _HEADWORD.match(line))]
    words = sum(len(head) > 1 and head.isalpha() for head in heads)
    if len(filled) > 2 * rules.height:
        return words > 0.8 * len(filled) and not any(map(is_dotted, filled))
    # Only a tiny board can be all tiles from its left edge on.
    return rules.width > 8 and words == len(filled) > 1 and heads == filled
