"""Recounts, against trying every order of play; and sheets as people keep them."""

import json
from itertools import accumulate, combinations, zip_longest
from random import Random

import pytest

import cpsolver
from tests import oracle
from tests.conftest import ROOT
from tests.games import faces_of, position_of, small_game


def every_game(game, board, final, turns):
    """Each way to finish the board, as a list of each turn's squares and score."""
    left = [square for square in final if square not in board]
    if not turns:
        yield from [[]] * (not left)
        return
    for size in range(min(len(left), game.most_tiles) + 1):
        for squares in combinations(left, size):
            play = {square: final[square] for square in squares}
            if not play or game.is_legal(board, play):
                turn = frozenset(play), game.score(board, play) if play else 0
                yield from (
                    [turn, *rest] for rest in every_game(game, board | play, final, turns - 1)
                )


@pytest.mark.parametrize("seed", range(40))
def test_the_fewest_wrong_scores_and_the_rival_games_are_those_of_brute_force(seed):
    game, random, board, sheet = small_game(seed), Random(seed), {}, []
    for _ in range(4):
        plays = sorted(
            game.plays(board, "".join(random.choices([*game.values, "?"], k=2))), key=oracle.key
        )
        play = random.choice(plays) if plays else {}
        sheet.append(random.choice([game.score(board, play) if play else 0] * 3 + [None, 5]))
        board |= play
    if not board:
        return
    games = list(every_game(game, {}, board, 4))

    def wrong(turns):
        return [n + 1 for n, (_, score) in enumerate(turns) if sheet[n] not in (None, score)]

    fewest = min(len(wrong(each)) for each in games)
    fitting = [each for each in games if len(wrong(each)) == fewest]
    position = position_of(game, board, "")
    found = cpsolver.recount(position, sheet, words=game.words)
    turns = [(frozenset(faces_of(position.rules, play.placed)), play.score) for play in found.game]
    assert found.status == "optimal" and turns in fitting
    assert [each.turn for each in found.findings] == wrong(turns)
    differing = tuple(n + 1 for n in range(4) if len({each[n][0] for each in fitting}) > 1)
    assert (found.differing_turns, found.is_unique) == (differing, len(fitting) == 1)


RECORD = cpsolver.load_game(ROOT / "data/examples/game.gcg")
BOARD = cpsolver.position(RECORD.game.board)
SCORES = [step.points for step in RECORD.turns]
OUT = RECORD.events[-1]
OWN = [SCORES[0::2], SCORES[1::2]]
TOTALS = [list(accumulate(each)) for each in OWN]


def csv(*columns, separator=","):
    return "".join(
        separator.join(map(str, row)) + "\n" for row in zip_longest(*columns, fillvalue="")
    )


def with_ending(columns, entry):
    return [[*each, *[entry] * (seat == OUT.seat)] for seat, each in enumerate(columns)]


NUMBERS, WORDS = range(1, len(OWN[0]) + 1), ["WORD"] * len(OWN[0])
SHEETS = {
    "a list": ", ".join(map(str, SCORES)) + f", +{OUT.score}",
    "one to a line": "\n".join(map(str, SCORES)),
    "with plus signs": " ".join(f"+{score}" for score in SCORES),
    "scores": csv(*with_ending(OWN, f"+{OUT.score}")),
    "an ending with no sign": csv(*with_ending(OWN, OUT.score), separator="\t"),
    "totals": csv(*TOTALS, separator=";"),
    "totals with the ending": csv(*with_ending(TOTALS, RECORD.game.scores[OUT.seat])),
    "a row for each turn": "".join(
        f"{',' * (n % 2)}{x}{',' * (1 - n % 2)}\n" for n, x in enumerate(SCORES)
    ),
    "the second column starts": csv(["", *OWN[1]], OWN[0]),
    "everything": "Club night\n\nTurn,Ann,,,Bo,,\n,Word,Score,Total,Word,Score,Total\n"
    + csv(NUMBERS, WORDS, OWN[0], TOTALS[0], WORDS, OWN[1], TOTALS[1])
    + "Final,,,{},,,{}\n".format(*RECORD.game.scores),
    "the first player on the right": csv(OWN[1], OWN[0]),
}


@pytest.mark.parametrize("form", SHEETS)
def test_a_sheet_as_people_keep_it(form, tmp_path):
    (file := tmp_path / "sheet.csv").write_text(SHEETS[form], encoding="utf-8-sig", newline="\r\n")
    found = cpsolver.recount(BOARD, f"@{file}")
    assert (found.status, found.findings, found.totals) == ("optimal", (), RECORD.game.scores)
    names = {"everything": ("Ann", "Bo"), "the first player on the right": ("Player 2", "Player 1")}
    assert found.players == names.get(form, ("Player 1", "Player 2"))


