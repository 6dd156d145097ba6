import gzip
import json
import random
from dataclasses import replace

import pytest

import cpsolver
from cpsolver import limits
from tests import oracle
from tests.games import key_of, position_of, small_turn


@pytest.mark.parametrize(
    ("rules", "text", "words"),
    [
        ("english", "dog\n\nCAT\r\ncat \n", {"CAT", "DOG"}),
        ("english", "My word list, 2nd edition\n\nAA rough lava\nAB\ta muscle\n", {"AA", "AB"}),
        ("english", "cat\ndog\nParis\ncat's\nx-ray\nb2\nice cream\ncafé\na\n", {"CAT", "DOG"}),
        ("french", "été\nde\u0301ja\u0300\ncœur\n", {"ETE", "DEJA", "COEUR"}),
        ("german", "Straße\nBär\nsein\nund\nder\n", {"STRASSE", "BÄR", "SEIN", "UND", "DER"}),
        ("spanish", "año\ncanción\nkilo\n", {"AÑO", "CANCION"}),
        ("turkish", "ılık\niyi\nkâr\n", {"ILIK", "İYİ", "KAR"}),
        ("romanian", "țară\nşi\n", {"TARA", "SI"}),
        ("persian", "آب\nكتاب\n", {"اب", "کتاب"}),
    ],
)
def test_what_counts_as_a_word(tmp_path, rules, text, words):
    (path := tmp_path / "words.txt.gz").write_bytes(gzip.compress(text.encode()))
    assert set(cpsolver.load_words(path, rules)) == words


def test_what_is_left_out_is_said_once(tmp_path, caplog):
    (path := tmp_path / "words.txt").write_text("cat\ndog\nParis\ncat's\n")
    cpsolver.load_words(path)
    [message] = caplog.messages
    assert "left out 2 of 4" in message


def test_a_tile_of_several_letters_is_one_tile():
    position = cpsolver.position(rack="[CH]OCH", rules="spanish")
    plays = cpsolver.solve(position, "length", words=["ocho", "cho"], top=None).plays
    assert {(play.notation.split()[1], play.objective) for play in plays} == {("[CH]O", (2,))}


