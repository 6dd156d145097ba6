"""`reply` as a term. Its bounds must hold in every kind of position, or a better play is missed."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import cpsolver
from cpsolver.questions.algebra import Call
from cpsolver.questions.question import Question
from cpsolver.runtime.clock import Clock
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.search.replies import WithReplies
from tests.conftest import ROOT
from tests.games import faces_of, kept, position_of, small_turn


@pytest.mark.parametrize("seed", range(48))
def test_no_bound_is_above_the_oracles_reply(seed):
    game, board, rack = small_turn(seed)
    unseen = game.unseen(board) - Counter(rack)
    known = "".join(random.Random(seed).sample(sorted(unseen.elements()), unseen.total()))
    known, is_last = known[: game.rack_size - 1] * (seed % 3 == 0), seed % 8 == 1
    position = replace(
        position_of(game, board, rack),
        opponent=position_of(game, board, known).rack,
        scoreless_turns=(game.zeros - 1) * is_last,
    )

    def reply(play):
        if len(play) == len(rack) and unseen.total() <= game.rack_size:
            return 0
        if is_last and not game.score(board, play):
            return 0
        replies = game.plays(board | play, unseen)
        held = [each for each in replies if len(each) + kept(known, each).total() <= game.rack_size]
        return max((game.score(board | play, each) for each in held), default=0)

    words = cpsolver.load_words(game.words, position.rules)
    posed = WithReplies(Question(["reply"]), Candidates(position, words), Clock())
    measure, slots = posed.measure(Call("reply")), posed.candidates.slots
    numbers = {slots[number].squares: number for number in range(len(slots))}
    plays = cpsolver.solve(position, top=None, words=words).plays
    for play in random.Random(seed).sample(plays, min(12, len(plays))):
        expected = reply(faces_of(position.rules, play.placed))
        assert -measure.most_in_slots(-1)[numbers[tuple(play.placed)]] <= expected
        assert measure.least_for(play) <= expected
        assert measure.of_play(play) == expected


def test_on_a_real_board_most_plays_need_no_search_of_their_own():
    [position] = cpsolver.load_positions(ROOT / "data/examples/midgame.txt", rack="AEQUZ")
    plays = cpsolver.solve(position, top=None, replies=True).plays
    answer = cpsolver.solve(position, "score - reply", top=3, explain=True)
    values = sorted((play.score - play.reply.score for play in plays), reverse=True)
    assert [play.objective[0] for play in answer.plays] == values[:3]
    assert answer.search.plays_finished < len(plays) / 4
