"""What is written in one place on a sheet, such as 24, ? or 74+5, and the turns that it makes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cpsolver import limits
from cpsolver.errors import InputError, quoted

_SIGNED = r"[-+]\d{1,5}"
_ENTRY = re.compile(rf"(\d{{1,5}}|\?)?((?:{_SIGNED})*)", re.ASCII)
NO_SCORE = re.compile(r"-+|x|pass(?:ed)?|ex(?:ch(?:anged?)?)?\.?|swap", re.I)


class SheetTurn(NamedTuple):
    """One turn as it was written."""

    score: int | None  # 0 for a pass, an exchange or a withdrawn play; None if it cannot be read
    extras: tuple[int, ...] = ()  # signed entries that follow: bonuses, overtime, the tiles left
    total: int | None = None  # the running total, where one is written beside the score


class ScoreSheet(NamedTuple):
    """The players' names, the first to play first, and every turn in the order of play."""

    names: tuple[str, ...]
    turns: tuple[SheetTurn, ...]
    is_in_columns: bool = False  # so the tiles left may be written with no sign
    final_totals: tuple[int | None, ...] = ()  # by seat, if a last row has them


class Entry(NamedTuple):
    """A number with no sign, which may be missing or unreadable, and any signed ones after it."""

    is_turn: bool
    number: int | None
    signed: tuple[int, ...]


def read_entries(texts: Sequence[str]) -> list[Entry]:
    """Some people write + before every score. It then marks no bonus."""
    check_length(len(texts))
    if 2 * sum(text.startswith("+") for text in texts) > len(texts):
        texts = [text.removeprefix("+") for text in texts]
    return list(map(read_entry, texts))


def read_entry(text: str) -> Entry:
    if not (text and (match := _ENTRY.fullmatch(_plain(text)))):
        advice = "write 24, 0 for a pass, ? if it cannot be read, 24+5 with a bonus, or 24-24 if"
        advice += " it was withdrawn"
        if re.search(r"\.[a-z]+$", text, re.I):
            advice += ". A file is given as @FILE"
        raise InputError(f"the sheet has {quoted(text)}, which is no score: {advice}")
    number = int(match[1]) if match[1] not in (None, "?") else None
    return Entry(bool(match[1]), number, tuple(map(int, re.findall(_SIGNED, match[2]))))


def is_entry(text: str) -> bool:
    return bool(text and _ENTRY.fullmatch(_plain(text)))


def add_entry(turns: list[SheetTurn], entry: Entry) -> None:
    """A signed number belongs to the turn before it, and withdraws it if it cancels its score."""
    if entry.is_turn:
        turns.append(SheetTurn(entry.number))
    elif not turns:
        raise InputError(f"{entry.signed[0]:+} has a sign, but follows no turn")
    for points in entry.signed:
        score, extras, _ = last = turns[-1]
        is_withdrawn = score and points == -score and not extras
        turns[-1] = (
            last._replace(score=0) if is_withdrawn else last._replace(extras=(*extras, points))
        )


def check_length(turns: int) -> None:
    if turns > limits.SHEET_TURNS:
        raise InputError(f"a sheet is limited to {limits.SHEET_TURNS} turns")


def _plain(text: str) -> str:
    """A spreadsheet may write 24 as 24.0."""
    text = re.sub(r"\s*([-+])\s*", r"\1", text.strip())
    return "0" if NO_SCORE.fullmatch(text) else re.sub(r"[.,]0+$", "", text)
