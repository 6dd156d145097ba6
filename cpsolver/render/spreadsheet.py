"""Rows as CSV. What comes from users and their files can never be a formula."""

import csv
import io
from collections.abc import Mapping, Sequence

from cpsolver.render.columns import printable

_FORMULA_MARKS = tuple("=+-@＝＋－＠")


class Sheet:
    """Takes rows as they come, under one heading: these columns, or else the first row's."""

    def __init__(self, columns: Sequence[str] = ()) -> None:
        self._columns, self._is_headed = list(columns), False

    def lines(self, rows: Sequence[Mapping[str, object]]) -> str:
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        if rows and not self._is_headed:
            self._columns, self._is_headed = self._columns or list(rows[0]), True
            writer.writerow(map(_cell, self._columns))
        writer.writerows([_cell(row.get(column)) for column in self._columns] for row in rows)
        return text.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_MARKS) else text
