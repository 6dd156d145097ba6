"""The bounded search: always work on whatever could still hold the best play.

Slots wait under a cheap bound. One that comes to the front gets its table of words and a closer
bound for each. Words that come to the front go to CP-SAT, a piece of the table at a time. When
nothing that waits has a bound above the plays found, those plays are proven best.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count, pairwise
from operator import neg

import numpy as np
from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpsolver import limits
from cpsolver.errors import InputError, InternalError
from cpsolver.questions.algebra import Junction
from cpsolver.solver.arrays import Floats, Ints
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr, digits, require
from cpsolver.solver.cpsat.exchange import exchange_model
from cpsolver.solver.cpsat.formulation import Formulation, Solution
from cpsolver.solver.cpsat.placement import slot_model
from cpsolver.solver.cpsat.running import Values, enumerate_solutions, optimize
from cpsolver.solver.cpsat.whole_board import whole_board_model
from cpsolver.solver.measures.measured_question import MeasuredQuestion
from cpsolver.solver.search.counting import plays_exceed
from cpsolver.solver.search.ranking import Ranking, Value, too_many_plays

Export = Callable[[str, CpModel], None]

# Slots are opened in batches, which double, to spread the cost of each call to NumPy.
_FEWEST_SLOTS, _FIRST_SLOTS = 16, 96
_BATCH_WORDS = 20_000
_FIRST_PIECE, _LARGEST_PIECE = 4, 128  # a solve's time grows with its table
_LISTING = 100  # for more plays than this, listing a piece beats solving it again for each


@dataclass(slots=True)
class Piece:
    """Candidates that wait under one bound: words of a slot, or exchanges."""

    formulate: Callable[[Ints], Formulation]
    members: Ints
    bounds: Floats  # one row for each objective, one column for each member
    size: int  # how many members one model may hold
    seen: set[tuple[int, ...]] = field(default_factory=set)  # the plays found in it
    large: bool = False

    def part(self, chosen: Ints, size: int) -> "Piece":
        return Piece(self.formulate, self.members[chosen], self.bounds[:, chosen], size)


class Search:
    def __init__(
        self, posed: MeasuredQuestion, ranking: Ranking, export: Export | None = None
    ) -> None:
        self.posed, self.ranking, self.export = posed, ranking, export
        self._listing = ranking.top is None or ranking.top > _LISTING
        self._first_piece = _LARGEST_PIECE if self._listing else _FIRST_PIECE
        self._pieces: list[tuple[Value, int, Piece]] = []  # a heap, by negated bound
        self._arrivals = count()
        self._batch = _FIRST_SLOTS
        self._slots: list[int] = []  # best bound first
        self._slot_bounds: Floats = np.zeros((1, 0))
        self._opened = 0
        self._exchanges: Ints = np.arange(0)  # by the leaves that they keep
        self.frontier: Value = (np.inf,)  # no play that is not found yet is better

    def add_slots(self) -> None:
        bounds, possible = self.posed.bound_slots()
        order = _best_first(bounds)
        order = order[possible[order]]
        self._slots, self._slot_bounds = order.tolist(), bounds[:, order]

    def add_exchanges(self) -> None:
        candidates = self.posed.candidates
        swapped = len(candidates.pool.known) - candidates.numbering.sizes
        allowed = (swapped > 0) & (swapped <= candidates.most_exchanged)
        leave_numbers = self._exchanges = np.flatnonzero(allowed)
        bounds, possible = self.posed.bound_exchanges(leave_numbers)
        if possible.any():
            formulate = partial(exchange_model, self.posed)
            self._push(
                Piece(formulate, leave_numbers[possible], bounds[:, possible], self._first_piece)
            )

    def merge_slots(self) -> None:
        """Put one piece that holds every placement in place of the slots. It uses no bound."""
        candidates, most = self.posed.candidates, limits.WHOLE_BOARD_WORDS
        self.frontier, words = self._front() or self.frontier, 0
        for slot in self.posed.clock.while_running(range(len(candidates.slots))):
            if (words := words + candidates.tables.words(slot).bit_count()) > most:
                raise InputError(f"the whole-board model would pass its limit of {most:,} words")
        table = candidates.tables.table(range(len(candidates.slots)))
        self._opened = len(self._slots)
        if len(table):
            unbounded = np.full((len(self.posed.question.sums), 1), np.inf)
            whole = Piece(
                lambda _: whole_board_model(self.posed, table), table.slot[:1], unbounded, 1
            )
            whole.large = True
            self._push(whole)

    def run(self) -> None:
        counted = False
        while (front := self._front()) is not None and self.ranking.wants(front):
            self.frontier = min(front, self.frontier)
            self.posed.clock.check()
            many_ties = front == self.ranking.floor and len(self.ranking) > _LISTING
            if not counted and (self.ranking.top is None or many_ties):
                self._check_count()
                counted = True
            if self._pieces and self._pieces[0][0] == _negated(front):
                self._visit(heapq.heappop(self._pieces)[-1], front)
            else:
                self._open_slots()

    def _check_count(self) -> None:
        """Every play as good as the floor will be listed: refuse at once if that is too many."""
        question, floor = self.posed.question, self.ranking.floor or ()
        as_good = [total.at_least(int(n)) for total, n in zip(question.sums, floor, strict=False)]
        listed = Junction(True, (question.condition, *as_good))
        if plays_exceed(self.posed, listed, limits.PLAYS, self._exchanges):
            raise too_many_plays()

    def _next_slot(self) -> Value | None:
        if self._opened == len(self._slots):
            return None
        return tuple(self._slot_bounds[:, self._opened].tolist())

    def _front(self) -> Value | None:
        bounds = [self._next_slot(), _negated(self._pieces[0][0]) if self._pieces else None]
        return max(filter(None, bounds), default=None)

    def _push(self, piece: Piece, bound: Value | None = None) -> None:
        if bound is None:
            [bound] = _best_of_each(piece.bounds, [slice(0, len(piece.members))])
        if self.ranking.wants(bound):
            heapq.heappush(self._pieces, (_negated(bound), next(self._arrivals), piece))

    def _least(self) -> float:
        """The first objective's lowest value in a play that is still wanted."""
        if (floor := self.ranking.floor) is None:
            return -np.inf
        return floor[0] + (len(floor) == 1 and not self.ranking.ties)

    def _open_slots(self) -> None:
        least = self._least()
        # Slots behind the best piece may never be needed, but a few cost little beside a batch.
        waiting = self._slot_bounds[0, self._opened :]
        ahead = np.count_nonzero(waiting > -self._pieces[0][0][0]) if self._pieces else self._batch
        size = min(
            max(int(ahead), _FEWEST_SLOTS), self._batch, int(np.count_nonzero(waiting >= least))
        )
        batch = iter(self._slots[self._opened : self._opened + size])
        table = self.posed.candidates.tables.table(batch, _BATCH_WORDS)
        self._opened += size - len(list(batch))
        self._batch *= 2
        if not len(table):
            return
        bounds, possible = self.posed.bound_words(table)
        if not (wanted := possible & (bounds[0] >= least)).all():
            table, bounds = table[wanted], bounds[:, wanted]
        formulate, words = partial(_model_of_words, self.posed, table), np.arange(len(table))
        parts = [part for _, part in table.by_slot()]
        for part, bound in zip(parts, _best_of_each(bounds, parts), strict=True):
            self._push(Piece(formulate, words[part], bounds[:, part], self._first_piece), bound)

    def _visit(self, piece: Piece, bound: Value) -> None:
        if len(piece.members) > piece.size:
            order = _best_first(piece.bounds)
            order = order[piece.bounds[0, order] >= self._least()]
            self._push(piece.part(order[: piece.size], piece.size), bound)
            if len(order) > piece.size:
                self._push(piece.part(order[piece.size :], min(2 * piece.size, _LARGEST_PIECE)))
        elif self._listing or bound == self.ranking.floor:
            self._list_plays(piece, bound)
        elif (value := self._best_play(piece, bound)) is not None:
            self._push(piece, value)  # its next best play is no better

    def _formulate(self, piece: Piece) -> Formulation:
        """The piece's model, without the plays that are found already or not wanted."""
        formulation = piece.formulate(piece.members)
        if piece.seen:
            formulation.model.add_forbidden_assignments(formulation.choices, sorted(piece.seen))
        if (least := self._least()) > -np.inf:
            wanted = self.posed.question.sums[0].at_least(int(least))
            require(formulation.model, wanted, formulation.terms)
        return formulation

    def _best_play(self, piece: Piece, bound: Value) -> Value | None:
        """Optimize each objective in turn, holding the earlier ones at their best."""
        formulation = self._formulate(piece)
        model, solutions = formulation.model, list[Solution]()
        best = 0

        def found(values: Values) -> None:
            nonlocal best
            best = values(stage)
            solutions.append(Solution.of(formulation, values))

        try:
            stages = self._stages(formulation)
            for number, (stage, unit) in enumerate(stages):
                if number:
                    model.add(stages[number - 1][0] == best)
                model.maximize(stage)
                if self.export:
                    self.export(formulation.name, _in_units(model, unit))
                if not optimize(model, self.posed.clock, found, piece.large):
                    break
        finally:  # a solve that was stopped may still have found a play
            value = self._record(piece, bound, formulation, solutions[-1]) if solutions else None
        return value

    def _stages(self, formulation: Formulation) -> list[tuple[IntExpr, float]]:
        """What to maximize in turn, and what one step of it is in the user's units."""
        question = self.posed.question
        stages: list[tuple[IntExpr, float]] = []
        for asked, total in zip(question.objectives, question.sums, strict=True):
            parts = digits(formulation.model, total, formulation.terms)
            unit = (1 if asked.maximize else -1) / total.scale if len(parts) == 1 else 1
            stages += [(part, unit) for part in parts]
        return [stage for stage in stages if isinstance(stage[0], LinearExpr)] or stages[:1]

    def _list_plays(self, piece: Piece, bound: Value) -> None:
        """Enumerate. A term's free variable can repeat a play: then exclude it and go on."""

        def found(values: Values) -> bool:
            solution = Solution.of(formulation, values)
            if is_new := solution.choices not in piece.seen:
                self._record(piece, bound, formulation, solution)
            return is_new

        finished, large = False, piece.large
        while not finished:
            formulation = self._formulate(piece)
            if self.export:
                self.export(formulation.name, formulation.model)
            finished = enumerate_solutions(formulation.model, self.posed.clock, found, large)
            large = True

    def _record(
        self, piece: Piece, bound: Value, formulation: Formulation, solution: Solution
    ) -> Value:
        value = self.ranking.add(formulation.read(solution.choices), solution.terms)
        if value > bound:
            cause = "a term gave two values for one play, or a bound is wrong"
            raise InternalError(f"a play at {formulation.name} beats its bound: {cause}")
        piece.seen.add(solution.choices)
        return value


def _in_units(model: CpModel, unit: float) -> CpModel:
    """A copy to export, whose optimum is the objective as asked. The search keeps whole numbers."""
    copy = model.clone()
    copy.proto.objective.scaling_factor *= unit
    return copy


def _model_of_words(posed: MeasuredQuestion, table: Table, words: Ints) -> Formulation:
    return slot_model(posed, table[words])


def _best_of_each(bounds: Floats, parts: list[slice]) -> list[Value]:
    """The best bound in each of the consecutive parts, comparing the objectives in order."""
    starts = np.array([part.start for part in parts], int)
    best = [np.maximum.reduceat(bounds[0], starts)]
    tied = np.True_
    for earlier, row in pairwise(bounds):
        tied = tied & (earlier == best[-1].repeat([part.stop - part.start for part in parts]))
        best.append(np.maximum.reduceat(np.where(tied, row, -np.inf), starts))
    return list(zip(*(row.tolist() for row in best), strict=True))


def _best_first(bounds: Floats) -> Ints:
    return np.lexsort(-bounds[::-1])


def _negated(value: Value) -> Value:
    return tuple(map(neg, value))
