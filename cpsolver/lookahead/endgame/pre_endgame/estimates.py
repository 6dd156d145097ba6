"""Every tally's estimated share, kept comparable while only the likeliest are worked on."""

from collections.abc import Sequence
from functools import partial
from math import perm
from typing import Any

import numpy as np

from cpsolver.game import Floats, Ints, Position
from cpsolver.lookahead.compiling import records
from cpsolver.lookahead.endgame.first_turns import FirstTurns
from cpsolver.lookahead.packed import AS_BLANK
from cpsolver.lookahead.playout.best_play import ChosenTurn
from cpsolver.lookahead.playout.driver import places_on
from cpsolver.lookahead.playout.rollout_runner import RolloutRunner
from cpsolver.runtime.clock import Clock
from cpsolver.runtime.threads import Report
from .tally import Tally

_ROLLOUTS = 3_000  # in one round, summed over the turns
_FINALISTS = 24  # the turns in the last round
_ROLLOUT_ERROR = 12  # in points: a greedy rollout that is won by this much is 73% of a win


class Estimates:
    """A share for each tally. The `kept` ones are worked on however unlikely they are."""

    def __init__(self, tallies: Sequence[Tally], kept: Sequence[int]) -> None:
        self._tallies, self._kept = tallies, np.array(kept, np.int64)
        self._shares, self._priors, self._by_rollouts = np.zeros((3, len(tallies)))
        self.are_made = False

    def shares(self) -> Floats:
        """The estimates, each within its proven bounds."""
        low, high = np.array([tally.bounds for tally in self._tallies]).T
        return np.asarray(self._shares.clip(low, high))

    def ranked(self) -> Ints:
        """The likeliest first. Among equals an exact share leads, then a true chance of winning."""
        kinds = [2 * tally.is_exact + tally.deals.empties_the_bag for tally in self._tallies]
        return np.lexsort(-np.array([self._by_rollouts, kinds, self.shares()]))

    def begin_stage(self, turns: int) -> Ints:
        """Choose so many of the likeliest tallies that are not yet exact. Return their numbers."""
        still_open = [n for n in self.ranked().tolist() if not self._tallies[n].is_exact]
        numbers = np.union1d(np.array(still_open[:turns], np.int64), self._kept)
        self._priors = self.shares()
        for number in numbers:
            self._tallies[number].begin_stage()
        return numbers

    def revise(self, numbers: Ints) -> None:
        """Take in what the search has found about these tallies."""
        self._set(numbers, np.array([self._tallies[n].estimate(self._priors[n]) for n in numbers]))

    def roll_out(
        self,
        position: Position,
        turns: FirstTurns,
        runner: RolloutRunner,
        clock: Clock,
        report: Report,
    ) -> None:
        """Play every turn out on the same deals, then the best third on more, and so on."""
        choices, numbers = _choices(position, turns), np.arange(len(turns.plays))
        wins, done = np.zeros(len(numbers)), 0
        enough = perm(len(position.hidden), position.bag_size)  # more would only repeat deals

        def enter(numbers: Ints, results: Any) -> None:
            nonlocal done
            wins[numbers] += (0.5 + np.tanh(results["lead"] / _ROLLOUT_ERROR / 2) / 2).sum(axis=0)
            if done := done + len(results):
                self._set(numbers, wins[numbers] / done)
                self._by_rollouts = self._shares.copy()

        runner.run(
            choices, range(1), partial(enter, numbers), Clock(), report
        )  # however short the time
        while True:
            more = range(done, done + min(enough, max(1, _ROLLOUTS // len(numbers))))
            runner.run(choices[numbers], more, partial(enter, numbers), clock, report)
            if len(numbers) <= _FINALISTS + len(self._kept):
                return
            best = np.argsort(-wins[numbers], kind="stable")[: max(_FINALISTS, len(numbers) // 3)]
            numbers = np.union1d(numbers[best], self._kept)

    def _set(self, numbers: Ints, shares: Floats) -> None:
        """The other shares move in proportion, so that none leads for want of a closer look."""
        if before := self._shares[numbers].sum():
            self._shares = np.minimum(1, self._shares / before * shares.sum())
        self._shares[numbers], self.are_made = shares, True


def _choices(position: Position, turns: FirstTurns) -> Any:
    choices: Any = records(ChosenTurn, len(turns.plays))
    kinds = np.where(
        turns.plays["tiles"] >= AS_BLANK, position.rules.alphabet.blank, turns.plays["tiles"]
    )
    given_up = zip(kinds.tolist(), turns.plays["length"].tolist(), turns.exchanged, strict=True)
    choices["play"] = turns.plays
    choices["given_up"] = [
        places_on(position.rack, tiles[:n] or back) for tiles, n, back in given_up
    ]
    return choices
