"""Boards as text: typed by hand, saved from a spreadsheet, or printed by cpsolver itself."""

import csv
import re
from collections.abc import Callable, Collection
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from cpsolver import limits
from cpsolver.arguments import checked
from cpsolver.errors import InputError, located
from cpsolver.formats.files import lines_of
from cpsolver.game.alphabet import Tile
from cpsolver.game.board import Board
from cpsolver.game.rules import Rules
from cpsolver.game.square import Square, column_name
from cpsolver.referee.graph import groups

EMPTY = frozenset(["", " ", ".", "-", "_", "·"])
PREMIUM_MARKS = {".": ".", "d": "'", "t": '"', "q": "^", "D": "-", "T": "=", "Q": "~"}

_PRINTED = frozenset(PREMIUM_MARKS.values()) - EMPTY
_NO_TILE = EMPTY | _PRINTED
_CELL = re.compile(r"\[[^\[\]]*\]|.")
_SPACED_CELL = re.compile(r"\[[^\[\]]*\]|[^\s\[]+|\[")
_ROW_NUMBER = re.compile(r'[\s|,;"]*([0-9]{1,3})(?![0-9])')
# A rule, a Markdown fence, or Excel's hint.
_FRAME = re.compile(r"\s*+(?:(?=[-:= ]*+[+|].*?[-=]{3})[-+|:= ]*+|`{3}.*|sep=.)")
_HEADWORD = re.compile(r"[^\W\d_][\w']*(?:\s|$)")
_SAMPLE = 1_000  # lines


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_grid(text: str, rules: Rules, *, small_is_blank: bool = False) -> Board:
    """The board in a grid. Small letters are blanks, unless the grid has no capitals at all."""
    lines = list(enumerate(lines_of(text.replace("\xa0", " ").replace("…", "...")), 1))
    while len(lines) > rules.height and not lines[-1][1].strip():
        lines.pop()
    if max((len(line) for _, line in lines), default=0) > limits.LINE_BYTES:
        raise InputError(f"a line is over the limit of {limits.LINE_BYTES:,} bytes")
    separator = find_separator([line for _, line in lines], max(2, rules.width // 2))
    if numbered := _numbered(lines, rules):
        return _board(_after_numbers(numbered, lines, separator, rules), rules, small_is_blank)
    if _is_word_list(lines, rules):
        raise InputError("this looks like a word list, not a position: give it with `words=`")
    if sum([len(line) for _, line in lines]) > limits.GRID_CHARACTERS:
        most = limits.GRID_CHARACTERS
        raise InputError(f"is over the limit of {most:,} characters for a grid with no row numbers")
    if separator or any(_is_dotted(line) for _, line in lines):
        return _board(_among_other_lines(lines, separator, rules), rules, small_is_blank)
    return _spaces_for_empty(lines, rules, small_is_blank)


@checked
def write_grid(
    board: Board,
    marked: Collection[Square] = (),
    paint: Callable[[str, Square], str] = lambda cell, _: cell,
) -> str:
    """The board with its premiums, and brackets around the marked tiles. It reads back."""
    rules = board.rules
    size = 2 + max(map(cell_len, rules.alphabet.faces))

    def cell(square: Square) -> str:
        tile = board.tiles.get(square)
        premium = PREMIUM_MARKS[rules.layout[square.row][square.column]]
        face = premium if tile is None else rules.alphabet.face(tile)
        text = f"[{face}]" if square in marked else face
        return paint(text.center(size + len(text) - cell_len(text)), square)

    lines = ["   " + "".join(column_name(column).center(size) for column in range(rules.width))]
    for row in range(rules.height):
        lines.append(f"{row + 1:2} " + "".join(cell(Square(row, c)) for c in range(rules.width)))
    return "\n".join(line.rstrip() for line in lines)


def find_separator(lines: list[str], least: int) -> str | None:
    """What separates the squares, if some line has it at least so many times."""
    counts = {mark: max((line.count(mark) for line in lines), default=0) for mark in ";,\t|"}
    counts["|"] -= 2  # those of a frame
    mark = max(counts, key=counts.__getitem__)
    return mark if counts[mark] >= least else None


def separated(line: str, separator: str) -> list[str]:
    if separator == "|" and line.strip().startswith("|"):
        line = line.strip().removeprefix("|").removesuffix("|")
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]
    except csv.Error as error:
        raise InputError(f"cannot be read as a row: {error}") from None


def _cells(line: str, separator: str | None, rules: Rules) -> list[str]:
    if separator:
        cells = separated(line, separator)
        return cells if any(cells[rules.width :]) else cells[: rules.width]
    line = line.strip().strip("|").strip()
    spaced = _SPACED_CELL.findall(line)
    return spaced if len(spaced) == rules.width or 2 * len(spaced) > rules.width + 2 else _run(line)


def _run(line: str) -> list[str]:
    return _CELL.findall(line)


def _is_dotted(line: str) -> bool:
    """Whether a line is mostly marks for empty squares, as no title is."""
    marks = sum(character in _NO_TILE for character in line if character != " ")
    return marks > 0 and 2 * marks >= len(line.replace(" ", ""))


def _is_header(line: str, rules: Rules) -> bool:
    return _header(rules.width).fullmatch(line) is not None


@cache
def _header(width: int) -> re.Pattern[str]:
    """The columns' letters or numbers, with anything but letters and digits around them."""
    between = r"[\W_]*+"
    in_letters = "".join(map(column_name, range(width)))
    in_numbers = "".join(str(column + 1) for column in range(width))
    either = "|".join(map(between.join, (in_letters, in_numbers)))
    return re.compile(f"{between}(?:{either}){between}", re.IGNORECASE)


def _is_word_list(lines: list[tuple[int, str]], rules: Rules) -> bool:
    """Whether the lines open with words, and could not be the rows of a board in play."""
    filled = [line.strip() for _, line in lines[:_SAMPLE] if line.strip()]
    heads = [head[0].strip() for _, line in lines[:_SAMPLE] if (head := _HEADWORD.match(line))]
    words = sum(len(head) > 1 and head.isalpha() for head in heads)
    if len(filled) > 2 * rules.height:
        return words > 0.8 * len(filled) and not any(map(_is_dotted, filled))
    # Only a tiny board can be all tiles from its left edge on.
    return rules.width > 8 and words == len(filled) > 1 and heads == filled


def _numbered(lines: list[tuple[int, str]], rules: Rules) -> list[tuple[int, str]]:
    """The lines that are numbered as rows, if the grid has row numbers."""
    found: list[tuple[int, str]] = []
    for number, line in lines:
        if (label := _ROW_NUMBER.match(line)) and not _is_header(line, rules):
            if int(label[1]) == len(found) + 1 and len(found) < rules.height:
                found.append((number, line))
            elif int(label[1]) == 1 and len(found) == 1:
                found = [(number, line)]  # the first was a title
            elif len(found) > 1 and number == found[-1][0] + 1:
                with located(line=number):
                    raise InputError(f"row {label[1]} follows row {len(found)} of {rules.height}")
    if 1 < len(found) < rules.height:
        raise _row_count(len(found), rules)
    return found if len(found) == rules.height else []


def _after_numbers(
    numbered: list[tuple[int, str]],
    lines: list[tuple[int, str]],
    separator: str | None,
    rules: Rules,
) -> list[_Row]:
    header = next((line for _, line in lines if _is_header(line, rules)), "")
    dotted = any(_is_dotted(line.strip("0123456789 |")) for _, line in numbered)
    rows = []
    for row, (number, line) in enumerate(numbered, 1):
        body = re.sub(rf'(?<![0-9])"?0*{row}"?[\s|]*$', "", _ROW_NUMBER.sub("", line, count=1))
        if separator:
            cells = _cells(body.partition(separator)[2] + separator * rules.width, separator, rules)
        else:
            cells = _cells(body.lstrip(":)"), None, rules)
            if body.startswith(".") and len(cells) != rules.width:  # the number's own full stop
                cells = _cells(body[1:], None, rules)
            if not dotted and (len(cells) != rules.width or " " in cells):
                with located(line=number):
                    cells = _under(header, line, rules)
        rows.append(_Row(number, cells))
    return rows


def _under(header: str, line: str, rules: Rules) -> list[str]:
    """Where spaces stand for empty squares, only the column letters say where a tile is."""
    places = [match.start() for match in re.finditer("[A-Za-z]", header)]
    tiles = {match.start(): match[0] for match in re.finditer(r"[^\s\d|]", line)}
    if len(places) != rules.width or not tiles.keys() <= set(places):
        raise InputError("the tiles do not line up under column letters: write . for empty squares")
    return [tiles.get(place, "") for place in places]


def _among_other_lines(
    lines: list[tuple[int, str]], separator: str | None, rules: Rules
) -> list[_Row]:
    """Find the rows among titles, column letters, frames and empty lines."""

    def is_full(row: _Row) -> bool:
        faces = rules.alphabet.faces
        cells = [cell.strip("[]") for cell in row.cells]
        known = all(cell in _NO_TILE or cell in faces or cell.upper() in faces for cell in cells)
        return len(cells) == rules.width and known and (bool(separator) or " " not in cells)

    texts = dict(lines)
    rows = [
        _Row(n, _cells(line, separator, rules)) for n, line in lines if not _FRAME.fullmatch(line)
    ]
    if sum(map(is_full, rows)) != rules.height or rules.width > 8:
        rows = [row for row in rows if not _is_header(texts[row.line], rules)]
    dashes = sum("-" in line for _, line in lines) > 2

    def is_row(row: _Row) -> bool:
        text = texts[row.line].strip()
        if separator:  # a spreadsheet's title is one cell with text in it
            return separator in texts[row.line] and all(len(cell) <= 6 for cell in row.cells)
        underline = not dashes and set(text) <= set("-=_") and len(text) != rules.width
        return is_full(row) or (_is_dotted(text) and not underline)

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


def _spaces_for_empty(lines: list[tuple[int, str]], rules: Rules, small_is_blank: bool) -> Board:
    """With spaces for empty squares, an empty line is an empty row and short lines are padded."""
    if not any(line.strip() for _, line in lines) and len(lines) < rules.height:
        raise InputError("there is no grid, CGP or GCG here")
    if rules.width > 8 and _is_header(lines[0][1], rules):
        lines = lines[1:]
    while len(lines) > rules.height and not lines[-1][1].strip():
        lines = lines[:-1]
    missing = [_Row(0, [""] * rules.width)] * (rules.height - len(lines))
    readings = [[_Row(number, _run(line.rstrip())) for number, line in lines]]
    if all(set(row.cells[1::2]) <= {" "} for row in readings[0]):
        readings.append([_Row(row.line, row.cells[::2]) for row in readings[0]])
    boards, failure = [], None
    for rows in readings:
        padded = [_Row(line, cells + [""] * (rules.width - len(cells))) for line, cells in rows]
        try:
            boards.append(_board(padded + missing, rules, small_is_blank))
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


def _board(rows: list[_Row], rules: Rules, small_is_blank: bool) -> Board:
    tiles = {}
    for row, (line, cells) in enumerate(rows):
        with located(line=line):
            if len(cells) != rules.width:
                raise InputError(f"row {row + 1} has {len(cells)} squares, and needs {rules.width}")
            for column, cell in enumerate(cells):
                if cell not in _NO_TILE:
                    tiles[Square(row, column)] = rules.alphabet.tile(cell)
    if len(rows) != rules.height:
        raise _row_count(len(rows), rules)
    printed = any(not _PRINTED.isdisjoint(cells) for _, cells in rows)
    if not (small_is_blank or printed) and all(tile.blank for tile in tiles.values()):
        tiles = {square: Tile(tile.letter) for square, tile in tiles.items()}
    return Board(rules, tiles)


def _row_count(count: int, rules: Rules) -> InputError:
    return InputError(f"the grid has {count} rows, and the board has {rules.height}")
