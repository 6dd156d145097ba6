"""Running rollouts in rounds, and dropping the candidates that are clearly behind."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from cpsolver import limits
from cpsolver.analysis import Analysis
from cpsolver.errors import InputError
from cpsolver.formats.winfile import borrowed_wins
from cpsolver.game import Ints, Play, Rules
from cpsolver.game.win_chances import WinChances, outcome
from cpsolver.lookahead.inference.likely_leaves import can_infer
from cpsolver.lookahead.inference.reader import USUAL_SAMPLE, RackReader
from cpsolver.lookahead.playout import driver
from cpsolver.lookahead.playout.rollout_runner import RolloutRunner
from cpsolver.referee.warnings import unfitted_leaves
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.threads import Report
from .statistics import RolloutStatistics

_ROUND = 3_000  # rollouts, summed over the candidates
_LEAVES = 10_000  # inferred ones, which the rollouts take in turn
_FEWEST = 500  # rollouts, before a play can be called the best


@dataclass(frozen=True)
class RolloutSettings:
    """How much to simulate: exactly `rollouts`, or else until one play leads, up to `most`."""

    rollouts: int | None = None
    plies: int = limits.USUAL_PLIES
    seed: int | str = 0
    jobs: int = 1
    most: int = limits.USUAL_ROLLOUTS
    leaves_tried: int = USUAL_SAMPLE  # in inferring the other rack


class Simulator:
    """Simulates some plays. If the position has the other's last turn, that rack is inferred."""

    def __init__(
        self,
        analysis: Analysis,
        plays: Sequence[Play],
        chances: WinChances,
        effort: RolloutSettings,
    ) -> None:
        position, lexicon = analysis.position, analysis.lexicon
        self.statistics, self._chances, self._effort = RolloutStatistics(plays), chances, effort
        self._choices: Any = driver.choices_of(plays, position)
        self._lead = position.scores[0] - position.scores[1]
        leaves = None
        if can_infer(position):
            reader = RackReader(position, lexicon, effort.leaves_tried)
            leaves = reader.leaves.drawn(_LEAVES, effort.seed)
        self._runner = RolloutRunner(
            position, lexicon, effort.plies, effort.jobs, effort.seed, leaves
        )

    def run(self, clock: Clock, report: Report = lambda: None, kept: Sequence[int] = ()) -> None:
        """Each play gets one rollout however short the time. Those `kept` are never dropped."""
        numbers, done = np.arange(len(self._choices)), 1
        self._round(numbers, range(done), Clock(), report)
        wanted = self._effort.rollouts or self._effort.most
        with suppress(OutOfTime):
            while done < wanted and (len(numbers) > 1 or done < _FEWEST or self._effort.rollouts):
                rollouts = range(done, min(wanted, done + max(50, _ROUND // max(6, len(numbers)))))
                self._round(numbers, rollouts, clock, report)
                report()
                if not self._effort.rollouts:
                    numbers = np.array(sorted({*self.statistics.contenders(), *kept}))
                done = rollouts.stop

    def _round(self, numbers: Ints, rollouts: range, clock: Clock, report: Report) -> None:
        self._runner.run(
            self._choices[numbers], rollouts, partial(self._enter, numbers), clock, report
        )

    def _enter(self, numbers: Ints, results: Any) -> None:
        lead, unseen, waits = results["lead"], results["unseen"], results["to_move"]
        movers = self._chances.of(np.where(waits, -lead, lead), unseen)
        wins = np.where(unseen, np.where(waits, 1 - movers, movers), outcome(lead))
        self.statistics.add(numbers, wins, lead - self._lead)


def check_size(rules: Rules) -> None:
    if fault := driver.too_large(rules):
        raise InputError(f"for a simulation, {fault}")


def chances_for(rules: Rules, chances: WinChances | None) -> tuple[WinChances, list[str]]:
    """The chances of winning to judge by, with a warning for each thing that is not fitted."""
    check_size(rules)
    warnings = unfitted_leaves(rules)
    if chances is None:
        chances, warning = borrowed_wins(rules)
        warnings.append(warning)
    return chances, warnings
