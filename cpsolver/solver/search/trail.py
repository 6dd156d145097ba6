"""What a search did, noted as it goes, so that its proof can be explained."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import perf_counter

from cpsolver.solver.arrays import Ints
from cpsolver.solver.cpsat.formulation import Formulation
from cpsolver.solver.search.pieces import Piece
from cpsolver.solver.search.ranking import Value


@dataclass(slots=True)
class Solving:
    """One model that CP-SAT was given."""

    slots: Ints | None  # by word; None for exchanges
    members: Ints  # each word's place in the lexicon, or each exchange's leave
    bound: Value
    lists_all: bool
    name: str = ""
    variables: int = 0
    constraints: int = 0
    plays: int = 0
    best: Value | None = None
    seconds: float = 0

    def describe(self, formulation: Formulation) -> None:
        proto, self.name = formulation.model.proto, formulation.name
        self.variables, self.constraints = len(proto.variables), len(proto.constraints)


@dataclass
class Trail:
    opened: list[int] = field(default_factory=list)  # the slots whose words were looked up
    models: list[Solving] = field(default_factory=list)
    is_sifted: bool = False
    finished: int = 0  # plays
    seconds_finishing: float = 0

    @contextmanager
    def solving(
        self, piece: Piece, bound: Value, lists_all: bool, values: list[Value]
    ) -> Iterator[Solving]:
        table, members = piece.table, piece.members
        slots, members = (table.slot[members], table.word[members]) if table else (None, members)
        step = Solving(slots, members, bound, lists_all)
        seen, started = len(piece.seen), perf_counter()
        try:
            yield step
        finally:
            step.plays, step.best = len(piece.seen) - seen, max(values, default=None)
            step.seconds = perf_counter() - started
            if step.name:  # or it was stopped before the model was built
                self.models.append(step)

    @contextmanager
    def finishing(self) -> Iterator[int]:
        self.finished, started = self.finished + 1, perf_counter()
        try:
            yield self.finished
        finally:
            self.seconds_finishing += perf_counter() - started
