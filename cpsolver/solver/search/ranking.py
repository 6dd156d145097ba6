"""The best plays found so far, which decide what other plays could still rank."""

import heapq
from collections.abc import Mapping
from dataclasses import replace
from operator import ge

import numpy as np

from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.game import Bools, Floats, Play
from cpsolver.questions.algebra import ALWAYS, AndOr, Condition, TermCall
from cpsolver.solver.problem import BoundedProblem
from cpsolver.solver.variables import ProposedMove

Value = tuple[float, ...]  # one number for each objective, compared in order


class Ranking:
    """Keeps the best `top` plays (all, if it is None), and with `ties` those equal to the last."""

    def __init__(self, problem: BoundedProblem, top: int | None = 1, ties: bool = False) -> None:
        self.problem, self.top, self.ties = problem, top, ties
        self._plays: list[tuple[Value, Play]] = []
        self._best: list[Value] = []  # a heap of the best `top` values
        self._columns = {str(call): call for call in problem.reported}

    def __len__(self) -> int:
        return len(self._plays)

    @property
    def cutoff(self) -> Value | None:
        """The value of the last play that would be returned, once there are enough."""
        return self._best[0] if len(self._best) == self.top else None

    def wants(self, value: Value) -> bool:
        """Whether a play with this value could be among those returned."""
        cutoff = self.cutoff
        return cutoff is None or value > cutoff or (self.ties and value == cutoff)

    def could_rank(self, bounds: Floats) -> Bools:
        """Whether each candidate could still rank. `bounds` has a row for each objective."""
        return np.asarray(bounds[0] >= self._least())

    def entry_condition(self) -> Condition:
        """A condition that every play which could still rank meets."""
        if (least := self._least()) == -np.inf:
            return ALWAYS
        return self.problem.question.sums[0].at_least(int(least))

    def add(self, move: ProposedMove, terms: Mapping[TermCall, int]) -> Value:
        for call, number in terms.items():
            self.problem.term_of(call).check(move.slot, number)
        value = self.problem.question.value(terms)
        if self._takes(value):
            play = replace(
                self.problem.refereed(move, terms),
                objective=self.problem.question.as_asked(value),
                terms={name: terms[call] for name, call in self._columns.items()},
            )
            self._keep(value, play)
        return value

    def ranked(self) -> list[tuple[Value, Play]]:
        """Best first. Equal plays are in a fixed order: across first, then by square and tiles."""
        plays = sorted(self._plays, key=lambda found: _place(found[1]))
        plays.sort(key=lambda found: found[0], reverse=True)
        return [each for each in plays if self.wants(each[0])] if self.ties else plays[: self.top]

    def _least(self) -> float:
        """The first objective's lowest value in a play that is still wanted."""
        if (cutoff := self.cutoff) is None:
            return -np.inf
        return cutoff[0] + (len(cutoff) == 1 and not self.ties)

    def _takes(self, value: Value) -> bool:
        return self.wants(value)

    def _keep(self, value: Value, play: Play) -> None:
        self._plays.append((value, play))
        if len(self._plays) > limits.PLAYS:
            raise too_many_plays()
        if self.top is not None:
            (heapq.heappush if self.cutoff is None else heapq.heappushpop)(self._best, value)


class PlaysBetterThan(Ranking):
    """A ranking that keeps every play which beats a given value."""

    def __init__(self, problem: BoundedProblem, given: Value) -> None:
        super().__init__(problem, top=None)
        self._given = given

    @property
    def cutoff(self) -> Value:
        return self._given


class BestAbove(Ranking):
    """A ranking that keeps the best play, and only if that beats a given value."""

    def __init__(self, problem: BoundedProblem, given: Value | None) -> None:
        super().__init__(problem)
        self._best += [given] if given else []


class ParetoFront(Ranking):
    """A ranking that keeps one play for each point of the Pareto front."""

    def __init__(self, problem: BoundedProblem) -> None:
        super().__init__(problem, ties=True)  # there is no cutoff, so all that is kept is returned

    def could_rank(self, bounds: Floats) -> Bools:
        could_rank = np.ones(bounds.shape[1], bool)
        for point, _ in self._plays:
            could_rank &= (bounds > np.array(point, float)[:, None]).any(axis=0)
        return could_rank

    def entry_condition(self) -> Condition:
        def beaten(point: Value) -> Condition:
            pairs = zip(self.problem.question.sums, point, strict=True)
            return AndOr(False, tuple(total.at_least(int(n) + 1) for total, n in pairs))

        return AndOr(True, tuple(beaten(point) for point, _ in self._plays))

    def _takes(self, value: Value) -> bool:
        return not any(all(map(ge, point, value)) for point, _ in self._plays)

    def _keep(self, value: Value, play: Play) -> None:
        standing = [found for found in self._plays if not all(map(ge, value, found[0]))]
        self._plays = [*standing, (value, play)]


def too_many_plays() -> InputError:
    return InputError(f"there are more plays than the limit of {limits.PLAYS:,}: ask for the top N")


def _place(play: Play) -> tuple[object, ...]:
    if not play.words:
        return (2, play.notation)
    main = play.words[0]
    return (main.down, main.start, main.tiles)
