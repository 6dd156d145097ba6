"""The estimates that stand until the shares are proven."""

from collections import Counter
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

import cpsolver
from cpsolver.lookahead.endgame.pre_endgame.deals import Deals
from cpsolver.lookahead.endgame.pre_endgame.estimates import Estimates
from tests.conftest import ROOT


def test_a_turn_does_not_come_to_lead_because_the_others_were_looked_at():
    found = [0.8, 0.7, 0.6]
    tallies = [SimpleNamespace(bounds=(0, 1), estimate=lambda _, n=n: found[n]) for n in range(3)]
    estimates = Estimates(tallies, kept=())
    estimates.revise(np.arange(3))
    found[:2] = 0.3, 0.45
    estimates.revise(np.arange(2))
    assert estimates.shares() == pytest.approx([0.3, 0.45, 0.3])


@pytest.mark.parametrize("draws", range(3))
def test_the_deals_are_every_order_of_the_bag_each_with_its_share(draws):
    [position] = cpsolver.load_positions(ROOT / "data/examples/game.gcg", turn=19)
    orders = Counter(
        (tuple(sorted(order[:draws])), order[draws:]) for order in permutations(position.hidden, 2)
    )
    deals = Deals(position, draws, position.rack - position.rack)
    assert deals.list_up_to(len(orders)) == len(orders)
    shares = {deal: ways / deals.whole for deal, ways in zip(deals.listed, deals.ways, strict=True)}
    assert shares == {deal: ways / orders.total() for deal, ways in orders.items()}
