import pytest

from cpsolver import InputError
from cpsolver.formats.score_sheet.read import read_sheet

ROWS = [(30, 12), (8, 40), (25, 9), (14, 33), (21, 7)]
SCORES = [score for row in ROWS for score in row]


def sheet(heading, row):
    """`row` is a format for a turn's number n, its scores a and b, and their totals x and y."""
    totals = ([sum(each[seat] for each in ROWS[:n]) for seat in (0, 1)] for n in range(1, 6))
    figures = enumerate(zip(ROWS, totals, strict=True), 1)
    lines = (row.format(n=n, a=a, b=b, x=x, y=y, d=x - y) for n, ((a, b), (x, y)) in figures)
    return "\n".join([heading, *lines])


@pytest.mark.parametrize(
    "text",
    [
        sheet("Ann,Bo,Ann total,Bo total", "{a},{b},{x},{y}"),
        sheet("Ann total;Ann;Bo total;Bo", "{x};{a};{y};{b}"),
        sheet("Round,3\n#,Ann,Bo,Spread", "{n},{a},{b},{d}") + "\nTiles left,+1,-1",
        sheet("Ann,,Notes,Bo,", "FINALE,{a},,SUM,{b}") + "\n,,x,,",
        sheet("| Ann | Bo |\n|---|---|", "| {a} | {b} |"),
        sheet("Ann Bo", "{x} {y}"),
    ],
)
def test_columns_that_are_no_players_and_totals_wherever_they_stand(text):
    read = read_sheet(text, 2)
    assert (read.names, [turn.score for turn in read.turns]) == (("Ann", "Bo"), SCORES)


def test_a_list_may_run_over_several_lines():
    read = read_sheet("30, 12, 8, 40, 25, 9,\n14, 33, 21, 7", 2)
    assert (len(read.names), [turn.score for turn in read.turns]) == (2, SCORES)


def test_a_last_row_of_totals_is_no_turn():
    read = read_sheet(sheet("Ann,Bo", "{a},{b}") + "\n98,101", 2)
    assert (len(read.turns), read.final_totals) == (10, (98, 101))


@pytest.mark.parametrize(
    ("text", "cause"), [("26 31, 21", "'26 31'"), (sheet("", "{a},{b},{a}"), "3 columns of scores")]
)
def test_what_is_ambiguous_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(text, 2)


def test_a_total_with_no_score_beside_it_is_a_turn_that_cannot_be_read():
    text = sheet("Ann,Total,Bo,Total", "{a},{x},{b},{y}").replace("\n8,", "\n,")
    assert [turn.score for turn in read_sheet(text, 2).turns] == [30, 12, None, *SCORES[3:]]


def test_early_passes_and_a_late_bingo_are_turns():
    read = read_sheet("Ann,Bo\n12,9\n-,-\n7,11\n10,6\n80,5", 2)
    assert [turn.score for turn in read.turns] == [12, 9, 0, 0, 7, 11, 10, 6, 80, 5]
