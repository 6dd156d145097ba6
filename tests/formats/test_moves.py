"""Taking a turn on a position, and seeing it from the other side."""

from dataclasses import replace

import pytest

import cpsolver
from tests.conftest import ROOT

[ENDGAME] = cpsolver.load_positions(ROOT / "data/examples/endgame.cgp")
RECORD = cpsolver.load_game(ROOT / "data/examples/game.gcg")


def test_each_turn_of_a_game_leads_to_its_next_position():
    for number, step in enumerate(RECORD.turns[:-1]):
        now, later = (RECORD.position_after(n) for n in (number, number + 1))
        taken = cpsolver.position(now, opponent=later.rack, take=step.play or step.seen.notation)
        assert replace(taken, opponent=None) == replace(later, opponent=None)
        kept = now.rack - step.given_up if later.bag_size else later.unseen
        assert taken.opponent == (kept or None)


def test_the_reply_is_worth_what_the_play_leaves(cli):
    best = cpsolver.endgame(ENDGAME)
    for turns in (1, 2):
        later = cpsolver.endgame(cpsolver.position(ENDGAME, take=best.line[:turns]))
        assert later.spread == best.spread * (-1) ** turns


def test_passes_and_last_turns_are_counted():
    assert cpsolver.position(ENDGAME, take=["-", "pass", "-"]).scoreless_turns == 3
    puzzle = {"after": "8G CAT", "rack": "SO", "opponent": "VV", "empty_bag": True}
    later = cpsolver.position(rules="crossplay", turns_left=2, take="8G CATS", **puzzle)
    assert (str(later.rack), str(later.unseen), later.turns_left) == ("VV", "O", 1)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--rack", "ACEHRTV", "--take", "8G CAT"], 2, "give it with --opponent"),
        (["--rack", "ACT", "--opponent", "AEINRST", "--take", "8G CAT"], 2, "whole rack"),
        (["--rack", "AEINRST", "--opponent", "AEINRST", "--take", "8G CAT"], 1, "lacks C"),
        (["--rack", "ACT", "--opponent", "Q", "--empty-bag", "--take", "8G CAT"], 2, "is over"),
        ([ROOT / "data/examples/endgame.cgp", "--rack", "ADFFORZ", "--take", "-"], 2, "Z extra"),
    ],
)
def test_a_turn_that_cannot_be_taken(cli, arguments, status, message):
    ran = cli("endgame", *arguments)
    assert (ran.status, message in ran.err) == (status, True), ran.err
