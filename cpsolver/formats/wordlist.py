"""Word lists, from tournament lists with definitions to spelling dictionaries with names.

Lists run to millions of lines, so each step works on the whole text at once.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cpsolver import limits
from cpsolver.arguments import checked
from cpsolver.errors import InputError, located, log
from cpsolver.formats.files import StrPath, lines_of, name_of, read_text
from cpsolver.formats.rulefile import DEFAULT, RulesLike, load_rules
from cpsolver.formats.settings import data_folder
from cpsolver.game.lexicon import Letters, Lexicon
from cpsolver.game.position import Position
from cpsolver.game.rules import Rules

WordsLike = Lexicon | StrPath | Iterable[str] | None

# Each character becomes one byte: its letter's index, plus _SMALL if it is small, or one of these.
_NEWLINE, _FOREIGN, _NO_LETTER = 125, 126, 127
_SMALL = 128
_STAND_INS = 0xF0000  # private characters, for tiles of several letters

_SPACE = "[^\\S\n]"
_PADDING = re.compile(rf'^(?:{_SPACE}|["\ufeff])+|(?<![^\S\n]|[",;])(?:{_SPACE}|[",;])+$', re.M)
_DEFINED = re.compile(r'^([^\s",;]+)"?([ \t,;])(.*)$', re.M)


@checked
def load_words(
    source: WordsLike = None, rules: RulesLike = DEFAULT, *, encoding: str | None = None
) -> Lexicon:
    """The words in a file (plain or .gz) or a collection; by default, the rule set's own list."""
    rules = load_rules(rules)
    if isinstance(source, Lexicon):
        source.check_alphabet(rules.alphabet)
        return source
    if source is None and (source := rules.words) is None:
        raise InputError(f"the {rules.name} rules have no word list: give one with `words=`")
    if isinstance(source, Path) and source is rules.words and source.is_relative_to(data_folder()):
        return _bundled(source, rules)
    if isinstance(source, str | PathLike):
        return _load(source, rules, encoding)
    return read_words("\n".join(lines_of("\n".join(source))), rules)[0]


class WordLists:
    """One source of words, loaded once for each kind of rules that positions bring."""

    def __init__(self, source: WordsLike, encoding: str | None) -> None:
        self._source, self._encoding = source, encoding
        self._loaded: dict[object, Lexicon] = {}
        self._names_passed_over = {""}

    def for_position(self, position: Position) -> Lexicon:
        rules, name = position.rules, position.list_name
        longest = max(rules.height, rules.width)
        key = rules.alphabet.letters, rules.words, rules.spellings, rules.capitalised_words, longest
        if key not in self._loaded:
            self._loaded[key] = load_words(self._source, rules, encoding=self._encoding)
        if self._source is None and name not in self._names_passed_over:
            self._names_passed_over.add(name)
            log.warning(
                "the bundled word list is used in place of %s; give another with `words=`", name
            )
        return self._loaded[key]


def read_words(text: str, rules: Rules) -> tuple[Lexicon, str]:
    """The words of a list, and a line on what was left out of it, if anything was."""
    codes = _codes(_headwords(text), rules)
    ends = np.flatnonzero(codes == _NEWLINE)
    starts = np.append(0, ends[:-1] + 1)
    starts, lengths = starts[ends > starts], (ends - starts)[ends > starts]
    wanted = np.ones(len(starts), bool)
    left_out = []
    for reason, unwanted in _unwanted(codes, starts, lengths, rules).items():
        if count := np.count_nonzero(wanted & unwanted):
            left_out.append(f"{count:,} {reason}")
        wanted &= ~unwanted
    summary = f"left out {np.count_nonzero(~wanted):,} of {len(wanted):,} entries: "
    summary = summary + ", ".join(left_out) if left_out else ""
    if not wanted.any():
        raise InputError(f"the word list has no words for these rules. {summary}".strip())
    codes = codes % _SMALL
    by_length = {
        length: np.lib.stride_tricks.sliding_window_view(codes, length)[chosen]
        for length in range(2, max(rules.height, rules.width) + 1)
        if len(chosen := starts[wanted & (lengths == length)])
    }
    return Lexicon(rules.alphabet, by_length), summary


