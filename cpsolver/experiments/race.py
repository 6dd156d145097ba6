"""Which settings may still be the best, from their games on the same bags."""

import math
from statistics import NormalDist

import numpy as np

from cpsolver.experiments.win_rates import win_rate
from cpsolver.game.win_chances import outcome

_RISK = 0.005  # at one look, of dropping a setting that is as good as all the others
_ROUNDS, _FEWEST = 10, 20  # and the fewest games in one


def rounds(games: int) -> list[range]:
    size = max(_FEWEST, 2 * math.ceil(games / _ROUNDS / 2))
    return [range(start, min(start + size, games)) for start in range(0, games, size)]


class Race:
    def __init__(self, settings: int) -> None:
        self.spreads: list[list[int]] = [[] for _ in range(settings)]  # by setting, then game
        self.running = list(range(settings))
        # The more rivals there are, the further ahead the luckiest of them gets.
        self._clear = NormalDist().inv_cdf(1 - _RISK / max(1, settings - 1))

    @property
    def leader(self) -> int:
        """The one that won most often; of equals, by the most points."""

        def standing(setting: int) -> tuple[float, int]:
            return win_rate(self.spreads[setting]), sum(self.spreads[setting])

        return max(self.running, key=standing)

    def drop_those_behind(self) -> None:
        leading = self.spreads[self.leader]
        self.running = [n for n in self.running if _behind(self.spreads[n], leading) < self._clear]


def _behind(spreads: list[int], leading: list[int]) -> float:
    """In standard errors, by bag. One won and one lost are added, so that a few prove nothing."""
    by_game = outcome(leading) - outcome(spreads)
    gaps = np.append(np.add.reduceat(by_game, range(0, len(by_game), 2)), [2, -2])
    return float(gaps.mean() / gaps.std(ddof=1) * math.sqrt(len(gaps)))
