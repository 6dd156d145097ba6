import random

import pytest

import cpsolver
from tests import oracle
from tests.games import small_turn


def grid(tiles, top=0, left=0):
    height, width = (1 + max((at[n] for at in tiles), default=0) for n in (0, 1))
    return [
        "".join(tiles.get((row, column), " ") for column in range(left, width)).upper().rstrip()
        for row in range(top, height)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_every_input_form_gives_the_sum_of_the_words(seed):
    game, board, rack = small_turn(seed)
    plays = game.plays(board, rack)
    for play in random.Random(seed).sample(plays, min(5, len(plays))):
        after, letters = board | play, {at: face.upper() for at, face in play.items()}
        words = oracle.words_formed(board, play)
        points = sum(game.values[after[at].upper()] for word in words for at in word)
        assert cpsolver.score_play(game.values, grid(board), "\n".join(grid(after))) == points
        assert cpsolver.score_play(game.values, after=grid(after), placed=list(play)) == points
        assert cpsolver.score_play(game.values, before=grid(board), placed=letters) == points


def test_grids_cut_to_their_tiles_line_up_where_a_play_results():
    assert cpsolver.score_play(dict.fromkeys("CATS", 1), "CAT", "SCAT") == 4


def test_grids_that_no_play_joins_are_refused():
    with pytest.raises(cpsolver.IllegalPlay, match="A1 held C"):
        cpsolver.score_play(dict.fromkeys("CATS", 1), "CAT", "SAT")


def test_values_are_whole_numbers():
    assert cpsolver.score_play({"A": 2.0}, "A", "AA") == 4
    for value in (1.5, float("nan"), None):
        with pytest.raises(cpsolver.InputError, match="'A' is not a whole number"):
            cpsolver.score_play({"A": value}, "A", "AA")
