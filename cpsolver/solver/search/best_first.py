"""Best-first search: always work on whatever has the highest bound.

Each slot starts with a cheap bound. When that is the highest, the slot's words are looked up, and
each gets a closer bound. When words have the highest, a batch of them goes to CP-SAT. If a term
needs the finished play, the plays that CP-SAT lists are queued again. When no bound is above the
plays found, those plays are proven best.
"""

import heapq
from collections import defaultdict
from itertools import count, pairwise
from operator import neg

import numpy as np

from cpsolver import limits
from cpsolver.errors import InternalError
from cpsolver.game import Floats, Ints, Play
from cpsolver.questions.algebra import ALWAYS, AndOr
from cpsolver.runtime.interrupts import Progress
from cpsolver.solver.problem import BoundedProblem
from cpsolver.solver.tables import WordTable
from cpsolver.solver.variables import Proposal
from cpsolver.solver.whole_board import every_word
from .batch import Batch, BatchSolver, Export, SearchLog
from .blanks import bounds_by_placing, count_plays, has_few_placings
from .play_terms import PlayTermEvaluator
from .ranking import Ranking, Value, too_many_plays

# Slots are opened in batches, which double, to spread the cost of each call to NumPy.
_FEWEST_SLOTS, _FIRST_SLOTS = 16, 96
_FEW_WORDS, _BATCH_WORDS = 1_250, 20_000
_FIRST_BATCH, _LARGEST_BATCH = 4, 128  # a solve's time grows with its table
_EMPTY_MODELS = 4  # after this many infeasible models, bound each placing of blanks
_LISTING = 100  # for more plays than this, listing a batch beats solving it again for each


def best_play(problem: BoundedProblem, exchanges: bool = False) -> Play | None:
    """The proven best play, or None if there is proven to be none. A stopped search raises."""
    return next((play for _, play in best_plays(Ranking(problem), exchanges)), None)


def best_plays(ranking: Ranking, exchanges: bool = False) -> list[tuple[Value, Play]]:
    """The plays that a ranking wants, proven and best first. A stopped search raises."""
    BestFirstSearch(ranking, exchanges).run()
    return ranking.ranked()


