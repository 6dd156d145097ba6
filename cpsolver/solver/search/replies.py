"""The highest reply that a play allows, and `reply` as a term.

A reply takes a search of its own, so most plays are ruled out without one: a reply that is known
from another board, and can still be made after this play, is a bound from below.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import ClassVar

import numpy as np

from cpsolver.errors import IllegalPlay
from cpsolver.game.alphabet import Tile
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
from cpsolver.solver.candidates.tile_pool import TilePool
from cpsolver.solver.cpsat.variables import SCORE
from cpsolver.solver.measures.finished import Finished
from cpsolver.solver.measures.measure import Measure
from cpsolver.solver.measures.measured_question import MeasuredQuestion
from cpsolver.solver.search.best_first import best_play
from cpsolver.solver.search.counting import ways_to_play

_THREAT_WORDS, _THREATS = 40_000, 60  # looked through, and kept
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

    def most_in_exchanges(self, leave_numbers: Ints, sign: int) -> Floats:
        return np.full(len(leave_numbers), np.inf if sign > 0 else 0.0)

    def least_for(self, play: Play) -> int:
        position = self.candidates.position
        needs: list[Through] = [None, *((at, tile.letter) for at, tile in play.placed.items())]
        known = [reply for each in needs for reply in self._remembered[each]]
        if not known or position.ends_with(play):
            return 0
        theirs = _their_position(position, play)
        pool = TilePool(theirs, any_rack=True)
        for reply in sorted(known, key=lambda reply: -reply.score):
            with suppress(IllegalPlay):
                if pool.allows(reply.spent):
                    again = judge(theirs.board, reply.placed)
                    if not word_fault(again, self.candidates.word_list):
                        return again.score
        return 0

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
    def _least_in_slots(self) -> Floats:
        """The best threat on the board as it is, of those that a play there cannot disturb."""
        slots, position = self.candidates.slots, self.candidates.position
        rules, least = position.rules, np.zeros(len(slots))
        # An unknown rack may hold a threat's tiles, and a play that scores 0 may end the game.
        if self.candidates.pool.free or position.scoreless_turns + 1 >= rules.scoreless_turns:
            return least
        for threat in self._threats():
            disturbing = np.zeros(len(rules.by_number) + 1, bool)
            disturbing[[rules.number_of(at) for at in _sensitive(threat) if rules.has(at)]] = True
            stands = ~disturbing[slots.squares].any(axis=0)
            least = np.maximum(least, threat.score * stands)
        goes_out = (slots.tiles == len(position.rack)) & (not position.bag_size)
        return np.where(goes_out, 0.0, least)

    def _threats(self) -> Iterator[Play]:
        """High plays that the other player may have now, each in a slot of its own."""
        position = self.candidates.position
        passing = Play(position.board, leave=position.rack)
        posed = _their_turn(position, passing, self.candidates.word_list, self.posed.clock)
        theirs, order = posed.candidates, np.argsort(-posed.bound_slots()[0][0], kind="stable")
        if not len(table := theirs.tables.table(order.tolist(), _THREAT_WORDS)):
            return
        words, blanks = next(ways_to_play(theirs, table))
        table = table[words]
        scores = posed.measure(SCORE).of_plays(table, blanks)
        best_first = np.argsort(-np.asarray(scores), kind="stable")
        _, firsts = np.unique(table.slot[best_first], return_index=True)
        for word in best_first[np.sort(firsts)[:_THREATS]].tolist():
            tiles = map(Tile, table.letters[:, word].tolist(), blanks[:, word].tolist())
            squares = theirs.slots[int(table.slot[word])].squares
            yield judge(position.board, dict(zip(squares, tiles, strict=False)))


def _sensitive(play: Play) -> Iterator[Square]:
    """The squares where another tile could spoil a play, or change its score."""
    for square in play.placed:
        yield from (square.step(down, way) for down in (False, True) for way in (-1, 0, 1))
    for word in play.words:
        yield from (word.start.step(word.down, way) for way in (-1, len(word.tiles)))


class WithReplies(MeasuredQuestion):
    """A user's question, which may weigh the answers to other questions."""

    kinds: ClassVar[Mapping[TermKind, type[Measure]]] = {**MeasuredQuestion.kinds, "reply": Reply}
