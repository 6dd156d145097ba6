"""What a sample of a word list's lines shows about its layout. A row is a line's fields."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, takewhile, zip_longest

Fields = list[str]

ENOUGH = 8  # lines, for their order to be no accident

_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[-'·])*")
_LABEL = re.compile(r"[^\s\d\[\]().]+")  # and so no count, definition or part of speech
_VERDICT = re.compile(
    r"[01nxy✓✔✗✘]|yes|no|true|false|ok|good|bad|phone?y|(?:in)?valid|not [a-z ]{1,15}|(?:il)?legal"
    r"|ja|nein?|nee|oui|non|s[ií]|tak|nie|wahr|falsch|vrai|faux",
    re.IGNORECASE,
)


def are_bare_words(row: Fields) -> bool:
    """A word in capitals before small letters has a definition."""
    is_defined = row[0].isupper() and not all(map(str.isupper, row))
    return not is_defined and all(map(_WORD.fullmatch, row))


def are_all_words(rows: list[Fields]) -> bool:
    """They are in order along the lines or down the columns, or are forms of each line's first."""
    along = list(chain.from_iterable(rows))
    down = [word for column in zip_longest(*rows) for word in column if word]
    is_telling = len(rows) >= ENOUGH or len(rows[0]) > 2
    are_forms = nearly_all(word[:1] == row[0][:1] for row in rows for word in row[1:])
    return nearly_distinct(along) and (
        in_order(along)
        or (is_telling and in_order(down) and all(map(in_order, rows[:-1])))
        or (are_forms and most(row[1].startswith(row[0][:2]) for row in rows))
    )


def are_surely_defined(rows: list[Fields]) -> bool:
    """Definitions repeat their words, where a list does not."""
    rest = [word.lower() for row in rows for word in row[1:]]
    return "a" in rest or not nearly_distinct(rest)


def could_be_verdicts(sample: list[str], is_first: bool) -> bool:
    """From some cells of a column. The one that says no may be anywhere else."""
    cells = list(filter(None, sample))
    return bool(cells) and (_are_known_verdicts(cells) or (len(set(cells)) <= 2 and not is_first))


def are_verdicts(column: list[str]) -> bool:
    """In words that are known here, or in any two that take turns, such as T and F."""
    cells = list(filter(None, column))
    is_two_valued = len(set(cells)) == 2 < len(cells) and all(map(_LABEL.fullmatch, set(cells)))
    return is_two_valued or _are_known_verdicts(cells)


def _are_known_verdicts(cells: list[str]) -> bool:
    return bool(cells) and nearly_all(bool(_VERDICT.fullmatch(cell)) for cell in cells)


def could_be_headwords(heads: list[str]) -> bool:
    """A word may have several entries in a row, but a category or running text repeats at will."""
    return nearly_distinct(heads) or (in_order(heads) and 5 * len(set(heads)) > len(heads))


def are_hook_columns(rows: list[Fields]) -> bool:
    """Front hooks, the word and perhaps back hooks. A word with no hooks leaves a column empty."""
    fitting = [
        row
        for row in rows
        if len(row) > 1 and len(row[1]) > 1 and row[1].isalpha() and all(map(are_hooks, row[::2]))
    ]
    has_short_hooks = any(len(hooks) < 2 for row in fitting for hooks in row[::2])
    return has_short_hooks and 10 * len(fitting) >= 9 * (len(rows) - (len(rows) > 2))


def have_small_hooks(rows: list[Fields]) -> bool:
    """The words are in capitals, and some follow their front hooks."""
    hooked = [row for row in rows if len(row) > 1 and row[0].islower() and row[1].isupper()]
    in_capitals = len(hooked) + sum(row[0].isupper() for row in rows)
    return (
        bool(hooked) and 2 * in_capitals > len(rows) and nearly_all(are_hooks(r[0]) for r in hooked)
    )


def have_capital_hooks(rows: list[Fields]) -> bool:
    only_one_word = nearly_all(sum(not are_hooks(field) for field in row) <= 1 for row in rows)
    return only_one_word and any(are_hooks(row[0]) and not are_hooks(row[1]) for row in rows)


def anagrams_after(row: Fields) -> Fields:
    """Those that follow the first field, perhaps after hooks, and not those in a definition."""
    letters = sorted("".join(row[:1]).lower())

    def is_anagram(field: str) -> bool:
        return len(field) == len(letters) and sorted(field.lower()) == letters

    first = next((n for n, field in enumerate(row[1:3], 1) if is_anagram(field)), len(row))
    run = takewhile(is_anagram, row[first:])
    return [field for field in run if field.isupper() == row[first].isupper()]


def is_alphagram(field: str) -> bool:
    letters = [letter for letter in field if letter.isascii()]  # accents sort by the language
    return letters == sorted(letters)


def are_hooks(field: str) -> bool:
    return not field or (field.isalpha() and is_alphagram(field) and len(set(field)) == len(field))


def in_order(words: Sequence[str]) -> bool:
    """Nearly, since lists start again at each length and sort accents in their own way."""
    return nearly_all(a <= b for a, b in pairwise(map(str.casefold, words)))


def nearly_distinct(words: Sequence[str]) -> bool:
    return 5 * len(set(words)) > 4 * len(words)


def most(tests: Iterable[object]) -> bool:
    results = list(map(bool, tests))
    return 2 * sum(results) > len(results)


def nearly_all(tests: Iterable[bool]) -> bool:
    results = list(tests)
    return 10 * sum(results) >= 9 * len(results)
