"""Finding the board in a text, among titles, labels and frames."""

import re
from dataclasses import replace
from itertools import groupby

from cpsolver import limits
from cpsolver.errors import NOWHERE, InputError, Origin, located, log, place
from cpsolver.formats.files import lines_of
from cpsolver.game import Board, Position, Rules
from cpsolver.referee.graph import groups
from .cells import (
    FRAME,
    NO_TILE,
    ONLY_PRINTED,
    PREMIUM_MARKS,
    GridRow,
    Lines,
    board_from,
    cells_of,
    find_separator,
    is_dotted,
)
from .framed import by_place, in_plain_characters, inside_frame
from .labels import LabelledLine, after_labels, is_header, lettered_rows, next_board, numbered_rows
from .printed import read_caption, rules_in_caption

_HEADWORD = re.compile(r"[^\W\d_][\w']*(?:\s|$)")
_DOUBTED = re.compile(r"(?<=[ )\]])\(([^\s()\d]{1,4})\)")  # as a screenshot's board is printed
_SAMPLE = 1_000  # lines


def read_grid(text: str, chosen: Rules | None, origin: Origin = NOWHERE) -> Position:
    """The board in a grid, and whatever its caption or side panel says of the game."""
    text = in_plain_characters(text.replace("\xa0", " ").replace("…", "..."))
    lines = list(enumerate(lines_of(_DOUBTED.sub(r" \1 ", text)), 1))
    if max((len(line) for _, line in lines), default=0) > limits.LINE_BYTES:
        raise InputError(f"a line is over the limit of {limits.LINE_BYTES:,} bytes")
    rules = rules_in_caption(text, chosen)
    while len(lines) > rules.height and not lines[-1][1].strip():
        lines.pop()
    return read_caption(text, _board(lines, rules, chosen is not None, origin), origin)


def _board(lines: Lines, rules: Rules, is_chosen: bool, origin: Origin) -> Board:
    if rows := _in_one_line(lines, rules):
        return board_from(rows, rules)
    lettered = lettered_rows(lines[:_SAMPLE], rules)
    labelled = lettered or numbered_rows(lines, rules)
    separator = find_separator([line for _, line in lines], max(2, rules.width // 2))
    if labelled and not any(separator and separator in row.body for row in labelled):
        separator = None  # it is only in a title or a caption
    if labelled:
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


def _in_one_line(lines: Lines, rules: Rules) -> list[GridRow]:
    """The rows of a board that is written as one line, with a character for each square."""
    width, size = rules.width, rules.height * rules.width
    long = [(number, line) for number, line in lines if len(line) > max(4 * width, size // 2)]
    if len(long) != 1 or len(lines) >= rules.height:
        return []
    [(number, line)] = long
    line = line if " " in line.strip() and len(line) == size else line.strip().strip('"')
    if len(cells := rules.alphabet.split_tiles(line)) == size:
        return [GridRow(number, cells[start : start + width]) for start in range(0, size, width)]
    if is_dotted(line):
        with located(line=number):
            raise InputError(f"a board on one line needs {size} squares, and this has {len(cells)}")
    return []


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
    barred = ((number, line) for number, line in lines if line.lstrip().startswith("|"))
    rows = [(number, line) for number, line in barred if not is_header(line, rules)]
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
                    f"the premium squares shown are not those of the {rules.name} rules",
                    argument="rules",
                    advice="say which to use with `rules=`",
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


def among_other_lines(lines: Lines, separator: str | None, rules: Rules) -> list[GridRow]:
    """Find the rows among titles, column letters, frames and empty lines."""

    def is_full(row: GridRow) -> bool:
        faces = rules.alphabet.faces
        cells = [cell.strip("[]").lstrip("?") for cell in row.cells]
        known = all(cell in NO_TILE or cell in faces or cell.upper() in faces for cell in cells)
        return len(cells) == rules.width and known and (bool(separator) or " " not in cells)

    texts = dict(lines)
    inside = ((number, line) for number, line in lines if not FRAME.fullmatch(line))
    rows = [GridRow(number, cells_of(line, separator, rules)) for number, line in inside]
    if sum(map(is_full, rows)) != rules.height or rules.width > 8:
        rows = [row for row in rows if not is_header(texts[row.line], rules)]
    dashes = sum("-" in line for _, line in lines) > 2

    def is_row(row: GridRow) -> bool:
        text = texts[row.line].strip()
        if separator:  # a spreadsheet's title is one cell with text in it
            return separator in texts[row.line] and all(len(cell) <= 6 for cell in row.cells)
        underline = not dashes and set(text) <= set("-=_") and len(text) != rules.width
        return is_full(row) or (is_dotted(text) and not underline)

    blocks = [list(block) for found, block in groupby(rows, is_row) if found]
    # A spreadsheet saves the empty line under a title as a row of empty squares.
    if separator and blocks and len(blocks[0]) == rules.height + 1 and blocks[0][0] is not rows[0]:
        blocks[0] = blocks[0] if any(blocks[0][0].cells) else blocks[0][1:]
    whole = [block for block in blocks if len(block) == rules.height]
    if len(whole) > 1:
        raise InputError(f"there are {len(whole)} grids here, and one is wanted")
    if not whole and blocks:
        first, last = blocks[0][0].line, blocks[-1][-1].line
        whole = [[row for row in rows if first <= row.line <= last and row.cells]]
    return whole[0] if whole else []


def with_spaces_for_empty(lines: Lines, rules: Rules) -> Board:
    """With spaces for empty squares, an empty line is an empty row and short lines are padded."""
    if not any(line.strip() for _, line in lines) and len(lines) < rules.height:
        raise InputError("there is no grid, CGP or GCG here")
    if rules.width > 8 and is_header(lines[0][1], rules):
        lines = lines[1:]
    while len(lines) > rules.height and not lines[-1][1].strip():
        lines = lines[:-1]
    missing = [GridRow(0, [""] * rules.width)] * (rules.height - len(lines))
    readings = [[GridRow(n, rules.alphabet.split_tiles(line.rstrip())) for n, line in lines]]
    if all(set(row.cells[1::2]) <= {" "} for row in readings[0]):
        readings.append([GridRow(row.line, row.cells[::2]) for row in readings[0]])
    boards, failure = [], None
    for rows in readings:
        padded = [GridRow(line, cells + [""] * (rules.width - len(cells))) for line, cells in rows]
        try:
            boards.append(board_from(padded + missing, rules))
        except InputError as error:
            failure = failure or error
    for board in boards:
        if rules.start in board.tiles and len(groups(board.tiles)) == 1:
            return board
    if failure and not boards:
        raise failure
    if missing or len(groups(boards[0].tiles)) > 1:
        raise InputError(
            f"the tiles are not one group over {rules.start}, so it is unclear where the rows and"
            " columns begin: write . for each empty square"
        )
    return boards[0]
