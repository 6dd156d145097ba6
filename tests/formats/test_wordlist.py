import gzip

import pytest

import cpsolver
from cpsolver import limits


@pytest.mark.parametrize(
    ("rules", "text", "words"),
    [
        ("english", "dog\n\nCAT\r\ncat \n", {"CAT", "DOG"}),
        ("english", "My word list, 2nd edition\n\nAA rough lava\nAB\ta muscle\n", {"AA", "AB"}),
        ("english", "cat\ndog\nParis\ncat's\nx-ray\nb2\nice cream\ncafé\na\n", {"CAT", "DOG"}),
        ("french", "été\nde\u0301ja\u0300\ncœur\n", {"ETE", "DEJA", "COEUR"}),
        ("german", "Straße\nBär\nsein\nund\nder\n", {"STRASSE", "BÄR", "SEIN", "UND", "DER"}),
        ("spanish", "año\ncanción\nkilo\n", {"AÑO", "CANCION"}),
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
