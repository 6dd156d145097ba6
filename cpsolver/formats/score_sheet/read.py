"""Telling a list of scores from a spreadsheet's columns."""

import csv
import re
from collections.abc import Iterable

from cpsolver import limits
from cpsolver.errors import InputError, located
from cpsolver.formats.files import InputFile, StrPath, limited_lines
from cpsolver.game_record.record import usual_names
from .columns import read_columns
from .entries import ScoreSheet, SheetTurn, add_entry, is_entry, read_entries

SheetLike = StrPath | Iterable[int | str | None]

_MARKDOWN = re.compile(":?---|```")


def read_sheet(sheet: SheetLike, players: int, encoding: str | None = None) -> ScoreSheet:
    """A list of entries, their text, "@" and a file's name, or a path."""
    if isinstance(sheet, str) and not sheet.startswith("@"):
        return _from_text(sheet, players)
    if isinstance(sheet, Iterable) and not isinstance(sheet, str):
        return _from_list(["?" if each is None else str(each) for each in sheet], players)
    file = InputFile(sheet[1:] if isinstance(sheet, str) else sheet, encoding)
    with located(file.name):
        return _from_text(file.read_text(limits.LINE_BYTES), players)


def _from_text(text: str, players: int) -> ScoreSheet:
    if len(text) > limits.LINE_BYTES:
        raise InputError(f"a sheet is limited to {limits.LINE_BYTES:,} characters")
    lines = limited_lines(text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-"))
    separator = max("\t;,|", key=lambda mark: sum(mark in line for line in lines))
    if any(separator in line for line in lines):
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator)]
    else:
        rows = [line.split() for line in lines]
        rows = [row for row in rows if len(rows) == 1 or _fits_under(row, rows)]
    # Empty rows go, and so do Markdown's fences and the line under a table's heading.
    rows = [row for row in rows if any(row) and not any(map(_MARKDOWN.match, row))]
    cells = [cell for row in rows for cell in row if cell]
    is_one_column = all(row[0] and not any(row[1:]) for row in rows)
    is_wrapped = all(map(is_entry, cells)) and max(map(len, rows), default=0) > 2 * players + 1
    if len(rows) <= 1 or is_one_column or is_wrapped:
        return _from_list(cells, players)
    return read_columns(rows, players)


def _fits_under(row: list[str], rows: list[list[str]]) -> bool:
    """Between spaces, a heading such as "Ann Lee Bo Ray" cannot be cut into its names."""
    scored = [len(each) for each in rows if any(map(is_entry, each))]
    return any(map(is_entry, row)) or len(row) <= max(scored[:3], default=len(row))


def _from_list(texts: list[str], players: int) -> ScoreSheet:
    turns: list[SheetTurn] = []
    for entry in read_entries(texts):
        add_entry(turns, entry)
    return ScoreSheet(usual_names(players), tuple(turns))
