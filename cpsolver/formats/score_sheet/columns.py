"""A sheet with columns for each player: of scores, of running totals, or both."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise, zip_longest
from typing import NamedTuple

from cpsolver.errors import InputError
from cpsolver.game_record.record import usual_names
from .entries import (
    NO_SCORE,
    ScoreSheet,
    SheetTurn,
    add_entry,
    check_length,
    is_entry,
    read_entries,
    read_entry,
)

_TOTAL = re.compile(r"total|running|cumul|sum\b", re.I)
_NO_PLAYER = re.compile(r"\b(?:spread|diff\w*|lead|notes?|time|clock)\b", re.I)
_NO_NAME = re.compile(r"\b(?:scores?|points|pts|totals?|running|words?|plays?|turns?)\b|#", re.I)
_HEADING_ROWS = 5

Cells = Sequence[str]


class _Column(NamedTuple):
    name: str
    cells: Cells


def read_columns(rows: list[list[str]], players: int) -> ScoreSheet:
    """More players than the position has are believed only if the heading names each."""
    check_length(len(rows) // 2)
    of_scores, of_totals = _numbered_columns(rows)
    if not of_scores:
        of_scores, of_totals = [_Column(name, _differences(cells)) for name, cells in of_totals], []
    pairs = list(zip_longest(of_scores, of_totals, fillvalue=_Column("", ())))
    names = [scores.name or totals.name for scores, totals in pairs]
    are_named = len(set(names) - {""}) == len(names) > 2
    if len(of_totals) not in (0, len(of_scores)) or not (len(names) == players or are_named):
        raise InputError(
            f"the sheet has {len(of_scores)} columns of scores and {len(of_totals)} of totals, for"
            f" {players} players: head each with its player's name, and Total where it is one"
        )
    starts = [next(row for row, text in enumerate(each.cells) if text) for each in of_scores]
    opener = starts.index(min(starts))
    filled = _with_passes([_with_unknown(own.cells, totals.cells) for own, totals in pairs], opener)
    seats = [
        (name, *_turns_in(cells, totals.cells))
        for name, cells, (_, totals) in zip(names, filled, pairs, strict=True)
    ]
    own_names, by_seat, finals = zip(*seats[opener:], *seats[:opener], strict=True)
    named = (own or usual for own, usual in zip(own_names, usual_names(len(names)), strict=True))
    return ScoreSheet(tuple(named), interleaved(by_seat), True, finals)


def interleaved(by_seat: Sequence[Sequence[SheetTurn]]) -> tuple[SheetTurn, ...]:
    """The players' turns in the order of play. One who has too few passes."""
    turns = [each for row in zip_longest(*by_seat) for each in row]
    while turns and turns[-1] is None:
        turns.pop()
    check_length(len(turns))
    return tuple(each or SheetTurn(0) for each in turns)


def _numbered_columns(rows: list[list[str]]) -> tuple[list[_Column], list[_Column]]:
    """The columns of scores, and those of totals. Others hold words, notes or turn numbers."""
    heading, body = _heading_and_body(rows)
    of_scores: list[_Column] = []
    of_totals: list[_Column] = []
    name = ""
    for column in zip_longest(*heading, *body, fillvalue=""):
        title, cells = " ".join(column[: len(heading)]), column[len(heading) :]
        numbers = [int(match[0]) for text in cells if (match := re.match(r"\+?[0-9]{1,9}", text))]
        if _NO_PLAYER.search(title) or (
            len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        ):
            continue
        name = " ".join(_NO_NAME.sub("", title).split()) or name  # it may head a column of words
        if 2 * sum(map(is_entry, cells)) > sum(map(bool, cells)) and 5 * len(numbers) > len(cells):
            are_totals = _TOTAL.search(title) or _keep_rising(numbers)
            (of_totals if are_totals else of_scores).append(_Column(name, cells))
            name = ""
    return of_scores, of_totals


def _heading_and_body(rows: list[list[str]]) -> tuple[list[list[str]], list[list[str]]]:
    """A title may have a number in it, so the heading is the last early row of names alone."""
    is_wordy = [not any(map(is_entry, row)) for row in rows[:_HEADING_ROWS]]
    named = [n for n, wordy in enumerate(is_wordy) if wordy and sum(map(bool, rows[n])) > 1]
    first = max([*(n + 1 for n in named), [*is_wordy, False].index(False)])
    body = dropwhile(lambda row: set(row) == {"-"}, rows[first:])  # a row of units
    return [rows[n] for n in named[-2:]], list(body)


def _keep_rising(numbers: list[int]) -> bool:
    """Whether they look like running totals. A withdrawn play or the ending may lower one."""
    falls = sum(later < earlier for earlier, later in pairwise(numbers))
    return len(numbers) > 3 and 6 * falls <= len(numbers) and max(numbers) > 2 * numbers[0]


def _differences(totals: Cells) -> list[str]:
    """The scores that running totals imply."""
    scores: list[str] = []
    before: int | None = 0
    for text in totals:
        if not text or NO_SCORE.fullmatch(text):
            scores.append(text)
            continue
        is_turn, total, signed = read_entry(text)
        score = "?" if total is None or before is None else str(total - before)
        scores.append(score * is_turn + "".join(f"{each:+}" for each in signed))
        now = total if is_turn else before
        before = None if now is None else now + sum(signed)
    return scores


def _with_unknown(scores: Cells, totals: Cells) -> list[str]:
    """A running total with no score beside it is a turn too, unless it is the final one."""
    last = max((row for row, text in enumerate(totals) if text), default=0)
    return [text or "?" * (row < last and bool(totals[row])) for row, text in enumerate(scores)]


def _with_passes(columns: Sequence[Cells], opener: int) -> list[list[str]]:
    """An empty cell beside another player's turn is a pass, unless each turn has its own row."""
    turns_in_row = [sum(text[:1].isdecimal() for text in row) for row in zip(*columns, strict=True)]
    is_staggered = 2 * sum(turns > 1 for turns in turns_in_row) < turns_in_row.count(1) - 2
    filled = [list(cells) for cells in columns]
    for seat, cells in enumerate([] if is_staggered else filled):
        last = max(row for row, text in enumerate(cells) if text[:1].isdecimal() or not row)
        for row in range(seat < opener, last):
            cells[row] = cells[row] or "0" * (turns_in_row[row] > 0)
    return filled


def _turns_in(scores: Cells, totals: Cells) -> tuple[list[SheetTurn], int | None]:
    """One player's turns, and any final total that stands alone below them."""
    rows = [row for row in zip_longest(scores, totals, fillvalue="") if any(row)]
    numbers, final = [_number(score) or 0 for score, _ in rows], None
    *earlier, last = numbers
    # No turn of a whole game scores most of its total, so such a figure is a total, right or wrong.
    is_sum = (
        3 * last > 2 * sum(earlier) > 0 if len(rows) > 7 else len(rows) > 4 and last == sum(earlier)
    )
    if is_sum or not rows[-1][0]:
        final = _number(max(rows.pop(), key=bool))
    rows = [(score, total) for score, total in rows if score]
    turns: list[SheetTurn] = []
    for entry, (_, total) in zip(read_entries([score for score, _ in rows]), rows, strict=True):
        add_entry(turns, entry)
        turns[-1] = turns[-1]._replace(total=_number(total))
    return turns, final


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch("-?[0-9]{1,9}", text) else None
