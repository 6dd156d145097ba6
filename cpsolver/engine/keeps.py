"""Every leave of a rack, numbered, so that a function of the leave is a small table."""

from functools import cached_property
from math import prod

import numpy as np

from cpsolver.engine.arrays import Floats, Ints
from cpsolver.engine.supply import Supply
from cpsolver.engine.tables import Table


class Keeps:
    """A leave's number is the sum of its tiles' `steps`. The last leave is the whole rack."""

    def __init__(self, supply: Supply) -> None:
        self.supply = supply
        self.held = {kind: n for kind, n in enumerate(supply.known.counts) if n}
        self.blank = len(supply.known.counts) - 1
        choices = [n + 1 for n in self.held.values()]
        self.steps = {kind: prod(choices[:i]) for i, kind in enumerate(self.held)}
        numbers = np.arange(prod(choices))
        self.counts: Ints = np.zeros((len(numbers), self.blank + 1), np.int64)
        for kind, step in self.steps.items():
            self.counts[:, kind] = numbers // step % (self.held[kind] + 1)
        self.sizes: Ints = self.counts.sum(axis=1)

    def thrifty(self, table: Table) -> Ints:
        """By word: the leave when no blank is used where a real tile would do."""
        leaves = np.zeros(len(table), np.int64)
        for kind, step in self.steps.items():
            used = (table.short if kind == self.blank else table.letters == kind).sum(axis=0)
            leaves += step * np.maximum(self.held[kind] - used, 0)
        return leaves

    def best_with_spare_blanks(self, worth: Floats) -> Floats:
        """By thrifty leave: the most that it is worth if more blanks may be used."""
        for _ in range(min(self.supply.blanks, self.supply.most_tiles)):
            worth = worth[self._one_more_blank].max(axis=0)
        return worth

    def possible(self, table: Table) -> Ints:
        """The leaves that a table's words can give."""
        leaves = np.unique(self.thrifty(table))
        for _ in range(min(self.supply.blanks, self.supply.most_tiles)):
            leaves = np.unique(self._one_more_blank[:, leaves])
        return leaves

    @cached_property
    def _one_more_blank(self) -> Ints:
        """Each column holds a leave, and what it can become when a blank replaces a real tile."""
        numbers = np.arange(len(self.counts))
        has_blank = self.counts[:, self.blank] > 0
        spent = np.where(has_blank, numbers - self.steps.get(self.blank, 0), numbers)
        # Where any rack is allowed, the blank or the tile replaced may be one of the unknown.
        unknown = bool(self.supply.free)
        becomes = [numbers, spent] if unknown else [numbers]
        for kind, step in self.steps.items():
            if kind != self.blank:
                played = (self.counts[:, kind] < self.held[kind]) & (has_blank | unknown)
                becomes.append(np.where(played, spent + step, numbers))
        return np.array(becomes)
