"""Games against cpsolver."""

from collections import Counter
from dataclasses import replace

import pytest

import cpsolver
from cpsolver import limits
from cpsolver.practice import match
from cpsolver.practice.match import Match, new_match
from cpsolver.practice.strengths import STRENGTHS, chosen_turn
from cpsolver.scorekeeping.practice import Opponent
from tests.conftest import ROOT
from tests.games import ENDINGS, ending_as, faces_of, rules_of, small_game

WORDS = cpsolver.load_words()
MIDGAME = cpsolver.position((ROOT / "data/examples/midgame.txt").read_text(), rack="AEQRUZS")


def playing(game):
    return Match(game, game.practice)


@pytest.mark.parametrize("seed", range(len(ENDINGS)))
def test_a_whole_game_under_any_rules_is_one_that_the_oracle_accepts(seed):
    oracle = ending_as(small_game(seed, side=(6, 7), copies=(4, 6)), ENDINGS[seed])
    rules = rules_of(oracle)
    words = cpsolver.load_words(sorted(oracle.words), rules)
    game = new_match(rules, Opponent("gentle", seed % 2, seed))
    while game.practice:
        racks, board = game.record.game.racks, faces_of(rules, game.record.game.board.tiles)
        off_the_board = oracle.unseen(board)
        assert Counter(str(racks[0] + racks[1])) <= off_the_board
        assert set(map(len, racks)) == {rules.rack_size} or not game.record.game.bag
        if playing(game).is_opponents_turn:
            game = playing(game).after_opponents_turn(words, None)
        else:
            move = chosen_turn(STRENGTHS["greedy"], game.as_seen().record.position, words).notation
            game = playing(game).after_users_turn(move, False, words)
    board, scores = {}, [0, 0]
    for step in game.record.turns:
        if play := faces_of(rules, step.play.placed if step.play else {}):
            assert play in oracle.plays(board, str(step.rack))
            scores[step.seat] += oracle.score(board, play)
            board |= play
    racks = list(map(str, game.record.game.racks))
    assert list(game.record.game.scores) == oracle.final_scores(scores, racks)


def test_exchanged_tiles_are_not_drawn_back():
    for seed in range(30):
        game = new_match(MIDGAME.rules, Opponent("gentle", 1, seed))
        game = replace(game, record=game.record.with_racks(["JKQXZ??", "AAAAAAA"]))
        drawn = playing(game).after_users_turn("-JKQXZ??", True, WORDS).record.game.racks[0]
        assert len(drawn) == 7 and not set(str(drawn)) & set("JKQXZ?")


def test_neither_side_sees_the_other_rack(monkeypatch):
    shown = []

    def exchanging(strength, position, *_):
        shown.append(position)
        return cpsolver.Play(position.board, exchanged=position.rack)

    monkeypatch.setattr(match, "chosen_turn", exchanging)
    game = playing(new_match(MIDGAME.rules, Opponent("best", 0, 1))).after_opponents_turn(
        WORDS, None
    )
    assert (shown[0].opponent, len(shown[0].hidden)) == (None, 93)
    seen = game.as_seen().record
    assert (seen.position.opponent, seen.events[0].rack, seen.events[0].move) == (None, "", "7")


def test_taking_back_gives_the_same_rack_and_the_same_draw():
    start = new_match(MIDGAME.rules, Opponent("casual", 1, 5))
    move = cpsolver.solve(start.record.position).best.notation
    mine = playing(start).after_users_turn(move, False, WORDS)
    with pytest.raises(cpsolver.IllegalPlay, match="not your turn"):
        playing(mine).after_users_turn("-", False, WORDS)
    back = playing(playing(mine).after_opponents_turn(WORDS, None)).taken_back()
    assert (back.record.events, back.record.game.racks) == ((), start.record.game.racks)
    assert playing(back).after_users_turn(move, False, WORDS).record.game == mine.record.game


def test_each_strength_does_what_it_says(monkeypatch):
    monkeypatch.setattr(limits, "OPPONENT_SECONDS", 0.3)
    every = cpsolver.solve(MIDGAME, "score + leave", top=None).plays
    chosen = {name: chosen_turn(each, MIDGAME, WORDS) for name, each in STRENGTHS.items()}
    assert chosen["gentle"].score == 12
    assert chosen["casual"].score == max(play.score for play in every if len(play.placed) <= 4)
    assert chosen["greedy"].score == max(play.score for play in every)
    assert chosen["strong"].placed == every[0].placed
    assert chosen["best"].placed in [play.placed for play in every[:5]]
    endgame = cpsolver.position((ROOT / "data/examples/endgame.cgp").read_text())
    monkeypatch.setattr(limits, "OPPONENT_SECONDS", 60)
    assert chosen_turn(STRENGTHS["best"], endgame, WORDS).notation == "14E ODA"


def test_with_no_play_it_exchanges():
    assert chosen_turn(STRENGTHS["gentle"], cpsolver.position(rack="VVWWQZX"), WORDS).exchanged
