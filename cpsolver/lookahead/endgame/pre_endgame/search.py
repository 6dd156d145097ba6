"""Ranking the first turns in stages, from cheap to dear, with an answer ready at any time.

Rollouts come first, for every turn. Then the likeliest few are searched on the same deals, trying
only a few plays in each position. Each stage has fewer turns, more deals and a wider search, and is
followed by some proofs. In time the proofs take over, and the shares become exact.
"""

import threading
from collections.abc import Iterator, Sequence
from itertools import chain, count, takewhile
from typing import NamedTuple

from cpsolver.lookahead.endgame.deal_search import WIN
from cpsolver.lookahead.endgame.searcher import Searcher
from cpsolver.runtime.clock import Clock
from cpsolver.runtime.threads import Report, run_threads
from .estimates import Estimates
from .proof import Prover, Task
from .tally import Tally


class Stage(NamedTuple):
    """So many of the likeliest turns get so many more deals, searched with this breadth."""

    turns: int
    deals: int
    breadth: int


_STAGES = Stage(20, 24, 3), Stage(10, 60, 6), Stage(6, 180, 12), Stage(4, 480, 24)
_BRIEF = 2  # the stages of a brief search, which takes a few seconds
_DEALS_AT_ONCE = 12  # for each turn, between revisions of the estimates
_DEAL_NODES, _PROOF_NODES = 2_000, 4_000  # in the first stage: for one deal, and for all proofs
_FOR_A_SURE_WIN = 8  # times as many nodes for proofs, while a play may win every draw


class PreEndgameSearch:
    """Searches the tallies' deals, until the shares of the `top` and `kept` turns are proven."""

    def __init__(
        self,
        tallies: Sequence[Tally],
        estimates: Estimates,
        top: int,
        kept: Sequence[int],
        searchers: Sequence[Searcher],
    ) -> None:
        self._tallies, self._estimates, self._top, self._kept = tallies, estimates, top, kept
        self._searchers, self.lock, self.is_finished = searchers, threading.Lock(), False

    def run(self, clock: Clock, report: Report, is_brief: bool) -> None:
        wider = (_STAGES[-1]._replace(breadth=48 << min(n, 16)) for n in count())
        for number, stage in enumerate(_STAGES[:_BRIEF] if is_brief else chain(_STAGES, wider)):
            effort = min(number, 20)
            self._estimate(stage, _DEAL_NODES << effort, clock, report)
            self._prove(_PROOF_NODES << 2 * effort, _DEAL_NODES << effort, clock, report)
            if self.is_finished:
                return

    def _estimate(self, stage: Stage, nodes: int, clock: Clock, report: Report) -> None:
        numbers = self._estimates.begin_stage(max(stage.turns, min(self._top, _STAGES[0].turns)))
        tallies = [self._tallies[number] for number in numbers]
        deals = max((tally.deals.list_up_to(stage.deals) for tally in tallies), default=0)
        for _ in range(0, deals, _DEALS_AT_ONCE):
            tasks = [
                Task(each, each.next_deals(_DEALS_AT_ONCE), stage.breadth, nodes)
                for each in tallies
            ]
            self._search((task for task in tasks if task.deals), clock, report)
            self._estimates.revise(numbers)
            report()

    def _prove(self, nodes: int, for_a_deal: int, clock: Clock, report: Report) -> None:
        """A play that empties the bag and has lost no deal goes first: its proof settles all."""
        tallies = [self._tallies[number] for number in self._estimates.ranked()]
        if unbeaten := next(filter(_is_unbeaten, tallies), None):
            tallies.sort(key=lambda tally: tally is not unbeaten)
            nodes *= _FOR_A_SURE_WIN
        prover, end = Prover(tallies, self._top, self._kept), self._nodes() + nodes
        self._search(
            takewhile(lambda _: self._nodes() < end, prover.tasks(for_a_deal)), clock, report
        )
        self.is_finished = prover.is_finished

    def _search(self, tasks: Iterator[Task], clock: Clock, report: Report) -> None:
        def next_task() -> Task | None:
            with self.lock:
                return next(tasks, None)

        def work(searcher: Searcher) -> None:
            while task := next_task():
                tally, deals, breadth, nodes = task
                searcher.expect_more(nodes)
                results = tally.search(searcher, deals, breadth, nodes)
                with self.lock:
                    tally.enter(deals, results, are_proven=not breadth)

        for searcher in self._searchers:
            searcher.resume()
        run_threads(work, self._searchers, clock, report, race=False)

    def _nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers)


def _is_unbeaten(tally: Tally) -> bool:
    return tally.deals.empties_the_bag and set(tally.results.values()) == {WIN}
