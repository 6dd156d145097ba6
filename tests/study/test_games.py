"""Checking and reviewing recorded games."""

import json
from html.parser import HTMLParser

import pytest

import cpsolver
from tests.games import faces_of, game_of

GAME = """\
#player1 north North
#player2 south South
>north: ACEHRT? 8D CHaRT +24 24
>south: AEIOSTX 8D .....S +10 10
>north: ADEGOOZ 9G ZOO +49 73
>north: ADEGOOZ -- -49 24
>south: AEIOTTX -IT +0 10
>north: ADEGOOZ H7 A.E +3 27
>north: DGOOZ (challenge) +5 32
>south: AX - +0 10
>north: DGOOZ (DGOOZ) -16 16
>south: AX (time) -10 0
"""
WORDS = ["CHART", "CHARTS", "ATE", "TAX", "ZA", "EX", "CATCH"]


@pytest.fixture
def game(folder):
    (folder / "game.gcg").write_text(GAME)
    return folder / "game.gcg"


@pytest.mark.parametrize(
    ("old", "new", "findings"),
    [
        ("", "", []),
        ("+5 32\n", "+5 33\n", [(9, "total"), (11, "total")]),
        ("+3 27\n>north: DGOOZ (challenge) +5 32", "+8 32", [(8, "score")]),
        ("H7 A.E", "A1 ATE", [(8, "placement")]),
        ("AX - +0 10", "what?", [(10, "unreadable")]),
        ("AEIOSTX", "AEIOTTX", [(4, "rack")]),
        ("(DGOOZ)", "(DGO)", [(11, "ending")]),
    ],
)
def test_check_finds_each_kind_of_fault(game, old, new, findings):
    game.write_text(GAME.replace(old, new))
    assert [(each.line, each.kind) for each in cpsolver.check(game).findings] == findings


def test_words_are_checked_only_when_given(game):
    assert [(each.line, each.kind) for each in cpsolver.check(game, words=WORDS).findings] == [
        (5, "word")
    ]


def test_a_bad_file_does_not_stop_the_rest(cli, game, folder):
    (folder / "bad.gcg").write_bytes(b"\x81\x8d\0")
    status, out, _ = cli("check", ".", "--json")
    assert status == 1
    assert [json.loads(line)["plays"] for line in out.splitlines()] == [0, 4, 25]


def test_review_sets_each_turn_beside_the_best(game):
    brute = game_of(cpsolver.load_rules(), WORDS)
    *turns, last = cpsolver.review(game, "score", words=WORDS).turns
    for turn in turns:
        board = faces_of(turn.board.rules, turn.board.tiles)
        best = max((brute.score(board, play) for play in brute.plays(board, turn.rack)), default=0)
        assert (turn.best.score, turn.missed) == (best, best - turn.score)
    assert (last.missed, last.remark) == (None, "not judged: the rack is incomplete")


def test_names_and_notes_stay_text(cli, game, folder):
    hostile = "<script>alert(1)</script>\x1b[2J"
    game.write_text(GAME.replace("North", hostile) + f"#note {hostile}\n")
    status, out, _ = cli("review", game, "--html", "page.html")
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed((folder / "page.html").read_text(encoding="utf-8"))
    assert (status, "\x1b" in out) == (0, False)
    assert "svg" in tags
    assert "script" not in tags


def test_a_review_gives_terms_the_scores(game):
    seen = {}

    @cpsolver.kept_term
    def watching(leaves, position):
        seen[len(position.board.tiles), str(position.rack)] = position.scores
        return 0

    cpsolver.review(game, "watching", words=WORDS, models=watching)
    assert (seen[5, "AEIOSTX"], seen[6, "ADEGOOZ"]) == ((0, 24), (24, 10))


def test_check_expands_wildcards_that_the_shell_left(cli, game, folder):
    (folder / "round[1]").mkdir()
    (folder / "round[1]/other.gcg").write_text(GAME)
    for pattern in ("*.gcg", "g?me.gcg", "round[1]/*.gcg"):
        assert "in 1 game:" in cli("check", pattern).out
    assert "no such file" in cli("check", "*.nothing").err
    (folder / "CATS").touch()
    assert "with ACT?" in cli("solve", "--rack", "CAT?").out
