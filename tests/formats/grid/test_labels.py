"""Where a grid letters its rows, typed and printed moves follow it. Files do not."""

import json

import pytest

import cpsolver

LETTERS = "ABCDEFGHIJKLMNO"
CLEAN = cpsolver.position(after=["8G CAT", "I8 (T)OO"])
ROWS = [[CLEAN.board.letter(at) or "." for at in row] for row in CLEAN.rules.squares]
NUMBERS = [str(number) for number in range(1, 16)]


def lettered(separator, empty=".", header=True, right=False):
    lines = [["", *NUMBERS]] * header
    for label, row in zip(LETTERS, ROWS, strict=True):
        lines.append([label, *(cell.replace(".", empty) for cell in row), *[label] * right])
    return "\n".join(
        separator.join(cell.rjust(2 * (separator == " ")) for cell in line) for line in lines
    )


@pytest.mark.parametrize(
    "text",
    [
        *(lettered(" "), lettered(" ", " "), lettered(" ", right=True), lettered(";", "")),
        *(
            "A puzzle\n\n" + lettered(" ", header=False),
            lettered("", header=False),
            lettered("|"),
            lettered("|", ""),
        ),
    ],
)
def test_lettered_rows_give_the_same_board(text):
    board = cpsolver.position(text).board
    assert (board, board.lettered_rows) == (CLEAN.board, True)


def test_a_missing_row_is_named():
    with pytest.raises(cpsolver.InputError, match="has 14 rows"):
        cpsolver.position(lettered(" ").rpartition("\n")[0])


def test_moves_follow_the_labels(cli, folder):
    (folder / "board.txt").write_text(lettered(" "))
    printed = cli(
        "solve", "board.txt", "--rack", "SAT", "--require", "covers('H10')", "--top", "16"
    )
    assert "H7 (CAT)S" in printed.out
    again = cpsolver.position(printed.out).board
    assert (again.lettered_rows, again.letter("H10")) == (True, "S")
    assert "9H (TOO)T scores" in cli("score", "board.txt", "--play", "9H TOOT").out
    assert "H7 already holds C" in cli("score", "board.txt", "--play", "H7 BAT").err
    play = json.loads(cli("score", "board.txt", "--play", "H7 CATS", "--json").out)
    assert (play["notation"], play["tiles"][0]["square"]) == ("8G (CAT)S", "J8")


def test_a_play_means_the_same_on_either_board():
    position = cpsolver.position(lettered(" "))
    play = cpsolver.score(position, "H7 CATS")
    assert (
        cpsolver.score(CLEAN, play).placed == cpsolver.score(position, play).placed == play.placed
    )
    assert ">O</text>" in cpsolver.draw(play).partition('x="13"')[2]


def test_commas_in_a_caption_do_not_separate_the_squares():
    position = cpsolver.position(after="8G CAT")
    assert cpsolver.position(cpsolver.write_grid(position) + "\na, b, c, d, e, f, g, h") == position