def test_the_limit_counts_after_decompression(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORD_LIST_BYTES", 1000)
    (path := tmp_path / "words.gz").write_bytes(gzip.compress(b"cat\n" * 1000))
    with pytest.raises(cpsolver.InputError, match="limit of 1,000 bytes"):
        cpsolver.load_words(path)


def test_the_bundled_list_is_unfiltered():
    words = cpsolver.load_words()
    assert "PAWN" in words
    assert "PAWNZ" not in words


@pytest.mark.parametrize(
    ("saved_as", "named"),
    [
        *(("utf-8-sig", "utf-8-sig"), ("utf-8", "utf-8-sig"), ("utf-8-sig", "UTF8")),
        *(("utf-16-be", "utf-16-be"), ("utf-32", "utf-32"), ("mac_roman", "macintosh")),
    ],
)
def test_a_named_encoding(tmp_path, saved_as, named):
    (path := tmp_path / "words").write_text("año\nniño\n", saved_as)
    assert list(cpsolver.load_words(path, "spanish", encoding=named)) == ["AÑO", "NIÑO"]


@pytest.mark.parametrize("seed", range(20))
def test_a_ban_holds_for_every_word_formed(seed):
    game, board, rack = turn = small_turn(seed)
    words = random.Random(seed).sample(sorted(game.words), len(game.words))
    banned, allowed, rest = words[:4], words[3:8], words[:3] + words[8:] + words[3:4]
    changed = cpsolver.WordList(rest, ban=",".join(banned).lower(), allow=iter(allowed))
    plays = cpsolver.solve(position_of(*turn), words=changed, top=None).plays
    expected = replace(game, words=set(words[4:])).plays(board, rack)
    assert set(map(key_of, plays)) == set(map(oracle.key, expected))


def test_bans_from_files_keep_their_capitalised_words(folder):
    (folder / "no.txt").write_text("hat, cat\nDog\n")
    (folder / "none.txt").touch()
    words = cpsolver.WordList(["cat", "dog", "emu", "gnu"], ban=["@no.txt", "@none.txt", "EMU"])
    assert list(cpsolver.load_words(words)) == ["GNU"]


@pytest.mark.parametrize("typed", ["no.txt", "a", "café"])
def test_a_typed_ban_must_be_a_word(cli, typed):
    ran = cli("words", "cat", "--ban", f"qi,{typed}")
    assert (ran.status, f"--ban: {typed!r} is not a word" in ran.err) == (2, True)


def test_what_is_likely_a_slip_is_named(cli, folder, monkeypatch):
    assert "--ban: 'quizz' is not in the list" in cli("words", "cat", "--ban", "quiz,quizz").err
    (folder / "words").write_bytes(gzip.compress(b"cat"))
    assert "is compressed" in cli("words", "cat", "--words", "words").err
    monkeypatch.setenv("CPSOLVER_WORDS", "gone.txt")
    assert "'gone.txt', which CPSOLVER_WORDS names" in cli("words", "cat").err


GAME = "#lexicon NWL23\n>a: ACEEIOT 8G CAT +10 10\n>b: DDEEIOS 8G ...S +6 6\n"
JUDGES = [
    ["solve", "game.gcg", "--rack", "S"],
    ["score", "game.gcg", "--play", "8F S(CATS)"],
    ["endgame", "game.gcg", "--rack", "S", "--opponent", "Q", "--empty-bag"],
    ["review", "game.gcg"],
    ["check", "game.gcg", "game.gcg", "--ban", "qi"],
]


@pytest.mark.parametrize("command", JUDGES, ids=lambda command: command[0])
def test_a_lexicon_that_is_not_loaded_is_named_once(cli, folder, monkeypatch, command):
    (folder / "game.gcg").write_text(GAME)
    for name in ("mine.txt", "nwl23.txt"):
        (folder / name).write_text("cat\ncats\nscats\n")
    assert cli(*command).err.count("in place of NWL23") == 1
    assert "NWL23" not in cli(*command, "--words", "mine.txt").err
    monkeypatch.setenv("CPSOLVER_WORDS", "mine.txt")
    assert cli(*command).err.count("in place of NWL23") == 1
    monkeypatch.setenv("CPSOLVER_WORDS", "nwl23.txt")
    assert "NWL23" not in cli(*command).err


@pytest.mark.parametrize(
    "command",
    [
        *JUDGES[:4],
        ["check", "game.gcg"],
        ["compare", "score", "tiles", "--games", "1"],
        ["record", "--time-limit", "0"],
        ["words", "cat"],
    ],
    ids=lambda command: command[0],
)
def test_an_answer_names_the_usual_list_and_its_bans(cli, folder, monkeypatch, command):
    (folder / "game.gcg").write_text(GAME)
    (folder / "mine.txt").write_text("cat\ncats\nscats\n")
    monkeypatch.setenv("CPSOLVER_WORDS", "mine.txt")
    answer = json.loads(cli(*command, "--ban", "scats", "--json").out)
    assert answer["word_list"] == "mine.txt, with 1 banned"
    assert "8F S(CATS)" not in json.dumps(answer.get("plays"))


def test_which_list_comes_first(cli, folder, monkeypatch):
    for name in ("given", "own", "usual"):
        (folder / name).write_text("cat\n")
    (folder / "r.toml").write_text("extends = 'english'\nwords = 'own'\n")
    monkeypatch.setenv("CPSOLVER_WORDS", "usual")

    def used(*options):
        return json.loads(cli("words", "cat", "--json", *options).out)["word_list"]

    assert used("--rules", "r.toml", "--words", "given") == "given"
    assert used("--rules", "r.toml").endswith("own")
    assert (used(), used("--words", "")) == ("usual", "the bundled word list")


def test_each_language_has_a_variable_of_its_own(cli, folder, monkeypatch):
    (folder / "english.txt").write_text("cat\n")
    (folder / "french.txt").write_text("chat\n")
    (folder / "house.toml").write_text("extends = 'french'\nbingo_bonus = 0\n")
    monkeypatch.setenv("CPSOLVER_WORDS", "english.txt")
    assert "CPSOLVER_WORDS_FRENCH" in cli("words", "cat", "--rules", "french").err
    monkeypatch.setenv("CPSOLVER_WORDS_FRENCH", "french.txt")
    for rules, used in {"french": "french", "house.toml": "french", "wwf": "english"}.items():
        assert f"Words: {used}.txt" in cli("words", "cat", "--rules", rules).out
