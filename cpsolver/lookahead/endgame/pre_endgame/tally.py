"""One first turn's results on the deals: what is proven of its share, and what is estimated."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from cpsolver.game import Floats, Position, Rack
from cpsolver.lookahead.endgame.deal_search import OPEN, WIN, DealSearch
from cpsolver.lookahead.endgame.first_turns import FirstTurns
from cpsolver.lookahead.endgame.pruning import PASSES_TO_RANK, PASSES_TO_VALUE
from cpsolver.lookahead.endgame.searcher import EndgamePosition, Searcher
from cpsolver.lookahead.packed import PackedPlay
from .deals import Deals

_PRIOR_DEALS = 24  # a prior counts at least as much as so many deals that were searched


class Tally:
    """The results of the first turn with this number. A deal counts as its worst in `searches`."""

    def __init__(
        self,
        turn: int,
        deals: Deals,
        searches: Sequence[tuple[EndgamePosition, PackedPlay]],
        for_a_tie: int,
    ) -> None:
        self.turn, self.deals, self._searches, self._for_a_tie = turn, deals, searches, for_a_tie
        self.results: dict[int, int] = {}  # by deal: the latest, proven or not
        self.proven: set[int] = set()
        self._least, self._most = 0, WIN * deals.whole
        self._tried, self._stage = 0, list[int]()  # the deals estimated: how many, and the latest

    @property
    def bounds(self) -> tuple[float, float]:
        """The proven bounds on its share."""
        whole = WIN * self.deals.whole
        return self._least / whole, self._most / whole

    @property
    def is_exact(self) -> bool:
        return self._least == self._most

    def begin_stage(self) -> None:
        """A wider search is more accurate, so from here the earlier ones count only as a prior."""
        self._stage = []

    def next_deals(self, number: int) -> list[int]:
        """So many more deals for this stage. Once all have been tried, they come round again."""
        listed, first = self.deals.list_up_to(self._tried + number), self._tried
        deals = [n % listed for n in range(first, first + min(number, listed - len(self._stage)))]
        self._tried, self._stage = first + len(deals), self._stage + deals
        return [deal for deal in deals if deal not in self.proven]

    def estimate(self, prior: float) -> float:
        """Its share, if the other deals go as this stage's and the prior suggest."""
        deals, whole = [deal for deal in self._stage if deal in self.results], self.deals.whole
        ways, wins = self.ways_and_wins(deals)
        weight = max(_PRIOR_DEALS, (self._tried - len(self._stage)) / 2)
        of_the_rest = (weight * prior + wins.sum()) / (weight + len(deals))
        return float(ways @ wins + of_the_rest * (whole - ways.sum())) / whole

    def sample(self) -> list[int]:
        """The searched deals that are a fair sample. Proofs are not, since they seek out losses."""
        return [deal for deal in self.results if deal < self._tried or self.is_exact]

    def ways_and_wins(self, deals: Sequence[int]) -> tuple[Floats, Floats]:
        ways = np.array([self.deals.ways[deal] for deal in deals], float)
        return ways, np.array([self.results[deal] for deal in deals]) / WIN

    def search(
        self, searcher: Searcher, deals: Sequence[int], breadth: int, nodes: int
    ) -> list[int]:
        effort = DealSearch(self._for_a_tie, len(self.deals.exchanged), breadth, nodes)
        packed = self.deals.packed(deals)
        found = [searcher.results_on(packed, *search, effort) for search in self._searches]
        return list(np.min(found, axis=0).tolist())

    def enter(self, deals: Sequence[int], results: Sequence[int], are_proven: bool) -> None:
        for deal, result in zip(deals, results, strict=True):
            if result != OPEN and deal not in self.proven:
                self.results[deal] = result
                self.deals.losses[deal] += WIN - result
                if are_proven:
                    self.proven.add(deal)
                    self._least += result * self.deals.ways[deal]
                    self._most -= (WIN - result) * self.deals.ways[deal]


def tallies_for(position: Position, turns: FirstTurns, every_play: Any, passes: int) -> list[Tally]:
    """A tally for each turn, in order, and then any more for the pass.

    With one tile in the bag, the mover is not taken to see it even after two passes. So the pass
    has a tally for each play that could follow them, and is worth as much as its best tally.
    """
    for_a_tie, nothing = position.scores[1] - position.scores[0], Rack.of(position.rules.alphabet)

    @cache
    def deals(draws: int, exchanged: Rack) -> Deals:
        return Deals(position, draws, exchanged)

    @cache
    def start(exchanged: Rack, passes: int) -> EndgamePosition:
        racks = position.rack - exchanged, position.unseen + exchanged
        return EndgamePosition(position.board, *racks, passes)

    tallies, after_two_passes = [], []
    for turn, (play, back) in enumerate(
        zip(turns.plays.view(np.recarray), turns.exchanged, strict=True)
    ):
        dealt = deals(min(len(back) or int(play.length), position.bag_size), back)
        first = start(back, passes), play
        if position.bag_size == 1 and not dealt.draws and passes == PASSES_TO_RANK:
            later = every_play[every_play["length"] > 0].view(np.recarray)
            after_two_passes = [
                Tally(turn, dealt, [first, (first[0], each)], for_a_tie) for each in later
            ]
            first = start(nothing, PASSES_TO_VALUE), play
        tallies.append(Tally(turn, dealt, [first], for_a_tie))
    return tallies + after_two_passes
