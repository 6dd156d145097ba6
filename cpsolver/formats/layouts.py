"""A board's premium squares as text: in a rule file, as users type them, and on one line of CGP."""

import re
from dataclasses import replace

from cpsolver import limits
from cpsolver.errors import InputError, quoted
from cpsolver.game.rules import PREMIUMS, Rules
from .files import lines_of

PREMIUM_ABBREVIATIONS = {"DL": "d", "TL": "t", "QL": "q", "DW": "D", "TW": "T", "QW": "Q"}
PREMIUM_ABBREVIATIONS |= {"2L": "d", "3L": "t", "4L": "q", "2W": "D", "3W": "T", "4W": "Q"}
_PLAIN = ("", "-", "_", "*", "--", "..", "SS")  # Wordfeud's tools write the start square as ss
_MARK = re.compile(r"[0-9]{1,2}|\S")
# Among two-letter names, two marks that stand alone are one square.
_NAME = re.compile(r"\w[lw]|(?<!\S)(?:--|ss|\.\.)(?!\S)|[0-9]{1,2}(?![lw])|\S", re.I)
_SEPARATOR = re.compile(r"[,;\t]")


def checked_layout(rows: list[str]) -> tuple[str, ...]:
    """A rectangle of premium marks, from a rule file's rows."""
    layout = tuple("".join(row.split()) for row in rows)
    if not layout or not layout[0] or max(len(layout), len(layout[0])) > limits.BOARD_SIDE:
        raise InputError(f"board: must have from 1 to {limits.BOARD_SIDE} rows and columns")
    for number, row in enumerate(layout, 1):
        if len(row) != len(layout[0]):
            raise InputError(f"board: row {number} has {len(row)} squares, row 1 {len(layout[0])}")
        if strange := [mark for mark in row if mark not in PREMIUMS]:
            raise InputError(f"board: row {number} has {strange[0]!r}; use {' '.join(PREMIUMS)}")
    return layout


def with_layout(rules: Rules, text: str) -> Rules:
    """The rules on a board of the same size, with the premium squares in this text."""
    if len(text) > limits.LINE_BYTES:
        raise InputError(f"a layout is limited to {limits.LINE_BYTES:,} characters")
    text = "/".join(line for line in lines_of(text) if not line.startswith("#"))
    lines = [line for line in text.split("/") if line.strip(" ")]
    square = _NAME if re.search("[234dtq][lw]", text, re.I) else _MARK
    rows, width = [_marks(line, square, rules.width) for line in lines], rules.width
    if len(rows) == 1 and len(rows[0]) == rules.height * width:
        rows = [rows[0][start : start + width] for start in range(0, len(rows[0]), width)]
    if len(rows) != rules.height:
        size = f"{len(rows[0])} squares" if len(rows) == 1 else f"{len(rows)} rows"
        raise InputError(f"the layout has {size}, and the board is {rules.height} by {width}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(
                f"row {number} of the layout has {len(row)} squares, and needs {width}"
            )
    return replace(rules, layout=tuple(rows), usual_layout=rules.usual_layout or rules.layout)


def on_usual_layout(rules: Rules) -> Rules:
    return replace(rules, layout=rules.usual_layout or rules.layout, usual_layout=None)


def _marks(line: str, square: re.Pattern[str], width: int) -> str:
    """One row. In a spreadsheet's, an empty cell is a plain square, unless it is past the edge."""
    cells = [cell.strip('" ') for cell in _SEPARATOR.split(line)]
    cells = cells if any(cells[width:]) else cells[:width]
    return "".join(_mark(text) for cell in cells for text in square.findall(cell) or [""])


def _mark(text: str) -> str:
    if text in PREMIUMS:
        return text
    if text.upper() in _PLAIN:
        return "."
    if re.fullmatch("[1-9][0-9]?", text):
        return "." * int(text)
    if text.upper() not in PREMIUM_ABBREVIATIONS:
        raise InputError(
            f"the layout has {quoted(text)}: write . for a plain square, and DL, TL, DW or TW for a"
            " premium, or d, t, D or T"
        )
    return PREMIUM_ABBREVIATIONS[text.upper()]


def write_layout(rules: Rules) -> str:
    """The rows joined by /, with a number for each run of plain squares."""
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rules.layout))
