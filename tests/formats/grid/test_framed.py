"""Boards in the forms that other programs print."""

import pytest

import cpsolver
from tests.formats.test_round_trips import random_position

MARKS = {".": " ", "d": "'", "t": '"', "q": "^", "D": "-", "T": "=", "Q": "~"}
PANEL = ["   -> Ann Lee      AEQRUZ?   -12", "      Player 2     IQ        345   1: 8D CAT, 5"]


def rows_of(board, face=str):
    rules = board.rules
    return [
        [
            face(rules.alphabet.face(board.tiles[at])) if at in board.tiles else MARKS[mark]
            for at, mark in zip(squares, marks, strict=True)
        ]
        for squares, marks in zip(rules.squares, rules.layout, strict=True)
    ]


def framed(rows, panel=("", ""), side=""):
    width = 15 if len(rows) == 15 else 21
    header, rule = "   " + " ".join("ABCDEFGHIJKLMNOPQRSTU"[:width]), "   " + "--" * width
    body = [f"{n:2}|{row}{side}" for n, row in enumerate(rows, 1)]
    return "\n".join([header + panel[0], rule + panel[1], *body, rule])


def wide(cell):
    return "\u3000" if cell == " " else chr(ord(cell) + 0xFEE0) if cell in MARKS.values() else cell


def in_brackets(face):
    return f"[{face}]" if len(face) > 1 else face


def in_two_places(face):
    return {"L·L": "ĿL", "l·l": "ŀl"}.get(face, face)


FORMS = {
    "spaced": lambda b: framed([" ".join(row) + "|" for row in rows_of(b)]),
    "a margin": lambda b: framed([f" {' '.join(row)} |" for row in rows_of(b, in_brackets)]),
    "tracking": lambda b: framed(
        [" ".join(row) + "|" for row in rows_of(b)], side=" ??A, B, C, D, E, F, G, H (3v | 4c)"
    ),
    "two places": lambda b: framed(
        ["".join(cell.ljust(2) for cell in row) + "|" for row in rows_of(b, in_two_places)]
    ),
    "wide": lambda b: framed(
        ["".join(map(wide, row)) + "|" for row in rows_of(b, in_brackets)]
    ).replace("|", "┃"),
    "no numbers": lambda b: "\n".join(f"|{' '.join(row)}|" for row in rows_of(b)),
}


@pytest.mark.parametrize("rules", ["english", "super", "spanish", "catalan"])
@pytest.mark.parametrize("form", FORMS)
def test_the_tiles_are_where_they_were(form, rules, caplog):
    for seed in range(5):
        board = random_position(cpsolver.load_rules(rules), seed).board
        assert cpsolver.position(FORMS[form](board), rules=rules).board == board
    assert not caplog.messages


@pytest.mark.parametrize("edge", ["|", ""])
def test_a_panel_gives_racks_and_scores(edge):
    board = cpsolver.position(after="8G CaT").board
    rows = [" ".join(row).rstrip(" " * (not edge)) + edge for row in rows_of(board)]
    expected = cpsolver.position(board, rack="AEQRUZ?", opponent="QI", scores="-12/345")
    for panel in (PANEL, PANEL[::-1]):
        assert cpsolver.position(framed(rows, panel)) == expected
    no_rack = [PANEL[0], PANEL[1].replace("IQ", "  ")]
    assert cpsolver.position(framed(rows, no_rack)).scores == (-12, 345)


def test_a_panel_of_three_with_awkward_names():
    rows = [" ".join(row) + "|" for row in rows_of(cpsolver.position().board)]
    rows[0] += " -> Maximilian Featherstonehaugh AEINRST   3"
    position = cpsolver.position(framed(rows, ["      Ann  Lee     1", "      Bob   QI    2"]))
    assert (str(position.rack), position.opponent, position.scores) == ("AEINRST", None, (3, 1, 2))


def test_a_second_board_is_pointed_out(caplog):
    cpsolver.position("\n".join([FORMS["spaced"](cpsolver.position().board)] * 2))
    assert caplog.messages == ["line 21: this is another board; the first is used"]


def test_other_premiums_need_the_rules_to_be_chosen():
    text = FORMS["spaced"](cpsolver.position(rules="wwf").board)
    with pytest.raises(cpsolver.InputError, match="not those of the english rules"):
        cpsolver.position(text)
    assert cpsolver.position(text, rules="english").rules == cpsolver.load_rules()
