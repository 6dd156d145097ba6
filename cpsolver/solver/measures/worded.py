"""Terms that the main word alone decides. They become one more column of the word table."""

import numpy as np
from ortools.sat.python.cp_model import Domain

from cpsolver.game.lexicon import Letters
from cpsolver.questions.algebra import Call
from cpsolver.questions.term import Term
from cpsolver.solver.arrays import Floats
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.cpsat.constraints import IntExpr
from cpsolver.solver.cpsat.placement import SlotPlay
from cpsolver.solver.cpsat.variables import PosedQuestion
from cpsolver.solver.measures.measure import Measure


class Worded(Measure):
    def __init__(self, term: Term, call: Call, posed: PosedQuestion) -> None:
        super().__init__(term, call, posed)
        self.of_words(np.zeros((1, 2), np.uint8))  # a bad argument shows even with no play

    def most_in_words(self, table: Table, sign: int) -> Floats:
        values = np.zeros(len(table))
        lengths = self.candidates.slots.length[table.slot]
        for length in np.flatnonzero(np.bincount(lengths)).tolist():
            these, shelf = (
                np.flatnonzero(lengths == length),
                self.candidates.lexicon.shelves[length],
            )
            words = shelf.words.take((table.word[these] - shelf.offset) // length, axis=0)
            values[these] = self.of_words(words)
        return sign * values

    def of_placement(self, play: SlotPlay) -> IntExpr:
        values = self.most_in_words(play.table, 1).astype(int)
        if len(distinct := sorted(set(values.tolist()))) == 1:
            return int(distinct[0])
        value = play.model.new_int_var_from_domain(Domain.from_values(distinct), str(self))
        rows = np.column_stack([play.words, values]).tolist()
        play.model.add_allowed_assignments([*play.letters, value], rows)
        return value

    def of_words(self, words: Letters) -> Floats:
        values = self.run(self.function, words, self.candidates.position)
        return self.whole_numbers(values, (len(words),))
