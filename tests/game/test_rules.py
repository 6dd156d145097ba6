"""The keys about turns hold in every engine. The small random games vary them too."""

from dataclasses import replace

import pytest

import cpsolver
from tests import oracle
from tests.games import rules_of, small_game


def test_limits_that_were_left_to_the_rack_follow_it(tmp_path):
    (path := tmp_path / "eight.toml").write_text("extends = 'english'\nrack_size = 8")
    for rules in (cpsolver.load_rules(path), replace(cpsolver.load_rules(), rack_size=8)):
        assert (rules.most_tiles, rules.exchange_limit) == (8, 8)
    assert replace(replace(rules, most_tiles=7), rack_size=9).most_tiles == 7
    with pytest.raises(cpsolver.InputError, match="most_tiles: cannot be more"):
        replace(rules, most_tiles=9)


def test_hold_eight_play_seven():
    position = cpsolver.position(rules=replace(cpsolver.load_rules(), rack_size=8, most_tiles=7))
    assert cpsolver.score(position, "8H RETAINS").bonus == 50
    with pytest.raises(cpsolver.IllegalPlay, match="a turn may place 7"):
        cpsolver.score(position, "8H RETAINED")


def short_bag(bag, limit):
    game = replace(small_game(0), rack_size=3, spare=0, words={"AA"})
    game.counts = dict.fromkeys(game.counts, 0) | {"A": 3 + bag, "B": 2, "C": 1}
    return cpsolver.position(rack="BBC", rules=replace(rules_of(game), exchange_limit=limit))


@pytest.mark.parametrize(
    ("bag", "limit", "swaps"),
    [(1, 1, "B C"), (2, 1, "B C BB BC"), (2, 3, ""), (3, 3, "B C BB BC BBC"), (4, 5, "")],
)
def test_an_exchange_needs_the_limit_and_as_many_as_it_swaps(bag, limit, swaps):
    position = short_bag(bag, limit)
    plays = cpsolver.solve(position, words=["AA"], exchanges=True, top=None).plays
    assert {str(play.exchanged) for play in plays} == set(swaps.split())
    game = cpsolver.new_game(position)
    for tiles in {"B", "BB", "BBC"} - set(swaps.split()):
        with pytest.raises(cpsolver.IllegalPlay, match="too few"):
            cpsolver.take_turn(game, f"-{tiles}")
    assert all(len(game.after(play).bag) == bag for play in plays)


def test_a_pre_endgame_weighs_the_exchanges_that_the_rules_allow():
    options = {"words": ["AA"], "memory": 16, "top": 9}
    without, swapping = (cpsolver.endgame(short_bag(1, n), **options) for n in (3, 1))
    assert (without.status, [first.play.notation for first in without.plays]) == ("optimal", ["-"])
    assert {first.play.notation for first in swapping.plays} == {"-", "-B", "-C"}
    assert swapping.status == "estimated"


def test_a_record_is_built_by_turns_that_the_rules_allow():
    words = {"BB", "ACA", "ACAB"}  # only a turn of three could lay ACA
    game = oracle.Game(
        ["...."], (0, 0), {"A": 2, "B": 2, "C": 1, "?": 0}, dict.fromkeys("ABC", 1), 3, 0, words
    )
    for spare, best in [(0, 4), (1, 2)]:
        rules = rules_of(replace(game, spare=spare))
        record = cpsolver.record(rules=rules, words=words)
        assert (record.status, record.score) == ("optimal", best)
