import pytest

import cpsolver
from tests import oracle
from tests.games import key_of, position_of, small_turn


@pytest.mark.parametrize("seed", range(12))
def test_it_holds_of_the_squares_of_the_main_word(seed):
    game, board, rack = small_turn(seed)
    terms = {f"through('{cpsolver.Square(*square)}')": square for square in game.squares}
    position = position_of(game, board, rack)
    answer = cpsolver.solve(position, " + ".join(terms), words=game.words, top=None)
    found = {key_of(p): {terms[name] for name, n in p.terms.items() if n} for p in answer.plays}
    plays = game.plays(board, rack)
    assert found == {oracle.key(p): set(oracle.words_formed(board, p)[0]) for p in plays}
