"""Grids with no labels on their rows, which must be told from the lines around them."""

from itertools import groupby

from cpsolver.errors import InputError
from cpsolver.formats.grid.cells import (
    FRAME,
    NO_TILE,
    GridRow,
    Lines,
    board_from,
    cells_of,
    is_dotted,
)
from cpsolver.formats.grid.labels import is_header
from cpsolver.game.board import Board
from cpsolver.game.rules import Rules
from cpsolver.referee.graph import groups


def among_other_lines(lines: Lines, separator: str | None, rules: Rules) -> list[GridRow]:
    """Find the rows among titles, column letters, frames and empty lines."""

    def is_full(row: GridRow) -> bool:
        faces = rules.alphabet.faces
        cells = [cell.strip("[]").lstrip("?") for cell in row.cells]
        known = all(cell in NO_TILE or cell in faces or cell.upper() in faces for cell in cells)
        return len(cells) == rules.width and known and (bool(separator) or " " not in cells)

    texts = dict(lines)
    rows = [
        GridRow(n, cells_of(line, separator, rules))
        for n, line in lines
        if not FRAME.fullmatch(line)
    ]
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
    readings = [
        [GridRow(number, rules.alphabet.split_tiles(line.rstrip())) for number, line in lines]
    ]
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
