"""The turns between a game and a later position of it."""

from dataclasses import replace

import pytest

import cpsolver
from cpsolver.game_record.record import GameRecord
from cpsolver.scorekeeping.later_position import continued_to, is_later_position
from tests.scorekeeping.test_amending import GAME

WORDS = cpsolver.load_words()


def seen(*moves, rack, rules=None):
    return cpsolver.position(after=moves, rack=rack, rules=rules)


def kept(position):
    return GameRecord.starting_at(position, ("Me", "Them"))


def turns(found):
    return [
        step.play.notation if step.play else f"-{step.event.move}" for step in found.record.turns
    ]


@pytest.mark.parametrize("turn", range(1, 21))
def test_each_round_of_a_real_game(turn):
    then, now = (GAME.position_after(each) for each in (turn, turn + 2))
    found = continued_to(now, kept(replace(then, opponent=None)), WORDS)
    assert turns(found) == [step.play.notation for step in GAME.turns[turn : turn + 2]]
    assert (found.record.position.rack, found.record.position.scores) == (now.rack, now.scores)
    assert found.is_certain


@pytest.mark.parametrize(
    ("moves", "rack", "expected", "is_certain"),
    [
        (["H8 (A)XE"], "DGOIIRR", ["H8 (A)XE"], True),
        (["H8 (A)XE", "H8 (AXE)S"], "DGOIIRR", ["H8 (A)XE", "H8 (AXE)S"], True),  # we had no S
        (["8G (CAT)S"], "DEGIIOX", ["-", "8G (CAT)S"], False),
        (["8G (CAT)S"], "DEGNOUX", ["-2", "8G (CAT)S"], False),
        ([], "DEGIIOZ", [], True),
    ],
)
def test_the_rack_tells_whose_play_it_was(moves, rack, expected, is_certain):
    found = continued_to(
        seen("8G CAT", *moves, rack=rack), kept(seen("8G CAT", rack="DEGIIOX")), WORDS
    )
    assert (turns(found), found.is_certain) == (expected, is_certain)
    assert found.record.written_racks[0] == seen(rack=rack).rack


def test_plays_that_either_could_have_made_leave_the_totals_in_doubt():
    later = seen("8G CAT", "G8 (C)OX", "I8 (T)O", rack="")
    assert continued_to(later, kept(seen("8G CAT", rack="")), WORDS).has_certain_totals is False


def test_other_games_and_far_later_positions():
    record = kept(seen("8G CAT", rack="DEGIIOX"))
    assert is_later_position(seen("8G CAT", "8G CATS", rack=""), record)
    for other in seen("8G COT", rack=""), seen(rack="A"), seen("8G CAT", rack="", rules="wwf"):
        assert not is_later_position(other, record)
    assert continued_to(GAME.position_after(17), kept(GAME.position_after(1)), WORDS) is None
