"""The oracle's quick search for plays, against trying every tile on every square."""

from collections import Counter
from itertools import combinations, product

import pytest

from tests import oracle
from tests.games import small_turn


@pytest.mark.parametrize("seed", range(12))
def test_it_finds_every_legal_placement(seed):
    game, board, rack = small_turn(seed)
    rack = rack[:3]
    faces = [*sorted(set(rack) - {"?"}), *(map(str.lower, game.values) if "?" in rack else ())]
    empty = sorted(game.squares.keys() - board.keys())
    tried = (
        dict(zip(squares, letters, strict=True))
        for size in range(1, len(rack) + 1)
        for squares in combinations(empty, size)
        if game.is_placed_legally(board, dict.fromkeys(squares, "A"))
        for letters in product(faces, repeat=size)
    )
    legal = [p for p in tried if not oracle.spent(p) - Counter(rack) and game.is_legal(board, p)]
    assert set(map(oracle.key, game.plays(board, rack))) == set(map(oracle.key, legal))
