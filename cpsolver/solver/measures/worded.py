"""Terms that the main word alone decides. They become one more column of the word table."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from ortools.sat.python.cp_model import Domain

from cpsolver.game.lexicon import Letters
from cpsolver.questions.algebra import Call
from cpsolver.questions.term import Measure, Term
from cpsolver.solver.arrays import Floats
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import Expression

if TYPE_CHECKING:
    from cpsolver.solver.cpsat.placement import SlotPlay
    from cpsolver.solver.measures.measured_question import Goal


def word_term(function: Callable[..., ArrayLike]) -> Term:
    """Make a term of a function from (words, position) to a number for each word.

    The words have one length. Each is a row of indexes into `position.rules.alphabet.letters`.
    """
    return Term(function, Worded)


class Worded(Measure):
    given = 2

    def __init__(self, term: Term, call: Call, goal: Goal) -> None:
        super().__init__(term, call, goal)
        self._of_words(np.zeros((1, 2), np.uint8))  # a bad argument shows even with no play

    def most_in_words(self, table: Table, sign: int) -> Floats:
        values = np.zeros(len(table))
        lengths = self.turn.slots.length[table.slot]
        for length in set(lengths.tolist()):
            these = lengths == length
            words = self.turn.lexicon.text[table.word[these, None] + np.arange(length)]
            values[these] = self._of_words(words)
        return sign * values

    def of_placement(self, play: SlotPlay) -> Expression:
        values = self.most_in_words(play.table, 1).astype(int)
        if len(distinct := sorted(set(values.tolist()))) == 1:
            return int(distinct[0])
        value = play.model.new_int_var_from_domain(Domain.from_values(distinct), str(self))
        rows = np.column_stack([play.words, values]).tolist()
        play.model.add_allowed_assignments([*play.letters, value], rows)
        return value

    def _of_words(self, words: Letters) -> Floats:
        values = self.run(self.term.function, words, self.turn.position)
        return self.whole_numbers(values, (len(words),))
