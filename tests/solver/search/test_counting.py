"""Too many plays are refused before they are listed, and an answer within the limit never is."""

import random
from collections import Counter

import pytest

import cpsolver
from cpsolver.solver.search.ranking import Ranking
from tests.games import kept, position_of, small_turn
from tests.meanings import evaluate, meanings, random_condition


def refused_after(monkeypatch, limit, *question, **options):
    """How many plays were listed before the refusal, or None if there was none."""
    listed = []

    def add(*arguments, usual=Ranking.add):
        listed.append(1)
        return usual(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr("cpsolver.limits.PLAYS", limit)
        patch.setattr(Ranking, "add", add)
        try:
            cpsolver.solve(*question, **options)
        except cpsolver.InputError as error:
            assert "more plays than the limit" in str(error)
            return len(listed)
    return None


@pytest.mark.parametrize("any_rack", [False, True])
@pytest.mark.parametrize("seed", range(30))
def test_the_count_is_never_too_high(monkeypatch, seed, any_rack):
    game, board, rack = small_turn(seed)
    rack, condition = rack[:2] if any_rack else rack, random_condition(random.Random(seed))
    plays = sum(
        len(play) + kept(rack, play).total() <= game.rack_size
        and bool(evaluate(condition, meanings(game, board, rack, play)))
        for play in game.plays(board, game.unseen(board) | Counter(rack) if any_rack else rack)
    )
    options = {"require": condition, "words": game.words, "top": None, "any_rack": any_rack}
    position = position_of(game, board, rack)
    if plays < 300:
        assert refused_after(monkeypatch, max(1, plays), position, **options) is None
    if plays and not position.rules.bag.blanks and not position.rack.blanks:
        assert refused_after(monkeypatch, plays - 1, position, **options) == 0


@pytest.mark.parametrize(
    ("rack", "options"),
    [
        ("AT?", {}),
        ("AT?", {"require": "blanks == 1 and score >= 2 and kept_vowels == 0"}),
        ("AT?", {"exchanges": True, "require": "kept_value < 2"}),
        ("VVWWQA", {"any_rack": True}),
    ],
)
def test_blanks_are_counted_where_they_can_lie(monkeypatch, rack, options):
    position, options = (
        cpsolver.position(rack=rack),
        options | {"words": ["AT", "CAT"], "top": None},
    )
    plays = len(cpsolver.solve(position, **options).plays)
    assert refused_after(monkeypatch, plays, position, **options) is None
    assert refused_after(monkeypatch, plays - 1, position, **options) == 0


@pytest.mark.parametrize(
    "options",
    [{"top": None}, {"top": None, "require": "tiles >= 3 and blanks == 1"}, {"ties": True}],
)
def test_the_real_limit(monkeypatch, options):
    position = cpsolver.position(rack="E")
    assert refused_after(monkeypatch, 10**6, position, "tiles", any_rack=True, **options) < 9_999


@pytest.mark.parametrize("options", [{}, {"top": 150}, {"top": 101, "ties": True}])
def test_the_best_few_of_too_many_are_not_refused(monkeypatch, options):
    position = cpsolver.position(rack="AEINRS?")
    assert refused_after(monkeypatch, 2_000, position, top=None) == 0
    assert refused_after(monkeypatch, 2_000, position, **options) is None


def test_plays_that_cannot_be_counted_are_refused_as_they_are_listed(monkeypatch):
    @cpsolver.term
    def free(play):
        return play.model.new_int_var(0, 1, "free")

    options = {"require": "free == 1", "models": free, "top": None, "words": ["AT"]}
    assert refused_after(monkeypatch, 4, cpsolver.position(rack="AT"), **options) is None
    assert refused_after(monkeypatch, 3, cpsolver.position(rack="AT"), **options) == 4
