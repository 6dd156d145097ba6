"""How often a side won, and how sure that is."""

import math
import statistics
from collections.abc import Sequence

from cpsolver.game.win_chances import outcome

_Z = statistics.NormalDist().inv_cdf(0.975)


def win_rate_interval(spreads: Sequence[int]) -> tuple[float, float]:
    """The 95% interval. A pair of games shares a bag, so pairs are the independent units.

    One pair won and one lost are added, as in the plus-four interval, so that a few games that all
    went one way do not pass for certainty.
    """
    wins = outcome(spreads).tolist()
    pairs = [wins[start : start + 2] for start in range(0, len(wins), 2)] + [[0, 0], [1, 1]]
    games = sum(map(len, pairs))
    centre = sum(map(sum, pairs)) / games
    scatter = sum((sum(pair) - centre * len(pair)) ** 2 for pair in pairs)
    margin = _Z * math.sqrt(scatter * len(pairs) / (len(pairs) - 1)) / games
    return max(0.0, centre - margin), min(1.0, centre + margin)


def win_rate(spreads: Sequence[int]) -> float:
    return statistics.fmean(outcome(spreads))
