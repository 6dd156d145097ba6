"""Counting plays without listing them, so that an answer past the limit is refused at once."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from cpsolver import limits
from cpsolver.questions.algebra import Condition
from cpsolver.solver.arrays import Bools, Ints
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.measures.bounds import Ceilings
from cpsolver.solver.measures.measured_question import MeasuredQuestion

_BATCH_WORDS = 20_000
_PATIENCE = 50_000_000  # a few seconds' worth of words looked at; listing enforces the limit too


def count_plays(posed: MeasuredQuestion, condition: Condition, exchanges: Ints, sure: bool) -> int:
    """The plays, with the exchanges that keep these leaves, that are `sure` to meet a condition.

    Otherwise, those that may. The count is never too high, and stops once it is past the limit.
    """
    candidates, meets = posed.candidates, Ceilings.must_hold if sure else Ceilings.can_hold
    hopeful = Ceilings(posed.in_slots, len(candidates.slots)).can_hold(condition)
    slots, plays, looked_at = iter(np.flatnonzero(hopeful).tolist()), 0, 0
    if len(exchanges):
        plays += meets(Ceilings(posed.in_exchanges(exchanges), len(exchanges)), condition).sum()
    while len(table := candidates.tables.table(slots, _BATCH_WORDS)):
        table = table[Ceilings(posed.in_words(table), len(table)).can_hold(condition)]
        by_word = cache(posed.in_words(table))
        for words, blanks in ways_to_play(candidates, table):
            posed.clock.check()
            most = posed.in_plays(table, by_word, words, blanks)
            plays += meets(Ceilings(most, len(words)), condition).sum()
            looked_at += max(len(table), _BATCH_WORDS // 10)
            if plays > limits.PLAYS or looked_at > _PATIENCE:
                return int(plays)
    return int(plays)


def ways_to_play(candidates: Candidates, table: Table) -> Iterator[tuple[Ints, Bools]]:
    """Words, and where their blanks are: those that they need, and spare ones in each way."""
    real = candidates.slots.filled[:, table.slot] & ~table.short
    places = np.flatnonzero(real.any(axis=1)).tolist()
    for extra in range(min(len(places), table.spare_blanks.max(initial=0)) + 1):
        for chosen in map(list, combinations(places, extra)):
            words = np.flatnonzero(real[chosen].all(axis=0) & (table.spare_blanks >= extra))
            blanks = table.short[:, words]
            blanks[chosen] = True
            if candidates.pool.free:  # the known tiles that are kept must fit on the rack too
                kept = candidates.numbering.sizes[candidates.numbering.after(table[words], blanks)]
                fits = (
                    kept + candidates.slots.tiles[table.slot[words]]
                    <= candidates.position.rules.rack_size
                )
                words, blanks = words[fits], blanks[:, fits]
            yield words, blanks
