"""Where a word list keeps its words: alone, several to a line, or among counts and definitions.

A layout is judged from a sample, and holds only if most lines have it. What fits no layout is left
as it is, and so is counted as no word.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise, zip_longest
from typing import NoReturn

from cpsolver.errors import InputError, located, quoted

Fields = list[str]

_SAMPLE = 20_000  # characters
_ENOUGH = 8  # lines, for their order to be no accident
_SPACE = "[^\\S\n]"
_PADDING = re.compile(rf'^(?:{_SPACE}|["\ufeff])+|(?<![^\S\n]|[",;])(?:{_SPACE}|[",;])+$', re.M)
_NEW_WORD_MARK = re.compile(r'[#+$^%](?<=[^\W\d_].)[#+$^%]*+(?![^\s",;|])')
_AFFIX_FLAGS = re.compile(r"^[^\s/]++/\S+", re.M)
_FIELD = re.compile(r'[^\s",;|]+')
_COLUMN_MARK = re.compile(r'"?[\t,;|] *"?')
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[-'·])*")
_NUMBER = r"[0-9][0-9.,e%)+-]*+"
_NUMBER_BEFORE = re.compile(r'^[0-9][0-9.)]*+"?[ \t,;|]+"?', re.M)
_COUNT_AFTER = re.compile(rf'^([^\s",;|]+)"?[ \t,;|]+"?{_NUMBER}(?!\w).*$', re.M)
_DEFINED = re.compile(r'^([^\s",;|]+)"?(?: +(?=[\t|]))?([ \t,;|])(.*)$', re.M)
_HEADING = re.compile(r"(?i)(?:words?|alphagram|front hooks?)\W+(?:word|def|mean|count|freq)")
_PROSE = frozenset(["a", "an", "and", "for", "in", "of", "or", "that", "the", "to", "with"])


def one_to_a_line(text: str) -> str:
    """The list with nothing but an entry on each line."""
    if any(mark in text for mark in "#+$^%"):
        text = _NEW_WORD_MARK.sub("", text)
    if "/" in text:
        _refuse_affix_flags(text)
    if not any(mark in text for mark in ' \t\xa0",;|\ufeff'):
        return text
    if _HEADING.match(text.lstrip('\ufeff"')):
        text = text[len(text.partition("\n")[0]) :]
    if _has_hook_columns(_sample(text)):
        return _each_line(text, lambda line: _COLUMN_MARK.split(line, 2)[1:2] or [line])
    text = _PADDING.sub("", text)
    first, _, rest = text.lstrip("\n").partition("\n")
    title = first if _is_title(first, rest) else ""
    return f"{title}\n{_entries(text.replace(title, '', 1))}"


def _is_title(first: str, rest: str) -> bool:
    """A title may open with a word too, but it stands apart, out of order or in another case."""
    entries = [line for line in rest[:_SAMPLE].split("\n") if line]
    in_order = len(entries) >= _ENOUGH and entries[:_ENOUGH] == sorted(entries[:_ENOUGH])
    return bool(entries) and (
        (rest.startswith("\n") and "\n\n" not in rest[1:200].strip())
        or (in_order and first > entries[0])
        or not any(map(_DEFINED.match, entries))
        or (
            first[:2].istitle()
            and first[1:2].islower()
            and not any(e[:2].istitle() for e in entries)
        )
    )


def _entries(text: str) -> str:
    if _most(map(_NUMBER_BEFORE.match, _sample(text))):
        text = _NUMBER_BEFORE.sub("", text)
    lines = _sample(text)
    rows = list(map(_FIELD.findall, lines))
    if not _most(len(row) > 1 for row in rows):
        return _without_definitions(text, separator=None)
    if _most(map(_COUNT_AFTER.match, lines)):
        return _COUNT_AFTER.sub(r"\1", text)
    return _from_fields(text, lines, [row for row in rows if len(row) > 1])


def _from_fields(text: str, lines: list[str], rows: list[Fields]) -> str:
    """Most lines have several fields, and `rows` are a sample of those."""
    if _most(map(_anagrams_after, rows)) and _nearly_all(_is_alphagram(row[0]) for row in rows):
        return _each_line(text, lambda line: _anagrams_after(_FIELD.findall(line)) or [line])
    hooked = [row for row in rows if row[0].islower() and row[1].isupper()]
    heads_in_capitals = _most(row[0].isupper() or row in hooked for row in rows)
    if hooked and heads_in_capitals and _nearly_all(_are_hooks(row[0]) for row in hooked):
        return _each_line(text, _first_in_capitals)
    separators = [match[2] for match in map(_DEFINED.match, lines) if match]
    separator = max(" \t,;|", key=separators.count)
    wordy = list(filter(_could_be_words, rows))
    if 2 * len(wordy) > len(rows):
        if _are_words_in_order(wordy):
            return "\n".join(_FIELD.findall(text))
        if _has_capital_hooks(wordy):
            _refuse(text, "hooks cannot be told from words here: save it with tabs between columns")
        if not _are_defined(wordy, separator):
            _refuse(
                text,
                "this may be several words, or one word and what is said of it: save the list with"
                " one word to a line",
            )
    heads = [row[0] for row in rows]
    if separator == " " and not (_nearly_distinct(heads) or _in_order(heads)):
        _refuse(text, "this reads as running text, and not as a word with its definition")
    return _without_definitions(text, separator)


def _sample(text: str) -> list[str]:
    """Lines from the middle, where the words are like most."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    lines = text[start : start + _SAMPLE].split("\n")
    return [line for line in (lines[1:-1] if start and len(lines) > 2 else lines) if line.strip()]


