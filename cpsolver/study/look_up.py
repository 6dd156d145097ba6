"""Looking things up in a word list."""

import unicodedata
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

import numpy as np

from cpsolver import limits
from cpsolver.arguments import public
from cpsolver.errors import InputError, quoted
from cpsolver.formats.rulefile import DEFAULT
from cpsolver.formats.rules import RulesLike, load_rules
from cpsolver.formats.word_spelling import respelled
from cpsolver.formats.wordlist import WordsLike, load_words, typed_word
from cpsolver.game import Rack, Rules
from cpsolver.game.alphabet import GAP, bracketed
from cpsolver.game.lexicon import Letters
from cpsolver.game.notation import read_tiles
from cpsolver.game.position import opening


@dataclass(frozen=True)
class Lookup:
    """Whether a word is listed, and the letters that make a listed word before and after it."""

    word: str
    valid: bool
    front: tuple[str, ...]
    back: tuple[str, ...]
    word_list: str


@dataclass(frozen=True)
class WordsFound:
    """The words that a search of the list found, sorted. From some tiles, they have `scores`."""

    words: tuple[str, ...]
    word_list: str
    scores: dict[str, int] | None = None  # face values, in which a blank counts 0


@public
def look_up(
    word: str, *, rules: RulesLike = DEFAULT, words: WordsLike = None, encoding: str | None = None
) -> Lookup:
    """A word in any case, with its hooks. Accents fall away as they do in the list."""
    rules, word = load_rules(rules, encoding=encoding), word.strip()
    if not word or set(word) & set("?*"):
        raise InputError(f"{quoted(word)} is no word: search with `pattern=` or `anagram=`")
    lexicon, alphabet = load_words(words, rules, encoding=encoding), rules.alphabet
    alone = alphabet.faces.get(word.strip("[]"))  # no word, but it has hooks
    if (letters := bytes([alone.letter]) if alone else typed_word(word, rules)) is None:
        return Lookup(word.upper(), False, (), (), lexicon.name)
    front, back = (
        tuple(alphabet.letters[letter] for letter in sorted(lexicon.hooks(pattern)))
        for pattern in (bytes([GAP]) + letters, letters + bytes([GAP]))
    )
    return Lookup(lexicon.spell(letters), lexicon.holds(letters), front, back, lexicon.name)


@public
def find_words(
    *,
    anagram: str | None = None,
    pattern: str | None = None,
    tiles: str | None = None,
    by: Literal["length", "score"] = "length",
    rules: RulesLike = DEFAULT,
    words: WordsLike = None,
    encoding: str | None = None,
) -> WordsFound:
    """The words that use every tile of `anagram`, where ? is a blank, and fit `pattern`.

    In a pattern, ? is one tile and * any run. `tiles` in place of `anagram` gives the words that
    some of them make, with the longest first or, `by` "score", the highest.
    """
    if not (anagram or pattern or tiles) or (anagram and tiles):
        raise InputError(
            "give the tiles of an `anagram=` or some tiles to choose from, or a `pattern=`"
        )
    if by not in ("length", "score"):
        raise InputError('words are ordered by "length" or by "score"')
    if len(pattern or "") > limits.EXPRESSION_LENGTH:
        raise InputError(f"a pattern is limited to {limits.EXPRESSION_LENGTH:,} characters")
    rules = load_rules(rules, encoding=encoding)
    lexicon = load_words(words, rules, encoding=encoding)
    held = read_tiles(_as_tiles(anagram or tiles or "", rules), rules.alphabet)
    by_length = [group.words for group in lexicon.by_length.values()]
    if anagram or tiles:
        lengths = [len(held)] if anagram else range(len(held) + 1)
        by_length = [_made_from(held, each) for each in by_length if each.shape[1] in lengths]
    if pattern:
        by_length = [_fitting(_as_tiles(pattern.strip(), rules), each, rules) for each in by_length]
    found = {lexicon.spell(word): word for each in by_length for word in each.tolist()}
    if not tiles:
        return WordsFound(tuple(sorted(found)), lexicon.name)
    scores = {
        text: (held - (held - Rack.of(rules.alphabet, word))).value for text, word in found.items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        length, score = -len(found[text]), -scores[text]
        return (length, score, text) if by == "length" else (score, length, text)

    in_order = tuple(sorted(found, key=rank))
    return WordsFound(in_order, lexicon.name, {text: scores[text] for text in in_order})


def _as_tiles(text: str, rules: Rules) -> str:
    """Cut as a listed word is, so that Spanish CH is one tile. Puzzles write . or _ for any."""
    text = respelled(unicodedata.normalize("NFC", text), rules).replace(".", "?").replace("_", "?")
    return "".join(f if f[0] == "[" else bracketed(f) for f in rules.alphabet.split(text))


def _made_from(tiles: Rack, words: Letters) -> Letters:
    """The words that these tiles can spell, with blanks for any letters that they lack."""
    lacking = np.full(len(words), words.shape[1])
    for letter, count in enumerate(tiles.counts[:-1]):
        if count:
            lacking -= np.minimum(np.count_nonzero(words == letter, axis=1), count)
    return words.compress(lacking <= tiles.blanks, axis=0)


def _fitting(pattern: str, words: Letters, rules: Rules) -> Letters:
    """The words that fit a pattern. It uses the term `matches`, so that the two always agree."""
    fits = import_module("cpsolver.models.matches").matches.function(words, opening(rules), pattern)
    return words.compress(fits, axis=0)
