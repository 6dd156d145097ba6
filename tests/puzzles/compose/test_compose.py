"""Composed puzzles, against listing every play."""

import json
from collections import Counter
from dataclasses import replace

import pytest

import cpsolver
from tests.conftest import ROOT
from tests.games import faces_of, position_of, rules_of, small_game, small_turn

GAME = ROOT / "data/examples/game.gcg"


@pytest.fixture(autouse=True)
def few_tries(monkeypatch):
    monkeypatch.setattr("cpsolver.limits.PUZZLE_TRIES", 60)


def assert_is_a_puzzle(game, puzzle, margin):
    rules, rack = puzzle.position.rules, str(puzzle.position.rack)
    board, answer = (
        faces_of(rules, x) for x in (puzzle.position.board.tiles, puzzle.answer.placed)
    )
    plays = sorted(game.plays(board, rack), key=lambda play: -game.score(board, play))
    assert plays[0] == answer and len(answer) >= 2
    assert puzzle.margin == game.score(board, plays[0]) - game.score(board, plays[1]) >= margin
    assert len(rack) == game.rack_size and not Counter(rack) - game.unseen(board)


def test_one_play_alone_is_best_and_meets_the_theme():
    found = 0
    for seed in range(12):
        game, board, _ = small_turn(seed)
        if sum(game.unseen(board).values()) >= game.rack_size:
            asked = {"count": 2, "margin": 2, "require": "tiles >= 2", "words": game.words}
            for puzzle in cpsolver.compose(position_of(game, board, ""), **asked).puzzles:
                assert_is_a_puzzle(game, puzzle, 2)
                found += 1
    assert found >= 8


def test_games_of_its_own_follow_the_seed():
    game = replace(small_game(3, side=(9, 9), copies=(8, 8), words=(60, 60)), rack_size=3)
    asked = {"count": 3, "require": "tiles >= 2", "rules": rules_of(game), "words": game.words}
    made, again, other = (cpsolver.compose(seed=seed, **asked).puzzles for seed in (1, 1, 2))
    assert len(made) == 3 and made == again != other
    for puzzle in made:
        assert_is_a_puzzle(game, puzzle, 1)


def test_a_rare_theme_is_met_by_choosing_the_rack():
    board = cpsolver.position(after="8G CAT")
    [puzzle] = cpsolver.compose(
        board, require="uses('Q') + uses('Z') + uses('J') >= 2", count=1
    ).puzzles
    assert len(set(str(puzzle.answer.spent)) & set("QZJ")) >= 2


def test_games_in_which_the_tile_is_gone_do_not_end_the_search(monkeypatch):
    monkeypatch.setattr("cpsolver.limits.PUZZLE_TRIES", 1_000)
    made = cpsolver.compose(require="uses('Q') == 1 and uses('U') == 0", margin=5, count=5, seed=7)
    assert made.status == "complete"


def test_a_theme_that_cannot_be_met_says_so(cli):
    on_a_board = cli("compose", "--after", "8G CAT", "--require", "tiles > 7")
    assert on_a_board.status == 1 and "no rack has a play" in on_a_board.err
    assert "cannot be met" in cli("compose", "--require", "tiles > 7").err


def test_missed_keeps_a_players_own_mistakes():
    record = cpsolver.load_game(GAME)
    every = cpsolver.compose(record, count=99)
    missed = cpsolver.compose(GAME, missed="SECOND", count=99)
    seconds = [each for each in every.puzzles if int(each.source.split()[-1]) % 2 == 0]
    wrong = [each.cgp for each in seconds if each.played.score < each.answer.score]
    assert missed.status == "no_more" and [each.cgp for each in missed.puzzles] == wrong != []
    with pytest.raises(cpsolver.InputError, match="no player is called 'Ann'"):
        cpsolver.compose(GAME, missed="Ann")


@pytest.mark.parametrize("rules", ["english", "crossplay"])
def test_exactly_one_play_wins_an_endgame(rules):
    for puzzle in cpsolver.compose(endgames=True, count=2, rules=rules).puzzles:
        position = cpsolver.position(puzzle.cgp)
        lead = position.scores[0] - position.scores[1]
        first, second = cpsolver.endgame(position, top=2).plays
        assert first.play.placed == puzzle.answer.placed
        assert not position.bag_size and lead + first.gain > 0 >= lead + second.gain


def test_the_sheet_has_its_key_last_and_names_stay_text(cli, folder):
    (folder / "<b>.gcg").write_bytes(GAME.read_bytes())
    ran = cli("compose", "<b>.gcg", "--count", "2", "--html", "sheet.html", "--json")
    first, _ = map(json.loads, ran.out.splitlines())
    boards, key = (folder / "sheet.html").read_text(encoding="utf-8").split('<div id="key">')
    assert first["answer"]["notation"] in key and first["answer"]["notation"] not in boards
    assert "&lt;b&gt;.gcg" in key and "<b>" not in boards + key
