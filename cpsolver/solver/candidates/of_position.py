"""A position made ready for the solver."""

from dataclasses import replace
from functools import cached_property

from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.solver.candidates.leave_numbers import Keeps
from cpsolver.solver.candidates.slots import Slots
from cpsolver.solver.candidates.tables import Tables
from cpsolver.solver.candidates.tile_pool import Supply


class Turn:
    """What follows from the position alone, whatever is asked of it."""

    def __init__(
        self,
        position: Position,
        lexicon: Lexicon,
        any_rack: bool = False,
        out_of_reach: Rack | None = None,
    ) -> None:
        lexicon.check_alphabet(position.rules.alphabet)
        self.supply = Supply(position, any_rack, out_of_reach)
        if not self.supply.free and not position.bag_size:
            position = replace(position, opponent=position.unseen)
        self.position, self.lexicon, self.any_rack = position, lexicon, any_rack
        self.slots = Slots(position, lexicon, self.supply)
        self.tables = Tables(self.slots, lexicon, self.supply)

    @cached_property
    def keeps(self) -> Keeps:
        return Keeps(self.supply)

    @property
    def may_exchange(self) -> bool:
        bag = self.position.bag_size - self.supply.free
        return len(self.supply.known) > 0 and bag >= self.position.rules.rack_size
