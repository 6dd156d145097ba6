"""Which deals to prove next, so that the best turns' shares become exact."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cpsolver.lookahead.endgame.deal_search import TIE
from .tally import Tally

_MOST_AT_ONCE = 8  # deals in one task


class Task(NamedTuple):
    """Some deals to search for one tally. With a `breadth` of 0 the results are proofs."""

    tally: Tally
    deals: Sequence[int]
    breadth: int
    nodes: int  # for each deal


class Prover:
    """Proves the shares of the `top` and `kept` turns, and that no other beats the top ones.

    The tallies come likeliest first.
    """

    def __init__(self, tallies: Sequence[Tally], top: int, kept: Sequence[int]) -> None:
        self._tallies, self._top, self._kept = tallies, top, kept
        self._find_leaders()

    @property
    def is_finished(self) -> bool:
        self._find_leaders()
        return not any(map(self._is_open, self._tallies))

    def tasks(self, first_nodes: int) -> Iterator[Task]:
        """Each round allows a deal more nodes, so that a hard one does not hold up the others."""
        for effort in count():
            if self.is_finished:
                return
            for tally in self._tallies:
                for deals in self._unproven(tally):
                    yield Task(tally, deals, 0, first_nodes << min(2 * effort, 30))
                if tally.bounds[0] > self._cutoff:
                    self._find_leaders()

    def _find_leaders(self) -> None:
        """The leaders have the highest lower bounds. A turn that cannot pass them needs no more."""
        best: dict[int, Tally] = {}
        for tally in sorted(self._tallies, key=lambda each: (-each.bounds[0], not each.is_exact)):
            best.setdefault(tally.turn, tally)
        leaders = list(best.values())[: self._top]
        self._best, self._cutoff = best, leaders[-1].bounds[0]
        self._listed = {tally.turn for tally in leaders}.union(self._kept)

    def _is_open(self, tally: Tally) -> bool:
        is_listed = tally.turn in self._listed
        to_beat = self._best[tally.turn].bounds[0] if is_listed else self._cutoff
        return not tally.is_exact and tally.bounds[1] > to_beat

    def _unproven(self, tally: Tally) -> Iterator[list[int]]:
        """Its deals, a few at a time, while it is open. Likely losses settle it soonest."""
        first, size, losses = 0, 1, tally.deals.losses
        while self._is_open(tally) and first < (end := tally.deals.list_up_to(2 * first + 512)):
            deals = [deal for deal in range(first, end) if deal not in tally.proven]
            deals.sort(key=lambda deal: (tally.results.get(deal, TIE), -losses[deal]))
            while deals and self._is_open(tally):
                yield deals[:size]
                deals, size = deals[size:], min(size + 1, _MOST_AT_ONCE)
            first = end
