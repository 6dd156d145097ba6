"""Which file an output may replace: one of its own kind, and unasked only one of cpsolver's."""

import re
from pathlib import Path
from typing import NamedTuple

from cpsolver.errors import InputError, located
from cpsolver.formats.files import STANDARD_STREAM, StrPath, name_of, read_start
from cpsolver.formats.outputs import check_writable, numbered, write_file

MARK = "Made by cpsolver"  # in every kind of file that may get a name of cpsolver's choosing

_MARKED = re.compile(rb"made.by\W+cpsolver", re.IGNORECASE)  # or as the key `made_by`


class FileKind(NamedTuple):
    name: str
    pattern: bytes  # that such a file begins with


SVG = FileKind("an SVG picture", rb"(?:\W*<[?!][^>]*>)*\W*<svg")
PNG = FileKind("a PNG picture", rb"\x89PNG")
PDF = FileKind("a PDF", rb"%PDF")
HTML = FileKind("a web page", rb"\W*<(?:!doctype )?html")
GCG = FileKind("a GCG game", rb"(?s:.*?)^(?:#player1 |>[^:\n]+:)")
LEAVES = FileKind("a leave file", rb"(?s:.*?)^\[?copies\b")
WINS = FileKind("a chances file", rb"(?s:.*?)^curves\b")
MODEL = FileKind("an exported model", rb"(?s:.*?)^variables")
ANSWERS = FileKind("a file of answers", rb"(?:[^\s\d]+[ \d]{8,}\r?\n)++\s*\Z")


def check_output(path: StrPath, kind: FileKind, is_named: bool = True) -> None:
    """Refuse it before a long run, not after it. `is_named` says that the user gave the name."""
    check_writable(path)
    if path == STANDARD_STREAM or not Path(path).is_file() or not (old := read_start(path)).strip():
        return
    with located(name_of(path)):
        if not re.match(kind.pattern, old, re.IGNORECASE | re.MULTILINE):
            raise InputError(f"is not {kind.name}, and is not replaced: choose another name")
        if not is_named and not _MARKED.search(old):
            raise InputError("was not made by cpsolver, and is not replaced: choose another name")


def is_made_here(path: StrPath) -> bool:
    return Path(path).is_file() and _MARKED.search(read_start(path)) is not None


def write_output(name: StrPath, content: str | bytes, kind: FileKind, number: int = 1) -> None:
    """To the file that the user named or, for a later position, to one beside it."""
    check_output(path := numbered(name, number), kind, is_named=number == 1)
    write_file(path, content)
