"""The highest reply that a play allows, and `reply` as a term.

A reply takes a search of its own, so most plays are ruled out without one: a reply that is known
from another board, and can still be made after this play, is a bound from below.
"""

from collections import defaultdict, deque
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import ClassVar

import numpy as np

from cpsolver.errors import IllegalPlay
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.game.square import Square
from cpsolver.questions.question import Question
from cpsolver.questions.term import TermKind
from cpsolver.referee.judge import judge, word_fault
from cpsolver.runtime.clock import Clock
from cpsolver.solver.arrays import Floats, Ints
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.candidates.tile_pool import TilePool
from cpsolver.solver.measures.finished import Finished
from cpsolver.solver.measures.measure import Measure
from cpsolver.solver.measures.measured_question import MeasuredQuestion
from cpsolver.solver.search.best_first import best_play
from cpsolver.solver.search.threats import Threats

_REMEMBERED = 6  # replies through each letter on each square

Through = tuple[Square, int] | None  # a letter of the play that a reply needs, if any


def best_reply(position: Position, play: Play, lexicon: Lexicon, clock: Clock) -> Play | None:
    """The highest score from any rack that the other player could have, for all the mover knows."""
    return (
        None if position.ends_with(play) else best_play(_their_turn(position, play, lexicon, clock))
    )


def _their_turn(position: Position, play: Play, lexicon: Lexicon, clock: Clock) -> MeasuredQuestion:
    theirs = Candidates(_their_position(position, play), lexicon, any_rack=True)
    return MeasuredQuestion(Question(), theirs, clock)


def _their_position(position: Position, play: Play) -> Position:
    nothing = Rack.of(position.rules.alphabet)
    own = (play.leave or nothing) + (play.exchanged or nothing)
    return Position(
        play.after, position.opponent or nothing, opponent=own, empty_bag=position.empty_bag
    )


class Reply(Finished):
    def most_in_slots(self, sign: int) -> Floats:
        return np.full(len(self.candidates.slots), np.inf) if sign > 0 else -self._least_in_slots

    def most_in_words(self, table: Table, sign: int) -> Floats:
        if sign < 0 and self.candidates.pool.free:
            return -self._threats.least_in_words(table)
        return super().most_in_words(table, sign)

    def most_in_exchanges(self, leave_numbers: Ints, sign: int) -> Floats:
        return np.full(len(leave_numbers), np.inf if sign > 0 else 0.0)

    def least_for(self, play: Play) -> int:
        if self.candidates.position.ends_with(play):
            return 0
        theirs = _their_position(self.candidates.position, play)
        least = self._threats.least_for(play, pool := TilePool(theirs, any_rack=True))
        needs: list[Through] = [None, *((at, tile.letter) for at, tile in play.placed.items())]
        known = [reply for each in needs for reply in self._remembered[each]]
        for reply in sorted(known, key=lambda reply: -reply.score):
            with suppress(IllegalPlay):
                if reply.score > least and pool.allows(reply.spent):
                    again = judge(theirs.board, reply.placed)
                    if not word_fault(again, self.candidates.word_list):
                        return max(least, again.score)
        return least

    def of_play(self, play: Play) -> int:
        candidates = self.candidates
        reply = best_reply(candidates.position, play, candidates.word_list, self.posed.clock)
        if reply:
            shared = {at for word in reply.words for at in word.squares} & play.placed.keys()
            through = min(((at, play.placed[at].letter) for at in shared), default=None)
            self._remembered[through].append(reply)
        return int(self.function(reply))

    @cached_property
    def _remembered(self) -> dict[Through, deque[Play]]:
        return defaultdict(lambda: deque(maxlen=_REMEMBERED))

    @cached_property
    def _threats(self) -> Threats:
        position, lexicon = self.candidates.position, self.candidates.word_list
        passing = Play(position.board, leave=position.rack)
        return Threats(self.candidates, _their_turn(position, passing, lexicon, self.posed.clock))

    @cached_property
    def _least_in_slots(self) -> Floats:
        return self._threats.least_in_slots()


class WithReplies(MeasuredQuestion):
    """A user's question, which may weigh the answers to other questions."""

    kinds: ClassVar[Mapping[TermKind, type[Measure]]] = {**MeasuredQuestion.kinds, "reply": Reply}