@lru_cache(maxsize=4)
def _bundled(path: Path, rules: Rules) -> Lexicon:
    with located("the bundled word list"):
        return read_words(read_text(path), rules)[0]


def _load(path: StrPath, rules: Rules, encoding: str | None) -> Lexicon:
    with located(name_of(path)):
        lexicon, summary = read_words(read_text(path, encoding, limits.WORD_LIST_BYTES), rules)
    if summary:
        log.warning("%s: %s", name_of(path), summary)
    return lexicon


def _headwords(text: str) -> str:
    """The text without padding and definitions. A title or a phrase keeps its spaces."""
    if not any(mark in text for mark in ' \t\xa0",;\ufeff'):
        return text
    first, _, rest = _PADDING.sub("", text).lstrip("\n").partition("\n")
    entries = [line for line in rest[:20_000].split("\n") if line]
    mostly_defined = 2 * sum(map(bool, map(_DEFINED.match, entries))) > len(entries)

    def headword(entry: re.Match[str]) -> str:
        word, separator, definition = entry.groups()
        in_column = separator == "\t" or (separator != " " and mostly_defined)
        defined = word.isupper() and (mostly_defined or not definition.isupper())
        return word if in_column or defined else entry[0]

    # A title may open with a word in capitals too, but it stands apart or out of order.
    in_order = entries[:8] == sorted(entries[:8])
    is_title = bool(entries) and (
        (rest.startswith("\n") and "\n\n" not in rest[1:200].strip())
        or (in_order and len(entries) >= 8 and first > entries[0])
        or not any(map(_DEFINED.match, entries))
    )
    return f"{first if is_title else _DEFINED.sub(headword, first)}\n{_DEFINED.sub(headword, rest)}"


class _Codes(dict[int, int]):
    def __missing__(self, character: int) -> int:
        self[character] = _FOREIGN if chr(character).isalpha() else _NO_LETTER
        return self[character]


def _codes(text: str, rules: Rules) -> Letters:
    alphabet = rules.alphabet
    for written, capitals in rules.spellings:
        smalls = "".join(alphabet.smalls[alphabet.kind(face)] for face in alphabet.split(capitals))
        text = text.replace(written.lower(), smalls).replace(written, capitals)
        if len(written.upper()) == len(written) and written.upper() not in alphabet.faces:
            text = text.replace(written.upper(), capitals)
    table = _Codes({ord("\n"): _NEWLINE})
    for face in sorted(alphabet.faces, key=len, reverse=True):
        letter, small = alphabet.faces[face]
        character, code = face, letter + _SMALL * small
        if len(face) > 1:
            character = chr(_STAND_INS + code)
            for form in (f"[{face}]", face) if small else (f"[{face}]", face, face.capitalize()):
                text = text.replace(form, character)
        table[ord(character)] = code
    if text.isascii():  # bytes are translated twenty times as fast as text
        return np.frombuffer(
            f"{text}\n".encode().translate(bytes(table[n] for n in range(256))), "u1"
        )
    return np.frombuffer((text + "\n").translate(table).encode("latin-1"), np.uint8)


def _unwanted(
    codes: Letters, starts: NDArray[np.intp], lengths: NDArray[np.intp], rules: Rules
) -> dict[str, NDArray[np.bool_]]:
    """For each reason to leave entries out, the entries that it applies to."""

    def holding(code: int) -> NDArray[np.bool_]:
        entries = np.zeros(len(starts), bool)
        entries[np.searchsorted(starts, np.flatnonzero(codes == code), side="right") - 1] = True
        return entries

    not_words = holding(_NO_LETTER)
    capital, small = codes[starts] < _NEWLINE, codes[starts] >= _SMALL
    has_names = (
        not rules.capitalised_words and (small & ~not_words).sum() > (capital & ~not_words).sum()
    )
    return {
        "with spaces, digits or punctuation": not_words,
        "capitalised as names": capital & has_names,
        "with letters that are not tiles": holding(_FOREIGN),
        "of one letter": lengths < 2,
        "too long for the board": lengths > max(rules.height, rules.width),
    }
