"""The ways in which the hidden tiles can lie, as far as they matter after one first turn."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple

import numpy as np

from cpsolver.game import Ints, Position, Rack
from cpsolver.lookahead.packed import AS_BLANK


class Deal(NamedTuple):
    """What the first turn draws, and the bag that it leaves. The other rack has the rest."""

    drawn: tuple[int, ...]  # sorted, since the order of tiles that are drawn together is no matter
    bag: tuple[int, ...]  # the last is drawn first


class Deals:
    """Every different deal after a turn that draws so many tiles, and puts back those `exchanged`.

    There can be a million, so they are listed only as they are needed, from random shuffles. All
    turns take the same shuffles, so most of the luck cancels when two are compared.
    """

    def __init__(self, position: Position, draws: int, exchanged: Rack) -> None:
        self._position, self.draws, self.exchanged = position, draws, exchanged
        self._hidden, left = position.hidden, position.bag_size - draws
        orders = factorial(left + len(exchanged))
        self.whole = comb(len(self._hidden), draws) * comb(len(self._hidden) - draws, left) * orders
        self.listed: list[Deal] = []
        self.ways: list[int] = []  # for each listed deal, out of `whole`
        self.losses: Counter[int] = Counter()  # for each, the half wins that turns have lost on it
        self._unlisted, self._lock = self._different_deals(), threading.Lock()

    @property
    def empties_the_bag(self) -> bool:
        return self.draws == self._position.bag_size and not self.exchanged

    def list_up_to(self, number: int) -> int:
        """List so many deals, or all that there are. Return how many of that number are listed."""
        with self._lock:
            while len(self.listed) < number and (deal := next(self._unlisted, None)):
                self.listed.append(deal)
        return min(number, len(self.listed))

    def packed(self, numbers: Sequence[int]) -> Ints:
        """Some deals for compiled code: the bag before the draw, a row for each."""
        tiles = np.array([self.listed[n].bag + self.listed[n].drawn for n in numbers], np.int64)
        return np.where(tiles == self._position.rules.alphabet.blank, AS_BLANK, tiles)

    def other_rack(self, number: int) -> Rack:
        drawn, bag = self.listed[number]
        return self._position.unseen + self.exchanged - Rack.of(self._hidden.alphabet, drawn + bag)

    def _different_deals(self) -> Iterator[Deal]:
        seen, unlisted = set[Deal](), self.whole
        for deal in self._random_deals():
            if deal not in seen:
                seen.add(deal)
                self.ways.append(self._ways_of(deal))
                yield deal
                if not (unlisted := unlisted - self.ways[-1]):
                    return

    def _random_deals(self) -> Iterator[Deal]:
        shuffling, returning = Random(0), Random(1)
        tiles, returned, in_bag = list(self._hidden), list(self.exchanged), self._position.bag_size
        while True:
            shuffling.shuffle(tiles)
            for _ in range(len(tiles)):  # each tile takes each place once, which evens out the luck
                tiles = tiles[1:] + tiles[:1]
                bag = tiles[self.draws : in_bag][::-1] + returned
                if returned:
                    returning.shuffle(bag)
                yield Deal(tuple(sorted(tiles[: self.draws])), tuple(bag))

    def _ways_of(self, deal: Deal) -> int:
        """The ways to pick the tiles drawn, then those left in the bag, and then their order."""
        hidden, back = self._hidden.counts, self.exchanged.counts
        drawn, bag = Counter(deal.drawn), Counter(deal.bag)
        return prod(
            comb(hidden[kind], drawn[kind])
            * comb(hidden[kind] - drawn[kind], bag[kind] - back[kind])
            * factorial(bag[kind])
            for kind in drawn | bag
        )