def _each_line(text: str, entries: Callable[[str], Fields]) -> str:
    return "\n".join([entry.strip(' "') for line in text.split("\n") for entry in entries(line)])


def _without_definitions(text: str, separator: str | None) -> str:
    """`separator` follows the word on most lines. A phrase keeps its spaces."""

    def headword(entry: re.Match[str]) -> str:
        word, mark, definition = entry.groups()
        in_column = mark in ("\t", separator) or (mark != " " and separator is not None)
        defined = word.isupper() and (separator is not None or not definition.isupper())
        return word if in_column or defined else entry[0]

    return _DEFINED.sub(headword, text)


def _could_be_words(row: Fields) -> bool:
    """A word in capitals before small letters has a definition."""
    is_defined = row[0].isupper() and not all(map(str.isupper, row))
    return not is_defined and all(map(_WORD.fullmatch, row))


def _are_words_in_order(rows: list[Fields]) -> bool:
    """Along the lines or, as in a printed page, down the columns."""
    along = list(chain.from_iterable(rows))
    down = [word for column in zip_longest(*rows) for word in column if word]
    is_telling = len(rows) >= _ENOUGH or len(rows[0]) > 2
    if len(rows) == 1 or not _nearly_distinct(along):
        return is_telling and len(rows) == 1 and not _is_prose(rows)
    return _in_order(along) or (is_telling and _in_order(down) and all(map(_in_order, rows[:-1])))


def _are_defined(rows: list[Fields], separator: str) -> bool:
    """Whether lines of bare words, in no order, each define their first."""
    rest, lengths = [word for row in rows for word in row[1:]], {len(row) for row in rows[:-1]}
    is_second_column = separator == "\t" and not any(len(row) > 2 for row in rows)
    is_telling = len(rows) >= _ENOUGH or len(lengths) > 1
    is_sorted = is_telling and _in_order([row[0] for row in rows])
    return _is_prose(rows) or not _nearly_distinct(rest) or is_second_column or is_sorted


def _is_prose(rows: list[Fields]) -> bool:
    return 4 * sum(not _PROSE.isdisjoint(map(str.lower, row[1:])) for row in rows) > len(rows)


def _has_hook_columns(lines: list[str]) -> bool:
    """Front hooks, the word and perhaps back hooks. A word with no hooks leaves a column empty."""
    rows = [[cell.strip(' "') for cell in _COLUMN_MARK.split(line, 3)[:3]] for line in lines]
    fitting = [
        row
        for row in rows
        if len(row) > 1 and len(row[1]) > 1 and row[1].isalpha() and all(map(_are_hooks, row[::2]))
    ]
    has_short_hooks = any(len(row[0]) < 2 or len(row) > 2 for row in fitting)
    return has_short_hooks and 10 * len(fitting) >= 9 * len(rows) - 9 * (len(rows) > 2)


def _has_capital_hooks(rows: list[Fields]) -> bool:
    only_one_word = _nearly_all(sum(not _are_hooks(field) for field in row) <= 1 for row in rows)
    return only_one_word and any(_are_hooks(row[0]) and not _are_hooks(row[1]) for row in rows)


def _first_in_capitals(line: str) -> Fields:
    return [next(filter(str.isupper, _FIELD.findall(line)[:2]), line)]


def _anagrams_after(row: Fields) -> Fields:
    return [field for field in row[1:] if sorted(field) == sorted(row[0])]


def _is_alphagram(field: str) -> bool:
    letters = [letter for letter in field if letter.isascii()]  # accents sort by the language
    return letters == sorted(letters)


def _are_hooks(field: str) -> bool:
    return not field or (field.isalpha() and _is_alphagram(field) and len(set(field)) == len(field))


def _in_order(words: Sequence[str]) -> bool:
    """Nearly, since lists start again at each length and sort accents in their own way."""
    return _nearly_all(a <= b for a, b in pairwise(map(str.casefold, words)))


def _nearly_distinct(words: Sequence[str]) -> bool:
    return 5 * len(set(words)) > 4 * len(words)


def _most(tests: Iterable[object]) -> bool:
    results = list(map(bool, tests))
    return 2 * sum(results) > len(results)


def _nearly_all(tests: Iterable[bool]) -> bool:
    results = list(tests)
    return 10 * sum(results) >= 9 * len(results)


def _refuse_affix_flags(text: str) -> None:
    """Such a dictionary opens with its number of stems, and lacks every form that they take."""
    is_counted, lines = text[:20].partition("\n")[0].strip().isdigit(), _sample(text)
    flagged = len(list(filter(_AFFIX_FLAGS.match, lines)))
    if flagged * (10 if is_counted else 2) > len(lines):
        cause = (
            "has Hunspell affix flags, which only Hunspell can expand: use the output of unmunch"
        )
        _refuse_at(text, _AFFIX_FLAGS.search(text), cause)


def _refuse(text: str, cause: str) -> NoReturn:
    _refuse_at(text, _DEFINED.search(text) or _FIELD.search(text), cause)


def _refuse_at(text: str, entry: re.Match[str] | None, cause: str) -> NoReturn:
    with located(line=entry and text.count("\n", 0, entry.start()) + 1):
        raise InputError(f"{quoted(entry[0] if entry else '')}: {cause}")
