"""Puzzles, mistakes and Duplicate."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import cpsolver
from cpsolver import limits
from cpsolver.practice.duplicate import next_rack
from cpsolver.practice.exercises import Exercising, mistakes_of, new_exercise
from cpsolver.scorekeeping.practice import Exercise
from tests import oracle
from tests.games import faces_of, rules_of, small_game, tiles_of
from tests.scorekeeping.test_amending import GAME

WORDS, RULES = cpsolver.load_words(), cpsolver.load_rules()


def doing(game):
    return Exercising(game, game.practice)


@pytest.mark.parametrize("seed", range(5))
def test_duplicate_ranks_each_play_as_the_oracle_does_and_lays_the_best(seed):
    truth, rng = small_game(seed, side=(6, 7), copies=(3, 5), racks=(4, 5)), Random(seed)
    rules = rules_of(truth)
    words = cpsolver.load_words(sorted(truth.words), rules)
    game, board, totals = (
        doing(new_exercise(rules, Exercise("duplicate", seed))).dealt(words),
        {},
        (0, 0),
    )
    while game.practice.stage != "finished":
        position = game.record.position
        assert Counter(str(position.rack)) <= truth.unseen(board)
        plays = sorted(truth.plays(board, str(position.rack)), key=oracle.key)
        scores, own = [truth.score(board, play) for play in plays], rng.choice(plays)
        move = cpsolver.score(position, position.board.with_tiles(tiles_of(rules, own)))
        game = doing(game).attempted(move.notation, False, words)
        attempt, score = game.practice.attempts[-1], truth.score(board, own)
        assert attempt.rank == 1 + sum(each > score for each in scores)
        assert attempt.missed == max(scores) - score
        game, totals = doing(game).dealt(words), (totals[0] + score, totals[1] + max(scores))
        now = faces_of(rules, game.record.position.board.tiles)
        assert truth.score(board, dict(now.items() - board.items())) == max(scores)
        board = now
    assert board and game.record.position.scores == totals


def test_a_rack_without_vowels_goes_back_whole():
    empty, kept = cpsolver.Board(RULES), cpsolver.position(rack="BCDFGH").rack
    for seed in range(5):
        rack = next_rack(empty, kept, 1, WORDS, Random(seed))
        assert len(rack) == 7 and sum(tile in "AEIOU?" for tile in str(rack)) >= 2
    kept = cpsolver.position(rack="AEST").rack
    assert kept.is_within(next_rack(empty, kept, 1, WORDS, Random(0)))


def test_a_puzzle_takes_one_legal_answer(monkeypatch):
    game = doing(new_exercise(RULES, Exercise("bingo", 1))).dealt(WORDS)
    best, *_, tenth = cpsolver.solve(game.record.position, top=10).plays
    assert len(best.placed) == 7
    with pytest.raises(cpsolver.IllegalPlay, match="not an exchange"):
        doing(game).attempted(f"-{best.spent}", True, WORDS)
    with pytest.raises(cpsolver.IllegalPlay, match="not in the word list"):
        doing(game).attempted(best.notation, False, cpsolver.load_words(["AA"]))
    monkeypatch.setattr(limits, "LISTED_PLAYS", 1)
    game = doing(game).attempted(tenth.notation, False, WORDS)
    assert (game.practice.attempts[0].rank, game.practice.attempts[0].best) == (0, best.notation)
    with pytest.raises(cpsolver.IllegalPlay, match="is answered"):
        doing(game).attempted(best.notation, False, WORDS)
    assert doing(game).dealt(WORDS).record.position.board != best.board


def test_mistakes_come_worst_first_and_miss_what_the_review_says():
    turns = cpsolver.review(GAME, "score + leave").turns
    own = [t for t in turns if t.seat == 1 and t.missed and t.phase != "endgame"]
    game = new_exercise(RULES, Exercise("mistakes", 0, mistakes=mistakes_of(GAME, 1, WORDS)))
    for turn in sorted(own, key=lambda turn: -turn.missed):
        game = doing(doing(game).dealt(WORDS)).attempted(turn.move, False, WORDS)
        assert game.practice.attempts[-1].missed == turn.missed
    assert doing(game).dealt(WORDS).practice.stage == "finished"
    with pytest.raises(cpsolver.InputError, match="no turn of"):
        mistakes_of(replace(GAME, events=GAME.events[:1]), 1, WORDS)
