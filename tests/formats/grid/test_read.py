import pytest

import cpsolver
from tests.conftest import ROOT

ROWS = (ROOT / "data/examples/midgame.txt").read_text().replace(" ", "").splitlines()
[CLEAN] = cpsolver.load_positions(ROOT / "data/examples/game.gcg", turn=13)
HEADER = "ABCDEFGHIJKLMNO"


def sheet(separator):
    return [separator.join(cell.strip(".") for cell in row) for row in ROWS]


FORMS = {
    "run together": ROWS,
    "dashes": [row.replace(".", "-") for row in ROWS],
    "spaces, cut short": [row.replace(".", " ").rstrip() for row in ROWS],
    "title": ["Puzzle 4", "", *ROWS, "", ""],
    "labels": [f"   {' '.join(HEADER)}", *(f"{n:2} {' '.join(r)}" for n, r in enumerate(ROWS, 1))],
    "frame": ["+" + "-" * 15 + "+", *(f"|{row}|" for row in ROWS), "+" + "-" * 15 + "+"],
    "commas": sheet(","),
    "with Excel's hint": ["sep=,", *sheet(",")],
    "tabs": sheet("\t"),
    "labelled sheet": [";" + ";".join(HEADER), *(f"{n};{r}" for n, r in enumerate(sheet(";"), 1))],
}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_give_the_same_board(tmp_path, form, encoding, newline):
    (path := tmp_path / "grid").write_text("\n".join(FORMS[form]) + "\n", encoding, newline=newline)
    [position] = cpsolver.load_positions(path)
    assert position.board == CLEAN.board


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[:-1], "has 14 rows"),
        ([*ROWS[:4], ROWS[4][1:], *ROWS[5:]], "line 5: row 5 has 14 squares"),
        ([*ROWS[:7], ROWS[7].replace("P", "5"), *ROWS[8:]], "line 8: '5' is not a tile"),
        ([*ROWS, "", *ROWS], "2 grids"),
        (["CAT"], "unclear where"),
    ],
)
def test_a_doubtful_grid_is_refused(rows, message):
    with pytest.raises(cpsolver.InputError, match=message):
        cpsolver.position("\n".join(rows))


def test_any_number_of_empty_lines_or_a_long_table_may_follow():
    printed = cpsolver.write_grid(CLEAN.board)
    for text in ("\n".join(ROWS) + "\n" * 80_000, printed + "\n\n" + "8D WORD   26\n" * 20_000):
        assert cpsolver.position(text).board == CLEAN.board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: "\n" * 250_001, "limit of 250,000 lines"),
        (lambda: (ROWS[0] + "\n") * 20_000, "limit of 200,000 characters"),
        (lambda: "." * 100_001, "limit of 100,000 bytes"),
        (lambda: "\n".join(["ABSOLUTE"] * 15), "word list"),
        (lambda: "\n".join(["AA a rough lava"] * 40), "word list"),
    ],
)
def test_what_is_no_grid(text, message):
    with pytest.raises(cpsolver.InputError, match=message):
        cpsolver.position(text())


def test_in_a_grid_of_small_letters_the_capitals_are_blanks():
    assert CLEAN.board.spent.blanks
    assert cpsolver.position("\n".join(ROWS).swapcase()).board == CLEAN.board


def test_a_grid_whose_blanks_could_be_either_is_refused():
    rows = ["." * 15] * 7
    with pytest.raises(cpsolver.InputError, match="whether the small letters or the capitals"):
        cpsolver.position("\n".join([*rows, "......cAt......", *rows]))
