import tomllib
from collections import Counter
from itertools import combinations

import pytest

import cpsolver
from tests.conftest import ROOT

FITTED = tomllib.loads((ROOT / "data/leaves/english.toml").read_text())


def worth_in_file(leave):
    copies = sum(
        FITTED["copies"][x][min(n, 2)] for x, k in Counter(leave).items() for n in range(k)
    )
    pairs = sum(
        FITTED["pairs"].get(a, {}).get(b, 0) + FITTED["pairs"].get(b, {}).get(a, 0)
        for a, b in combinations(set(leave), 2)
    )
    vowels = sum(tile in "AEIOU" for tile in leave)
    return copies + pairs + FITTED["balance"][vowels][len(leave) - vowels - leave.count("?")]


def test_a_leave_is_worth_what_the_file_says():
    position = cpsolver.position(rack="EEQSU?V")
    swaps = cpsolver.solve(position, "leave", require="tiles == 0", exchanges=True, top=None).plays
    assert len(swaps) == 95
    for swap in swaps:
        assert swap.terms["leave"] == pytest.approx(worth_in_file(str(swap.leave)), abs=0.5001)


def test_with_the_bag_empty_kept_tiles_cost_twice_their_value():
    [position] = cpsolver.load_positions(ROOT / "data/examples/game.gcg", turn=21)
    plays = cpsolver.solve(position, "leave", top=None).plays
    assert position.bag_size == 0
    assert {play.terms["leave"] + 2 * play.leave.value for play in plays} == {0}


def test_other_tiles_are_told_how_to_fit_their_own():
    with pytest.raises(cpsolver.InputError, match="cpsolver fit-leaves"):
        cpsolver.solve(cpsolver.position(rack="CAT", rules="wwf"), "leave")