def test_a_miscount_a_slip_and_a_wrong_ending(cli, folder):
    scores = [OWN[0], [OWN[1][0] + 10, *OWN[1][1:]]]
    totals = [
        [total - 7 * (n > 1) for n, total in enumerate(TOTALS[0])],
        list(accumulate(scores[1])),
    ]
    scores = with_ending(scores, f"+{OUT.score + 4}")
    (folder / "s.csv").write_text(csv(scores[0], totals[0], scores[1], totals[1]))
    ran = cli("recount", "data/examples/game.gcg", "--sheet", "@s.csv", "--json", "--gcg", "g.gcg")
    found = json.loads(ran.out)
    told = [(each["kind"], each["recorded"] - each["computed"]) for each in found["findings"]]
    assert (ran.status, told) == (1, [("score", 10), ("total", -7), ("ending", 4)])
    assert cpsolver.check("g.gcg").errors == []
    assert cpsolver.load_game("g.gcg").game.scores == tuple(found["totals"]) == RECORD.game.scores


def test_bonuses_withdrawn_plays_and_phonies_that_stood():
    board = cpsolver.position(after=["8G CATZ", "H8 (A)X"])
    found = cpsolver.recount(board, "30+5, 44, -44, pass, 9")
    assert [play.notation for play in found.game] == ["8G CATZ", "-", "-", "H8 (A)X"]
    assert (found.findings, found.totals, found.is_unique) == ((), (35, 9), True)
    assert cpsolver.check(found.record).errors == []


def test_who_won_may_depend_on_which_game_was_played(cli):
    moves = [part for move in ("8G CAT", "G8 (C)OZY", "I7 I(T)") for part in ("--after", move)]
    assert "Who won depends" in cli("recount", *moves, "--sheet", "10,?,?").out


def test_when_no_game_fits_or_time_runs_out():
    assert cpsolver.recount(cpsolver.position(after="8G CAT"), [7] * 9).status == "no_game"
    assert cpsolver.recount(BOARD, SCORES, time_limit=0).status == "time_limit"


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("10,abc", "'abc', which is no score"),
        ("", "no scores"),
        ("-5,10", "follows no turn"),
        ("1," * 201, "200 turns"),
        ("@gone.csv", "cannot be read"),
        ("10", "too few"),
    ],
)
def test_a_sheet_that_cannot_be_used(sheet, cause):
    with pytest.raises(cpsolver.InputError, match=cause):
        cpsolver.recount(BOARD, sheet)


def test_a_word_that_the_list_lacks_is_offered_before_anyone_is_blamed():
    board = cpsolver.position(after=["8G CZX", "8G (CZX)ES"])
    assert cpsolver.recount(board, [42, 23]).would_fit_with == ("CZX",)
    assert cpsolver.recount(board, [42, 23], words=cpsolver.WordList(allow="CZX")).findings == ()


def test_nobody_went_out_of_a_game_that_ended_in_passes():
    found = cpsolver.recount(BOARD, [*SCORES, 0, 0, 0, 0, "0-1", "0-3"])
    assert sum(found.totals) == sum(SCORES) - 4 and found.findings == ()


@pytest.mark.parametrize(
    ("end", "overtime", "kinds"),
    [("+2, -10", -10, []), ("-10, +2", -10, []), ("+1, -1", 0, []), ("+7", 0, ["ending"])],
)
def test_the_tiles_left_are_counted_once(end, overtime, kinds):
    found = cpsolver.recount(BOARD, ", ".join(map(str, [*SCORES, end])))
    assert found.totals[OUT.seat] == RECORD.game.scores[OUT.seat] + overtime
    assert [each.kind for each in found.findings] == kinds


def test_a_wrong_final_total_is_found():
    [finding] = cpsolver.recount(BOARD, csv(*OWN) + f"{TOTALS[0][-1]},440").findings
    assert (finding.kind, finding.recorded, finding.computed) == ("total", 440, TOTALS[1][-1])


def test_no_turn_forms_a_cross_word_that_is_no_word():
    board = cpsolver.position(after=["H8 ACE", "I8 BDF"])
    found = cpsolver.recount(board, "8,?,?", words=["AB", "CD", "EF", "ACE", "BDF"])
    assert [len(play.placed) for play in found.game] == [2, 2, 2]
    assert found.game[1].words[0].down
