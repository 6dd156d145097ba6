"""What one call gives, the next takes; and a wrong type that makes a call fail is an InputError."""

import inspect
from collections import Counter
from functools import partial

import numpy as np
import pytest

import cpsolver
from tests.conftest import ROOT

POSITION = cpsolver.position(after="8G CAT", rack="DOGSEX?")
PLAY = cpsolver.solve(POSITION, require="blanks == 1 and tiles == 2").best
GAME = ROOT / "data/examples/game.gcg"


def test_results_go_back_in():
    expected = cpsolver.position(after=["8G CAT", "9H X[?I]"], rack=str(PLAY.leave))
    assert cpsolver.position(PLAY.after, rack=PLAY.leave) == expected
    assert cpsolver.position(POSITION, after=PLAY, rack=list(str(PLAY.leave))) == expected
    assert cpsolver.position(after=iter(["8G CAT", PLAY]), rack=PLAY.leave) == expected
    assert cpsolver.position(POSITION, after=cpsolver.Play(POSITION.board)) == POSITION
    assert cpsolver.score(POSITION, PLAY).words == PLAY.words
    with pytest.raises(cpsolver.InputError, match="its own rules"):
        cpsolver.position(PLAY.after, rules="wwf")


def test_a_play_of_blanks_alone_stays_so():
    play = cpsolver.solve(cpsolver.position(rack="??")).best
    assert cpsolver.position(after=play).board == play.after


def test_a_rack_as_a_list_has_whole_tiles():
    rack = cpsolver.position(rack=["ch", "C", "H", "?"], rules="spanish").rack
    assert str(rack) == "C[CH]H?"


def test_lists_none_and_numpy():
    expected = cpsolver.solve(POSITION, "score", "length", top=2).plays
    loosely = {"require": None, "models": None, "top": np.int64(2), "time_limit": 99, "ties": 0}
    assert cpsolver.solve(POSITION, ["score", "length"], **loosely).plays == expected


def test_arrays_counters_and_huge_numbers():
    conditions = ["tiles > 1", "tiles < 4"]
    answer = cpsolver.solve(POSITION, require=np.array(conditions), time_limit=10**400)
    assert answer.plays == cpsolver.solve(POSITION, require=conditions).plays
    assert len(cpsolver.position(after=np.array(["8G CAT", "J8 S"])).board.tiles) == 4
    assert str(cpsolver.position(rack=Counter("ABA")).rack) == "AAB"


SMALL = {"words": ["AT"], "games": 1}
CALLS = {
    "check": {"path": GAME},
    "check_each": {"paths": GAME},
    "compare": {"first": "score", "second": "score", **SMALL},
    "contest": {"puzzles": ""},
    "draw": {"subject": PLAY},
    "endgame": {"position": cpsolver.position(rack="AT", opponent="S", empty_bag=True)},
    "fit_leaves": SMALL,
    "fit_wins": SMALL,
    "load_positions": {"path": GAME},
    "load_game": {"source": GAME},
    "find_words": {"pattern": "A?"},
    "look_up": {"word": "AT"},
    "model": {"position": POSITION},
    "plain_play": {"values": {"A": 1}, "before": "A", "after": "AA"},
    "plot": {"comparison": None, "path": "plot.svg"},
    "plot_front": {"answer": None, "path": "plot.svg"},
    "plot_tuning": {"tuning": None, "path": "plot.svg"},
    "tune": {"objective": "w*score", "vary": "w=1:1", **SMALL},
    "read": {"picture": ROOT / "data/examples/screenshot.png"},
    "plan": {"position": POSITION},
    "puzzle_sheet": {"composition": None},
    "compose": {"source": POSITION},
    "recount": {"position": POSITION, "sheet": "10"},
    "record": {"time_limit": 0},
    "review": {"path": GAME},
    "review_each": {"paths": GAME},
    "plot_calibration": {"chances": (WINS := cpsolver.WinChances("", (0,), (1,))), "path": "p.svg"},
    "save_wins": {"chances": WINS, "path": "wins.toml"},
    "simulate": {"position": POSITION},
    "save_leaves": {"values": POSITION.rules.leaves, "path": "leaves.toml"},
    "score": {"before": POSITION, "play": PLAY},
    "score_play": {"values": {"A": 1}, "before": "A", "after": "AA"},
    "solve": {"position": POSITION},
    "solve_each": {"positions": [POSITION]},
    "take_turn": {"game": cpsolver.new_game(), "move": "-"},
    "write_grid": {"board": POSITION.board},
}
FUNCTIONS = [name for name in cpsolver.__all__ if inspect.isfunction(getattr(cpsolver, name))]
READ_LATER = {"serve"}


@pytest.mark.parametrize("wrong", [object(), 2.5j])
@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - READ_LATER))
def test_a_wrong_type_for_an_argument_that_is_used(folder, name, wrong):
    parameters = inspect.signature(function := getattr(cpsolver, name)).parameters.values()
    for each in parameters:
        if each.kind == each.POSITIONAL_ONLY:
            call = partial(function, wrong)
        elif each.name in CALLS.get(name, ()) or each.name in ("rules", "models", "require"):
            call = partial(function, **CALLS.get(name, {}) | {each.name: wrong})
        else:
            continue
        with pytest.raises(cpsolver.InputError):
            call()


def test_the_message_names_the_call_the_argument_and_both_types():
    with pytest.raises(cpsolver.InputError) as error:
        cpsolver.solve(POSITION, top="3")
    assert str(error.value) == "solve(): top must be int | None, not str"


def test_a_type_error_with_another_cause_is_not_blamed_on_an_argument():
    with pytest.raises(TypeError, match="NoneType"):
        cpsolver.fit_leaves(progress=lambda *_: None + 1, **SMALL)


@pytest.mark.parametrize(
    "call",
    [
        lambda: cpsolver.solve(POSITION, require=cpsolver.minimize("tiles")),
        lambda: cpsolver.solve(POSITION, require=b"tiles == 1"),
        lambda: cpsolver.solve(POSITION, "f", models=[len]),
        lambda: cpsolver.solve(POSITION, words=[b"cats"]),
        lambda: cpsolver.maximize(["score", "leave"]),
        lambda: cpsolver.play_term(lambda play: 1, bounds=(0, 1)),
        lambda: cpsolver.compare("score", ["leave", "score"], **SMALL),
        lambda: cpsolver.compare("score", "score", seed=None, **SMALL),
        lambda: cpsolver.tune(lambda play, w: w, vary="w=1:2", **SMALL),
        lambda: cpsolver.simulate(POSITION, seed=1.0),
        lambda: cpsolver.score(POSITION, PLAY, expect=str(PLAY.score)),
        lambda: cpsolver.position(rack=[1, 2]),
        lambda: cpsolver.habits(["game.gcg"]),
        lambda: cpsolver.new_game().after("8H CAT"),
        lambda: cpsolver.model(POSITION, words=["CATS"]).holds(7, "S"),
        lambda: cpsolver.check(cpsolver.load_game(GAME), rules="wwf"),
        lambda: list(cpsolver.solve_each("game.gcg")),
        lambda: list(cpsolver.solve_each([POSITION, None])),
        lambda: list(cpsolver.review_each([GAME], player=1)),
    ],
)
def test_a_likely_mistake_is_never_taken_for_something_else(call):
    with pytest.raises(cpsolver.InputError):
        call()