class BestFirstSearch:
    """One run of the search. It puts the plays that it finds into a ranking."""

    def __init__(
        self,
        ranking: Ranking,
        exchanges: bool = False,
        export: Export | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.problem, self.ranking, self._export = ranking.problem, ranking, export
        self.exchanges = self.problem.candidates.exchanges() if exchanges else np.arange(0)
        self.remaining_bound: Value = (np.inf,)  # no play that is not found yet is better
        self.log = SearchLog()
        self._evaluator = PlayTermEvaluator(ranking, self.exchanges, progress)
        self._listing = ranking.top is None or ranking.top > _LISTING
        self._first_batch = _LARGEST_BATCH if self._listing else _FIRST_BATCH
        self._queue = BoundQueue(ranking)
        self._slots_at_once, self._empty_models = _FIRST_SLOTS, 0
        any_will_do = not any(total.weights for total in self.problem.question.sums)
        self._words = _FEW_WORDS if any_will_do else _BATCH_WORDS
        self._slots: Ints = np.arange(0)  # those not opened yet, best bound first
        self._slot_bounds: Floats = np.zeros((1, 0))

    def run(self, whole_board: bool = False) -> None:
        self._add_slots()
        if len(self.exchanges):
            self._add_exchanges()
        if whole_board:
            self._merge_slots()
        counted = False
        while (best_bound := self._best_bound()) is not None and self.ranking.wants(best_bound):
            self.remaining_bound = min(best_bound, self.remaining_bound)
            self.problem.clock.check()
            many_ties = best_bound == self.ranking.cutoff and len(self.ranking) > _LISTING
            if not counted and (self.ranking.top is None or many_ties):
                self._check_count()
                counted = True
            if self._queue.best_bound != best_bound:
                self._open_slots()
            elif isinstance(first := self._queue.pop(), Batch):
                self._split_or_solve(first, best_bound)
            else:
                self._evaluate_play_terms(first, best_bound)

    def _add_slots(self) -> None:
        bounds, possible = self.problem.bound_slots()
        order = best_first(bounds)
        self._slots = order[possible[order]]
        self._slot_bounds = bounds[:, self._slots]

    def _add_exchanges(self) -> None:
        bounds, possible = self.problem.bound_exchanges(self.exchanges)
        if possible.any():
            every = Batch(None, self.exchanges, bounds, 0)
            self._queue.push_batch(every.part(possible, self._first_batch))

    def _merge_slots(self) -> None:
        """Replace the slots by one batch that holds every placement, and has no bound."""
        self.remaining_bound = self._best_bound() or self.remaining_bound
        table = every_word(self.problem)
        self.log.opened += range(len(self.problem.candidates.slots))
        self._slots = self._slots[:0]
        if len(table):
            unbounded = np.full((len(self.problem.question.sums), len(table)), np.inf)
            self._queue.push_batch(Batch(table, np.arange(len(table)), unbounded, len(table), True))

    def _check_count(self) -> None:
        """Refuse at once a question whose answer would list too many plays."""
        question, cutoff = self.problem.question, self.ranking.cutoff or ()
        as_good = [total.at_least(int(n)) for total, n in zip(question.sums, cutoff, strict=False)]
        listed = AndOr(True, (question.condition, self.ranking.entry_condition(), *as_good))
        if count_plays(self.problem, listed, self.exchanges, sure=True) > limits.PLAYS:
            raise too_many_plays()

    def _best_bound(self) -> Value | None:
        slot = tuple(self._slot_bounds[:, 0].tolist()) if len(self._slots) else None
        return max(filter(None, [slot, self._queue.best_bound]), default=None)

    def _open_slots(self) -> None:
        could_rank = self.ranking.could_rank(self._slot_bounds)
        slots, slot_bounds = self._slots[could_rank], self._slot_bounds[:, could_rank]
        # Slots behind the best batch may never be needed, but a few more cost little.
        best_batch, *_ = self._queue.best_bound or [-np.inf]
        ahead = int(np.count_nonzero(slot_bounds[0] > best_batch))
        offered = slots[: min(max(ahead, _FEWEST_SLOTS), self._slots_at_once)].tolist()
        table = self.problem.candidates.tables.table(rest := iter(offered), self._words)
        taken = len(offered) - len(list(rest))
        self.log.opened += offered[:taken]
        self._slots, self._slot_bounds = slots[taken:], slot_bounds[:, taken:]
        self._slots_at_once *= 2
        self._words = min(2 * self._words, _BATCH_WORDS)
        self._add_words(table)

    def _add_words(self, table: WordTable) -> None:
        if not len(table):
            return
        table, bounds = self.problem.narrowed(table)
        if not (wanted := self.ranking.could_rank(bounds)).all():
            table, bounds = table[wanted], bounds[:, wanted]
        if self.log.splits_blanks and len(table):
            bounds, possible = bounds_by_placing(self.problem, table)
            table, bounds = table[possible], bounds[:, possible]
        self._queue.push_words(table, bounds, self._first_batch)

    def _split_or_solve(self, batch: Batch, bound: Value) -> None:
        could_rank = self.ranking.could_rank(batch.bounds)
        if not could_rank.any():
            return
        if len(batch.members) <= batch.size:
            self._solve(batch, bound)
            return
        order = best_first(batch.bounds)
        order = order[could_rank[order]]
        self._queue.push(batch.part(order[: batch.size], batch.size), bound)
        if len(order) > batch.size:
            larger = min(2 * batch.size, _LARGEST_BATCH)
            self._queue.push_batch(batch.part(order[batch.size :], larger))

    def _solve(self, batch: Batch, bound: Value) -> None:
        unfinished, values = list[Proposal](), list[Value]()
        needs_play = bool(self.problem.question.play_calls)
        lists_all = needs_play or self._listing or bound == self.ranking.cutoff

        def found(play: Proposal) -> None:
            if needs_play:
                unfinished.append(play)
            else:
                values.append(self._rank(play, bound))

        with self.log.solving(batch, bound, lists_all, values) as step:
            solver = BatchSolver(batch, self.ranking, found, lists_all, self._export)
            try:
                solver.run()
            finally:
                step.describe(solver.play_model)
        if unfinished:
            bounds, possible = self._evaluator.bound(unfinished)
            bounds = np.minimum(bounds, batch.bounds.max(axis=1)[:, None])
            for place in np.flatnonzero(possible).tolist():
                self._queue.push(unfinished[place], tuple(bounds[:, place].tolist()))
        elif values and not lists_all:
            self._queue.push(batch, values[0])  # its next best play is no better
        if not batch.seen and set(self.problem.conditions.values()) - {ALWAYS}:
            self._note_empty_model()

    def _note_empty_model(self) -> None:
        """Count a model that had no play. After a few, bound each placing of the blanks apart."""
        self._empty_models += 1
        if self._empty_models == _EMPTY_MODELS and has_few_placings(self.problem.candidates):
            self.log.splits_blanks = True
            for table in self._queue.take_out_words():
                self._add_words(table)

    def _evaluate_play_terms(self, play: Proposal, bound: Value) -> None:
        if self.ranking.could_rank(np.array(bound)[:, None]).item():
            with self.log.finishing() as number:
                finished = self._evaluator.finish(play, bound, number)
            if finished:
                self._rank(finished, bound)

    def _rank(self, play: Proposal, bound: Value) -> Value:
        if (value := self.ranking.add(*play)) > bound:
            cause = "a term gave two values for one play, or a bound is wrong"
            raise InternalError(f"a play at {play.move.slot} beats its bound: {cause}")
        return value


class BoundQueue:
    """A priority queue of batches and proposed plays, the highest bound first."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking, self._arrivals = ranking, count()
        self._heap: list[tuple[Value, int, Batch | Proposal]] = []  # by negated bound

    @property
    def best_bound(self) -> Value | None:
        return _negated(self._heap[0][0]) if self._heap else None

    def pop(self) -> Batch | Proposal:
        return heapq.heappop(self._heap)[-1]

    def push(self, item: Batch | Proposal, bound: Value) -> None:
        if self._ranking.wants(bound):
            heapq.heappush(self._heap, (_negated(bound), next(self._arrivals), item))

    def push_batch(self, batch: Batch) -> None:
        """Add a batch under the highest of its members' bounds."""
        self.push(batch, *_best_of_each(batch.bounds, [slice(0, len(batch.members))]))

    def push_words(self, table: WordTable, bounds: Floats, size: int) -> None:
        """Add a batch for each slot of a table."""
        words, parts = np.arange(len(table)), [part for _, part in table.by_slot()]
        for part, bound in zip(parts, _best_of_each(bounds, parts), strict=True):
            self.push(Batch(table, words[part], bounds[:, part], size), bound)

    def take_out_words(self) -> list[WordTable]:
        """Remove the batches in which no play has been found yet, and return their words."""
        entries, self._heap = self._heap, []
        by_table = defaultdict[WordTable, list[Ints]](list)
        for entry in entries:
            match entry[-1]:
                case Batch(WordTable() as table, members, _, _, False, seen) if not seen:
                    by_table[table].append(members)
                case _:
                    heapq.heappush(self._heap, entry)
        return [table[np.sort(np.concatenate(members))] for table, members in by_table.items()]


def best_first(bounds: Floats) -> Ints:
    return np.lexsort(-bounds[::-1])


def _best_of_each(bounds: Floats, parts: list[slice]) -> list[Value]:
    """The best bound in each of the consecutive parts, comparing the objectives in order."""
    starts = np.array([part.start for part in parts], int)
    best = [np.maximum.reduceat(bounds[0], starts)]
    tied = np.True_
    for earlier, row in pairwise(bounds):
        tied = tied & (earlier == best[-1].repeat([part.stop - part.start for part in parts]))
        best.append(np.maximum.reduceat(np.where(tied, row, -np.inf), starts))
    return list(zip(*(row.tolist() for row in best), strict=True))


def _negated(value: Value) -> Value:
    return tuple(map(neg, value))
