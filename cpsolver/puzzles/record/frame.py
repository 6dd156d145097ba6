"""A case with the cross words that each of its tiles can take, and prices on scarce letters."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise

import numpy as np

from cpsolver.puzzles.record.hooks import hooks_of
from cpsolver.puzzles.record.puzzle import Case, Cross, Puzzle, Skeleton
from cpsolver.runtime.clock import Clock
from cpsolver.solver.arrays import Ints

_PRICE_STEPS = 120
_CENTS = 1024  # prices are whole numbers of these to a point, so that the bound is exact


class Frame:
    """The options of all the tiles placed, end to end; `parts` says which belong to which tile.

    points, counts: by option, its score with no blanks, and the letters that it adds
    main: the main word's score with no blanks, and the bonus
    left: by letter, the real tiles that the main word leaves, which may be fewer than none
    """

    def __init__(self, puzzle: Puzzle, case: Case, clock: Clock) -> None:
        self.puzzle, self.case, self._clock, rules = puzzle, case, clock, puzzle.rules
        hooks, values, squares = hooks_of(puzzle, clock), rules.alphabet.values, case.placed_squares
        options = [
            np.flatnonzero((hooks.letter == case.word[place]) & hooks.fitting(square, case.down))
            for place, square in zip(case.placed, squares, strict=True)
        ]
        ends = np.cumsum([0, *map(len, options)]).tolist()
        self.parts = [slice(*pair) for pair in pairwise(ends)]
        self._hooks, self._options = hooks, np.hstack(options)
        self._by_cross: dict[tuple[int, int | None], dict[Cross, list[int]]] = {}
        self.points: Ints = np.hstack(list(map(hooks.points, squares, options)))
        self.counts: Ints = hooks.counts[self._options].astype(np.int64)
        self.weights = case.weights(rules)
        self.main = rules.bonus(len(squares)) + sum(
            [times * values[letter] for times, letter in zip(self.weights, case.word, strict=True)]
        )
        used = np.bincount(list(case.word), minlength=rules.alphabet.blank)
        self.left: Ints = np.array(rules.alphabet.counts[:-1]) - used

    def skeleton(self, chosen: list[int]) -> Skeleton:
        return Skeleton(self.case, tuple(map(self._hooks.cross, self._options[chosen].tolist())))

    def options_for(self, tile: int, cross: Cross) -> list[int]:
        """The option that is this cross word, or all those that a partial one stands for."""
        if (key := (tile, cross.reach)) not in self._by_cross:
            self._by_cross[key] = defaultdict(list)
            for option in range(self.parts[tile].start, self.parts[tile].stop):
                whole = self._hooks.cross(self._options.item(option))
                self._by_cross[key][whole.within(cross.reach) if cross.reach else whole].append(
                    option
                )
        return self._by_cross[key][cross]

    def options_in(self, skeleton: Skeleton) -> list[int]:
        crosses = enumerate(skeleton.crosses)
        return [
            option for tile, cross in crosses if cross for option in self.options_for(tile, cross)
        ]

    @cached_property
    def ceilings(self) -> Ints:
        """By option: the most that a skeleton with it can score."""
        bound, net = self._priced()
        best = np.hstack([np.full(part.stop - part.start, net[part].max()) for part in self.parts])
        return np.asarray(self.main + (bound - best + net) // _CENTS, np.int64)

    def _priced(self) -> tuple[int, Ints]:
        """In cents: a bound on all but `main`, and each option's points net of its letters' price.

        Charge each word for its letters, and refund the whole set. The words then need not share,
        so each takes its best. Any prices of 0 or more give a bound; these steps only lower it.
        """
        alphabet, blanks = self.puzzle.rules.alphabet, self.puzzle.rules.bag.blanks
        values, points = _CENTS * np.array(alphabet.values[:-1]), _CENTS * self.points
        prices, tried = values.copy(), []
        for step in self._clock.while_running(range(_PRICE_STEPS)):
            net = points - self._price_of_letters(prices)
            chosen = [part.start + int(net[part].argmax()) for part in self.parts]
            # A blank frees a tile, and loses that tile's value at least once.
            freed = int((prices - values).argmax())
            gain = max(0, prices[freed] - values[freed])
            tried.append((int(net[chosen].sum() + prices @ self.left + blanks * gain), prices))
            demand = self.counts[chosen].sum(axis=0) - self.left
            demand[freed] -= blanks * (gain > 0)
            demand[(prices == 0) & (demand < 0)] = 0
            if not demand.any():
                break
            stride = values.max() * 0.96**step / np.linalg.norm(demand)
            prices = np.maximum(prices + np.rint(stride * demand).astype(np.int64), 0)
        bound, prices = min(tried, key=lambda pair: pair[0])
        return bound, points - self._price_of_letters(prices)

    def _price_of_letters(self, prices: Ints) -> Ints:
        return np.asarray(np.einsum("ij,j->i", self.counts, prices))  # quicker than @ for integers
