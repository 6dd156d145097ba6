"""Pre-endgames beside plain minimax over every draw."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from tests.games import key_of
from tests.lookahead.endgame.minimax import Minimax, search, small_endgame

NAMES = {-1: "loss", 0: "tie", 1: "win"}


def results(game, board, mover, unseen, position):
    """By play: how many ways there are of each draw and its result."""
    minimax, found, bag = Minimax(game), {}, position.bag_size
    lead = position.scores[0] - position.scores[1]
    for drawn in map("".join, combinations(unseen, bag)):
        other = "".join(sorted((Counter(unseen) - Counter(drawn)).elements()))
        for play in [{}, *game.plays(board, mover)]:
            if bag == 1 or len(play) >= bag:
                zeros = position.scoreless_turns
                spread = lead + minimax.gain(board, play, mover, other, zeros, False, drawn)
                result = "".join(sorted(drawn)), NAMES[(spread > 0) - (spread < 0)]
                found.setdefault(frozenset(play.items()), Counter())[result] += 1
    return found


def share(draws):
    halves = sum(ways * ["loss", "tie", "win"].index(result) for (_, result), ways in draws.items())
    return float(Fraction(halves, 2 * draws.total()))


@pytest.mark.parametrize("bag", [1, 2])
@pytest.mark.parametrize("seed", range(50))
def test_every_draw_has_its_minimax_result(seed, bag):
    game, *_, position = setting = small_endgame(seed, bag)
    expected = results(*setting)
    best, every = search(game, position), search(game, position, top=10_000, jobs=1 + seed % 2)
    assert best.status == every.status == ("optimal" if expected else "no_play")
    assert expected == {
        key_of(first.play): {
            ("".join(sorted(str(d.drawn))), d.result): d.ways for d in first.outcomes
        }
        for first in every.plays
    }
    shares = sorted(map(share, expected.values()), reverse=True)
    assert [first.win for first in every.plays] == shares
    assert [first.bounds for first in best.plays] == [(win, win) for win in shares[:1]]
    assert (best.not_weighed > 0) == (bag > 1)
