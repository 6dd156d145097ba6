"""Each layout of a list gives the words that it was made from, or names its line."""

import random
import zipfile
from itertools import groupby, product
from string import ascii_uppercase

import pytest

import cpsolver

ALL = sorted(cpsolver.load_words())
LISTED = set(ALL)
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MEANINGS = ["a small pet [n -S]", "to run (of water)", "having the means", "the 3rd of its kind"]


def front(word):
    return "".join(letter for letter in LETTERS if letter + word in LISTED)


def back(word):
    return "".join(letter for letter in LETTERS if word + letter in LISTED)


def each(line):
    return lambda words: [line(word, n) for n, word in enumerate(words)]


def across(count, separator):
    return lambda words: [separator.join(words[n : n + count]) for n in range(0, len(words), count)]


def down_the_columns(words):
    height = -(-len(words) // 3)
    return ["   ".join(words[n::height]) for n in range(height)]


LAYOUTS = {
    "definitions": each(lambda word, n: f"{word} {MEANINGS[n % 4]}"),
    "small definitions": each(lambda word, n: f"{word.lower()} {MEANINGS[n % 4]}"),
    "capital definitions": each(lambda word, n: f"{word} {MEANINGS[n % 4].upper()}"),
    "a sheet": lambda words: ["Word,Definition", *(f'{w},"a thing, or two"' for w in words)],
    "all in quotes": each(lambda word, n: f'"{word}","{MEANINGS[n % 4]}"'),
    "counts": each(lambda word, n: f"{word.lower()} {9000 - n}"),
    "a sheet of counts": lambda words: ["word;count", *(f"{w.lower()};1.5e3" for w in words)],
    "numbered": each(lambda word, n: f"{n + 1}. {word}"),
    "bullets": each(lambda word, n: f"- {word}"),
    "a title in capitals": lambda words: ["WORD LIST", *across(2000, " ")(words)],
    "marks": each(lambda word, n: word + ["#", "", "", "+", "", "$", ""][n % 7]),
    "marks and definitions": each(lambda word, n: f"{word}{'#' * (n % 2)}\t{MEANINGS[n % 4]}"),
    "alphagrams": each(lambda word, n: f"{''.join(sorted(word))}\t{word}"),
    "alphagrams and more": each(
        lambda word, n: f"{''.join(sorted(word))} {word} {MEANINGS[n % 4]}"
    ),
    "capital alphagrams": each(lambda word, n: f"{''.join(sorted(word))}: {word.lower()}"),
    "alphagrams after": each(lambda word, n: f"{word} {''.join(sorted(word))}"),
    "a colon": each(lambda word, n: f"{word.lower()}: {MEANINGS[n % 4]}"),
    "other marks": each(lambda word, n: [f"{word}*", f"{word} #", f"·{word}·", word][n % 4]),
    "a title of two lines": lambda words: ["NWL Word List", "COPYRIGHT 2020", "", *words],
    "comments": lambda words: ["# from the club", *across(4, " ")(words), "Words ending with Q"],
    "hooks in columns": each(lambda word, n: f"{front(word)}\t{word}\t{back(word)}"),
    "small hooks": each(lambda word, n: f"{front(word).lower()} {word} {back(word).lower()}"),
    "four to a line": across(4, " "),
    "with commas": across(5, ", "),
    "small, with tabs": lambda words: across(3, "\t")([word.lower() for word in words]),
    "all on one line": across(10**6, " "),
    "under a title": lambda words: ["Words to learn", *across(6, " ")(words)],
    "down the columns": down_the_columns,
}


def by_alphagram(first, later):
    def lines(words):
        for alphagram, anagrams in groupby(sorted(words, key=sorted), lambda w: "".join(sorted(w))):
            for n, word in enumerate(anagrams):
                yield (later if n else first).format(alphagram, f"{word} {MEANINGS[len(word) % 4]}")

    return lines


ZYZZYVA = [by_alphagram("{0:8}{1}", " " * 8 + "{1}"), by_alphagram("Q: {0}\nA: {1}", "A: {1}")]


@pytest.mark.parametrize("layout", ZYZZYVA)
def test_an_alphagram_that_is_written_once_for_its_anagrams(tmp_path, layout):
    for words in (["ACT", "CAT", "DOG", "GOD"], [word for word in ALL if len(word) == 4]):
        assert loaded(tmp_path, layout(words)) == set(words)


def loaded(folder, lines, rules="english"):
    (path := folder / "list.txt").write_text("\n".join(lines) + "\n", "utf-8", newline="\r\n")
    return set(cpsolver.load_words(path, rules))


@pytest.mark.parametrize("size", [12, 5000])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout(tmp_path, layout, size):
    words = sorted(random.Random(size).sample([word for word in ALL if len(word) < 7], size))
    assert loaded(tmp_path, LAYOUTS[layout](words)) == set(words)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["ZOO CAT DOG", "QUIZ ABLE TREE"], "line 1: 'ZOO CAT DOG': this may be several words"),
        (["", "CW HEAT HS", "ZEBRA S", "S CAT EST"], "line 2: .*hooks cannot be told"),
        (["3", "able", "cat/SM", "zebra"], "line 3: 'cat/SM': has Hunspell affix flags"),
        (
            ["the cat, it", "it was. so", "the end, of", "it all! so"],
            "line 1: .*same few words",
        ),
        (["noun\tcat", "verb\trun", "noun\tdog"], "line 1: .*one word to a line"),
        (["qi\tforce", "za\tpizza"], "line 1: .*may be several words"),
        (["word,valid", "cat,yes", "zzq,no", "dog,yes"], "line .*says yes or no"),
        (["CAT\ta pet\tTRUE", "ZZQ\ta noise\tFALSE", "DOG\ta pet\tTRUE"], "line .*yes or no"),
        (["CAT,in", "DOG,in", "BIRD,in", "DGO,out"], "line 4.*says yes or no"),
        (
            ["CAT,T", *(f"{a}{b}{c},T" for a, b, c in product(ascii_uppercase, repeat=3)), "DGO,F"],
            "line 17578",
        ),
        (["DGO,out", "CAT,in", "DOG,in", "BIRD,in"], "line 1.*says yes or no"),
        (["CAT,", "DOG,", "DGO,not a word", "BIRD,"], "line 3.*says yes or no"),
        (["cat 1", "zzq 0", "dog 1"], "line .*says yes or no"),
        (["1;cat", "0;zzq", "1;dog"], "line .*says yes or no"),
        (["cat,x", "zzq,", "dog,x"], "line .*says yes or no"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_line(tmp_path, lines, cause):
    with pytest.raises(cpsolver.InputError, match=f"list.txt, {cause}"):
        loaded(tmp_path, lines)


@pytest.mark.parametrize(
    "lines",
    [
        ["AA AB AN AT OF OR TO"],
        ["AAH AAL ABA AHA"],
        ["ace\tbat\tbet", "act\tbay\tbin", "add\tbed\tbit"],
        ["qi,za,an,to"],
        ["word, words, wordy", "zebra, zoo, zoom"],
        ["AB ABS", "RUN RUNS RAN RUNNING", "DOG DOGS DOGGED"],
    ],
)
def test_short_lists_of_several_words(tmp_path, lines):
    assert loaded(tmp_path, lines) == set(" ".join(lines).upper().replace(",", " ").split())


def test_an_anagram_in_a_definition_is_no_entry(tmp_path):
    assert loaded(tmp_path, ["EHT ETH HET the letter", "ACT CAT one that can act"]) == {
        "ETH",
        "HET",
        "CAT",
    }


def test_a_few_lines_do_not_make_a_layout(tmp_path):
    lines = ["06", "and/or", "ice cream", "vitamin 12", *map(str.lower, ALL[:20])]
    assert loaded(tmp_path, lines) == set(ALL[:20])


def test_a_list_that_is_mostly_left_out_says_so_even_from_python(caplog):
    cpsolver.load_words(["cat", "x-ray", "dog"])
    assert not caplog.messages
    cpsolver.load_words(["cat", "été", "déjà"])
    assert "most of the list; the first is 'été'" in caplog.text


def zipped(folder, files):
    with zipfile.ZipFile(path := folder / "words.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def test_a_zip_holds_one_list(tmp_path):
    beside = {"a/": "", "README.txt": "hello", "__MACOSX/._x": "junk"}
    assert list(cpsolver.load_words(zipped(tmp_path, beside | {"./licensed.txt": "cat"}))) == [
        "CAT"
    ]
    with pytest.raises(cpsolver.InputError, match=r"holds 2 files \('x', 'y'\)"):
        cpsolver.load_words(zipped(tmp_path, {"x": "cat", "y": "dog"}))
    (tmp_path / "words.ZIP").write_text("cat")
    with pytest.raises(cpsolver.InputError, match="cannot be unzipped"):
        cpsolver.load_words(tmp_path / "words.ZIP")


def test_the_limit_counts_after_unzipping(tmp_path, monkeypatch):
    monkeypatch.setattr("cpsolver.limits.WORD_LIST_BYTES", 1000)
    with pytest.raises(cpsolver.InputError, match="limit of 1,000 bytes"):
        cpsolver.load_words(zipped(tmp_path, {"x": "cat\n" * 1000}))


def test_a_no_inside_a_definition_is_no_verdict(tmp_path):
    lines = ["CAT\ta feline", "DOG\ta canine", "NIX\tnothing, no, none"]
    assert loaded(tmp_path, lines) == {"CAT", "DOG", "NIX"}


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_two_definitions_that_take_turns_are_no_verdicts(tmp_path, gap):
    lines = [f"CAT{gap}a pet [n]", f"DOG{gap}a pet [n]", f"RUN{gap}to go [v]", f"RAT{gap}a pet [n]"]
    assert loaded(tmp_path, lines) == {"CAT", "DOG", "RAT", "RUN"}
