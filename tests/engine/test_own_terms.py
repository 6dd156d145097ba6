import random

import pytest

import cpsolver
from tests.games import kept, key_of, position_of, small_turn
from tests.meanings import evaluate, meanings, random_sum


def mixture(play):
    """Reaches everything that a term can, and has a variable of its own that is left free."""
    play.model.new_bool_var("free")
    first = play.squares[0]
    both = play.model.new_bool_var("a blank that reads A")
    play.model.add_min_equality(both, [play.holds(first, "A"), play.is_blank(first)])
    return 9 * both + 2 * play.uses("B") - 3 * play.kept("?") + play.kept("A") - play.term("tiles")


def mixture_means(rack, play):
    left, faces = kept(rack, play), list(play.values())
    return (
        9 * (play[min(play)] == "a") + 2 * faces.count("B") - 3 * left["?"] + left["A"] - len(play)
    )


@pytest.mark.parametrize("whole_board", [False, True])
@pytest.mark.parametrize("bounds", [None, lambda slot: (-20, 14 + 2 * len(slot.squares))])
@pytest.mark.parametrize("seed", range(20))
def test_the_optimum_is_the_same_with_bounds_and_without(seed, bounds, whole_board):
    game, board, rack = turn = small_turn(seed)
    objective = f"{random_sum(random.Random(seed))} {'+-'[seed % 2]} mixture"
    values = {
        frozenset(play.items()): evaluate(
            objective, meanings(*turn, play) | {"mixture": mixture_means(rack, play)}
        )
        for play in game.plays(board, rack)
    }
    answer = cpsolver.solve(
        position_of(*turn),
        objective,
        words=game.words,
        models=cpsolver.term(bounds=bounds)(mixture),
        ties=True,
        whole_board=whole_board,
    )
    best = [play for play, value in values.items() if value == max(values.values())]
    assert sorted(map(sorted, map(key_of, answer.plays))) == sorted(map(sorted, best))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("@term\ndef mine(play):\n    return 1 / 0", "line 4: the term mine: ZeroDivisionError"),
        ("@term\ndef mine(play)\n    return 1", "line 3: SyntaxError"),
        ("@term\ndef mine(play):\n    return 0.5", "must return a whole number"),
        ("@term\ndef mine(play):\n    return play.uses('5')", "line 4.*not a tile"),
        (
            "@term(bounds=lambda s: (0, 1))\ndef mine(play):\n    return 2",
            "mine.*outside its bounds",
        ),
        ("@term\ndef score(play):\n    return 1", "already a term called score"),
        ("def mine(play):\n    return 1", "defines no term"),
    ],
)
def test_a_mistake_in_a_file_is_reported(tmp_path, source, message):
    (path := tmp_path / "mine.py").write_text(f"from cpsolver import term\n{source}\n")
    with pytest.raises(cpsolver.InputError, match=f"mine.py.*{message}"):
        cpsolver.solve(cpsolver.position(rack="CAT"), "mine", models=path)
