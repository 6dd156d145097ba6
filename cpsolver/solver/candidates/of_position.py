"""The candidates of one position, made ready for the solver."""

from dataclasses import replace
from functools import cached_property

from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.solver.candidates.leave_numbers import LeaveNumbering
from cpsolver.solver.candidates.slots import Slots
from cpsolver.solver.candidates.tables import Tables
from cpsolver.solver.candidates.tile_pool import TilePool


class Candidates:
    """What follows from the position alone, whatever is asked of it."""

    def __init__(self, position: Position, lexicon: Lexicon, any_rack: bool = False) -> None:
        lexicon.check_alphabet(position.rules.alphabet)
        self.pool = TilePool(position, any_rack)
        if not self.pool.free and not position.bag_size:
            position = replace(position, opponent=position.unseen)
        self.position, self.lexicon, self.any_rack = position, lexicon, any_rack
        self.slots = Slots(position, lexicon, self.pool)
        self.tables = Tables(self.slots, lexicon, self.pool)

    @cached_property
    def numbering(self) -> LeaveNumbering:
        return LeaveNumbering(self.pool)

    @property
    def most_exchanged(self) -> int:
        bag = self.position.bag_size - self.pool.free
        return min(len(self.pool.known), self.position.rules.most_exchanged(bag))
