"""Closer bounds on words, for when CP-SAT keeps finding that none of them meets the conditions.

A word's bounds are ranges, one for each term, over every way to place the blanks. Two terms can
each be in range with no one way that suits both. Here each way is bounded by itself.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from cpsolver.solver.arrays import Bools, Ints
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.measures.measured_question import Bounds, MeasuredQuestion

_MOST_WAYS, _BATCH_PLAYS = 128, 20_000


def can_sift(candidates: Candidates) -> bool:
    pool = candidates.pool
    return (
        1
        < sum(comb(pool.most_placed, n) for n in range(min(pool.blanks, pool.most_placed) + 1))
        <= _MOST_WAYS
    )


def sifted(posed: MeasuredQuestion, table: Table) -> Bounds:
    """By word: its bounds in the ways that may meet the conditions, and whether any may."""
    best = np.full((len(posed.question.sums), len(table)), -np.inf)
    by_word = cache(posed.in_words(table))
    for words, blanks in posed.clock.while_running(_ways(table)):
        bounds, possible = posed.bound(posed.in_plays(table, by_word, words, blanks), len(words))
        for row, found in zip(best, bounds, strict=True):
            np.maximum.at(row, words[possible], found[possible])
    return best, best[0] > -np.inf


def _ways(table: Table) -> Iterator[tuple[Ints, Bools]]:
    """Words and where their blanks are: every real way, and a few with a real tile too many."""
    pool, places = table.pool, range(len(table.letters))
    chosen = [some for number in range(pool.blanks + 1) for some in combinations(places, number)]
    blanks = np.array([[place in some for some in chosen] for place in places])
    bits = 1 << np.array(places)
    ways, numbers = bits @ blanks, blanks.sum(axis=0)
    lacking, empty = (
        bits @ (pool.counts[table.letters] == 0),
        bits @ (table.letters == pool.padding),
    )
    needed, size = pool.blanks - table.spare_blanks, _BATCH_PLAYS // len(chosen)
    for start in range(0, len(table), size):
        part = np.s_[start : start + size, None]
        fits = (lacking[part] & ~ways == 0) & (empty[part] & ways == 0) & (needed[part] <= numbers)
        words, way = np.nonzero(fits)
        yield start + words, blanks.take(way, axis=1)
