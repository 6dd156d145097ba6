"""Lookups beside plain string handling over the same words."""

import json
import random
import re
import subprocess
import sys
from collections import Counter

import pytest

import cpsolver
from tests.games import small_game


@pytest.mark.parametrize("seed", range(15))
def test_hooks_anagrams_and_patterns(seed):
    words, rng = small_game(seed, words=(60, 120)).words, random.Random(seed)
    lexicon = cpsolver.load_words(words)
    for _ in range(20):
        word = "".join(rng.choices("ABC", k=rng.randint(1, 4)))
        found = cpsolver.look_up(word.lower(), words=lexicon)
        assert (found.word, found.valid) == (word, word in words)
        assert found.front == tuple(letter for letter in "ABCDE" if letter + word in words)
        assert found.back == tuple(letter for letter in "ABCDE" if word + letter in words)

        tiles, pattern = ("".join(rng.choices(x, k=rng.randint(2, 4))) for x in ("AB?", "AB?*"))
        same_length = (each for each in sorted(words) if len(each) == len(tiles))
        made = [w for w in same_length if not Counter(tiles.replace("?", "")) - Counter(w)]
        fit = [w for w in sorted(words) if re.fullmatch(pattern.translate({63: ".", 42: ".*"}), w)]
        assert list(cpsolver.find_words(anagram=tiles, words=lexicon).words) == made
        assert list(cpsolver.find_words(pattern=pattern, words=lexicon).words) == fit
        both = cpsolver.find_words(anagram=tiles, pattern=pattern, words=lexicon)
        assert set(both.words) == set(made) & set(fit)


def test_tiles_of_several_letters_and_accents():
    given = {"rules": "spanish", "words": ["ocho", "chocho", "canción"]}
    assert cpsolver.look_up("ocho", **given).front == ("CH",)
    assert cpsolver.look_up("Canción", **given).valid
    assert not cpsolver.look_up("kilo", **given).valid
    assert cpsolver.find_words(pattern="?._", **given).words == ("OCHO",)
    assert cpsolver.find_words(anagram="choó", **given).words == ("OCHO",)


def test_the_exit_status_says_whether_every_word_is_listed(cli):
    ran = cli("words", "heat", "heatx", "--json")
    assert [json.loads(line)["valid"] for line in ran.out.splitlines()] == [True, False]
    assert (ran.status, cli("words", "heat").status, cli("words").status) == (1, 0, 2)
    assert "--pattern" in cli("words", "h?at").err
    assert "\x1b" not in cli("words", "a\x1b[2J").out


def test_no_solver_is_loaded():
    code = (
        "import sys; from cpsolver.cli.main import run; run(['words', '--pattern', 'Q??Z'])\n"
        "print({'ortools', 'networkx', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


@pytest.mark.parametrize("tiles", ["QUIZE", "EAT?", "ZZAP??"])
def test_the_words_from_some_tiles_with_their_scores(tiles):
    words = ["AT", "EAT", "TEA", "TEAT", "QUIZ", "QI", "PIZZA", "PIZZAZ", "ZA", "QUIZZES"]
    values, held = {"Q": 10, "Z": 10, "P": 3, "?": 0}, Counter(tiles)
    scores = {
        word: sum(values.get(letter, 1) for letter in (Counter(word) & held).elements())
        for word in words
        if (Counter(word) - held).total() <= held["?"]
    }
    longest, highest = (
        cpsolver.find_words(tiles=tiles, by=by, words=words) for by in ("length", "score")
    )
    assert longest.scores == highest.scores == scores
    assert list(longest.words) == sorted(scores, key=lambda word: (-len(word), -scores[word], word))
    assert list(highest.words) == sorted(scores, key=lambda word: (-scores[word], -len(word), word))
