"""The candidates of one position, made ready for the solver."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.solver.arrays import Ints
from cpsolver.solver.candidates.leave_numbers import LeaveNumbering
from cpsolver.solver.candidates.slots import Slots
from cpsolver.solver.candidates.tables import Tables
from cpsolver.solver.candidates.tile_pool import TilePool


class Candidates:
    """What follows from the position alone, whatever is asked of it."""

    def __init__(
        self,
        position: Position,
        word_list: Lexicon,
        any_rack: bool = False,
        only: Lexicon | None = None,
    ) -> None:
        """With `only`, plays are made of those words, and terms still see the word list."""
        self.word_list, lexicon = word_list, word_list if only is None else only
        lexicon.check_alphabet(position.rules.alphabet)
        self.pool = TilePool(position, any_rack)
        if not (self.pool.free or position.bag_size or position.unknown):
            position = replace(position, opponent=position.unseen)
        self.position, self.lexicon, self.any_rack = position, lexicon, any_rack
        self.slots = Slots(position, lexicon, self.pool)
        self.tables = Tables(self.slots, lexicon, self.pool)

    @cached_property
    def numbering(self) -> LeaveNumbering:
        return LeaveNumbering(self.pool)

    @property
    def in_bag(self) -> int:
        """Where any rack is allowed, once that is drawn."""
        return max(0, self.position.bag_size - self.pool.free)

    def exchanges(self) -> Ints:
        """Those that the rules allow, by the numbers of the leaves that they keep."""
        if not (most := min(len(self.pool.known), self.position.rules.most_exchanged(self.in_bag))):
            return np.arange(0)
        swapped = len(self.pool.known) - self.numbering.sizes
        return np.flatnonzero((swapped > 0) & (swapped <= most))
