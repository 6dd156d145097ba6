"""The pieces and the unfinished plays that wait, best bound first."""

import heapq
from collections import defaultdict
from itertools import count, pairwise
from operator import neg

import numpy as np

from cpsolver.solver.arrays import Floats, Ints
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.formulation import Proposal
from cpsolver.solver.search.pieces import Piece
from cpsolver.solver.search.ranking import Ranking, Value


class Queue:
    def __init__(self, ranking: Ranking) -> None:
        self._ranking, self._arrivals = ranking, count()
        self._heap: list[tuple[Value, int, Piece | Proposal]] = []  # by negated bound

    @property
    def front(self) -> Value | None:
        return _negated(self._heap[0][0]) if self._heap else None

    def pop(self) -> Piece | Proposal:
        return heapq.heappop(self._heap)[-1]

    def push(self, waiter: Piece | Proposal, bound: Value) -> None:
        if self._ranking.wants(bound):
            heapq.heappush(self._heap, (_negated(bound), next(self._arrivals), waiter))

    def push_piece(self, piece: Piece) -> None:
        """Under the best of its members' bounds."""
        self.push(piece, *_best_of_each(piece.bounds, [slice(0, len(piece.members))]))

    def push_words(self, table: Table, bounds: Floats, size: int) -> None:
        """A piece for each slot."""
        words, parts = np.arange(len(table)), [part for _, part in table.by_slot()]
        for part, bound in zip(parts, _best_of_each(bounds, parts), strict=True):
            self.push(Piece(table, words[part], bounds[:, part], size), bound)

    def take_out_words(self) -> list[Table]:
        """Those of the pieces in which no play is found yet."""
        entries, self._heap = self._heap, []
        by_table = defaultdict[Table, list[Ints]](list)
        for entry in entries:
            match entry[-1]:
                case Piece(Table() as table, members, is_whole_board=False, seen=seen) if not seen:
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
