"""Counting plays without listing them, so that an answer past the limit is refused at once."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations

import numpy as np

from cpsolver.questions.algebra import Call, Condition
from cpsolver.solver.arrays import Bools, Floats, Ints
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.measures.bounds import Most, can_hold
from cpsolver.solver.measures.measured_question import MeasuredQuestion

_BATCH_WORDS = 20_000
_PATIENCE = 50_000_000  # a few seconds' worth of words looked at; listing enforces the limit too


def plays_exceed(
    posed: MeasuredQuestion, condition: Condition, limit: int, exchanges: Ints
) -> bool:
    """Whether more plays than this, with the exchanges that keep these leaves, meet a condition.

    Only those that are sure to are counted.
    """
    candidates, failing = posed.candidates, condition.negated()
    hopeful = can_hold(
        condition, lambda c, n: posed.measure(c).most_in_slots(n), len(candidates.slots)
    )
    slots, sure, looked_at = iter(np.flatnonzero(hopeful).tolist()), len(exchanges), 0
    if sure:
        doubtful = can_hold(
            failing, lambda c, n: posed.measure(c).most_in_exchanges(exchanges, n), sure
        )
        sure -= int(np.count_nonzero(doubtful))
    while len(table := candidates.tables.table(slots, _BATCH_WORDS)):
        table = table[can_hold(condition, _by_word(posed, table), len(table))]
        by_word = _by_word(posed, table)
        for words, blanks in _ways_to_play(candidates, table):
            posed.clock.check()
            most = partial(_by_play, posed, table[words], blanks, by_word, words)
            sure += int(np.count_nonzero(~can_hold(failing, cache(most), len(words))))
            looked_at += max(len(table), _BATCH_WORDS // 10)
            if sure > limit or looked_at > _PATIENCE:
                return sure > limit
    return sure > limit


def _ways_to_play(candidates: Candidates, table: Table) -> Iterator[tuple[Ints, Bools]]:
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


def _by_word(posed: MeasuredQuestion, table: Table) -> Most:
    return cache(lambda call, sign: posed.measure(call).most_in_words(table, sign))


def _by_play(
    posed: MeasuredQuestion,
    table: Table,
    blanks: Bools,
    by_word: Most,
    words: Ints,
    call: Call,
    sign: int,
) -> Floats:
    values = posed.measure(call).of_plays(table, blanks)
    return by_word(call, sign)[words] if values is None else sign * values
