"""High plays that the other player may have now. One that a play leaves standing is a reply."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from cpsolver.game.alphabet import Tile
from cpsolver.game.play import Play
from cpsolver.game.square import Square
from cpsolver.referee.judge import judge
from cpsolver.solver.arrays import Bools, Floats, Ints
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.candidates.tables import Table
from cpsolver.solver.candidates.tile_pool import TilePool
from cpsolver.solver.cpsat.variables import SCORE
from cpsolver.solver.measures.measured_question import MeasuredQuestion
from cpsolver.solver.search.counting import ways_to_play

_WORDS, _THREATS = 40_000, 60  # looked through, and kept


class Threats:
    """Each `least_` method gives the highest score of those that are sure to stand."""

    def __init__(self, own: Candidates, theirs: MeasuredQuestion) -> None:
        self._own, self._their_tiles = own, theirs.candidates.pool.tiles
        self._plays = sorted(_high_plays(theirs, bool(own.pool.free)), key=lambda p: -p.score)
        self._spoilt_by = [frozenset(_sensitive(play)) for play in self._plays]
        self._stands = list(map(self._by_slot, self._spoilt_by))

    def least_in_slots(self) -> Floats:
        least = np.zeros(len(self._own.slots))
        if not self._own.pool.free:  # or the mover's rack may hold any threat's tiles
            for threat, stands in zip(self._plays, self._stands, strict=True):
                least = np.maximum(least, threat.score * stands)
        return least

    def least_in_words(self, table: Table) -> Floats:
        """Where the mover's rack is not known."""
        least, pool = np.zeros(len(table)), self._own.pool

        @cache
        def most_used(kind: int) -> Ints | int:
            is_blank = kind == pool.tiles.alphabet.blank
            return pool.blanks if is_blank else (table.letters == kind).sum(axis=0)

        for threat, by_slot in zip(self._plays, self._stands, strict=True):
            spare, stands = (
                (pool.known + self._their_tiles - threat.spent).counts,
                by_slot[table.slot],
            )
            for kind in set(threat.spent):
                if spare[kind] < pool.counts[kind]:
                    stands &= most_used(kind) <= spare[kind]
            least = np.maximum(least, threat.score * stands)
        return least

    def least_for(self, play: Play, their_pool: TilePool) -> int:
        for threat, squares in zip(self._plays, self._spoilt_by, strict=True):
            if squares.isdisjoint(play.placed) and their_pool.allows(threat.spent):
                return threat.score
        return 0

    def _by_slot(self, spoiling: frozenset[Square]) -> Bools:
        """Whether a play there touches none of these squares, and cannot end the game."""
        slots, position, rules = self._own.slots, self._own.position, self._own.position.rules
        is_spoiling = np.zeros(len(rules.by_number) + 1, bool)
        is_spoiling[[rules.number_of(square) for square in spoiling if rules.has(square)]] = True
        may_go_out = slots.tiles - len(position.rack) >= position.bag_size
        return np.asarray(~(is_spoiling[slots.squares].any(axis=0) | may_go_out))


def _high_plays(posed: MeasuredQuestion, also_without_blanks: bool) -> Iterator[Play]:
    """The best in each of the best slots, as far as a quick look shows."""
    theirs, order = posed.candidates, np.argsort(-posed.bound_slots()[0][0], kind="stable")
    if not len(table := theirs.tables.table(order.tolist(), _WORDS)):
        return
    words, blanks = next(ways_to_play(theirs, table))
    table = table[words]
    ranked = np.argsort(-np.asarray(posed.measure(SCORE).of_plays(table, blanks)), kind="stable")
    for some in [ranked, ranked[~blanks[:, ranked].any(axis=0)]][: 1 + also_without_blanks]:
        _, firsts = np.unique(table.slot[some], return_index=True)
        for word in some[np.sort(firsts)[:_THREATS]].tolist():
            tiles = map(Tile, table.letters[:, word].tolist(), blanks[:, word].tolist())
            squares = theirs.slots[int(table.slot[word])].squares
            yield judge(theirs.position.board, dict(zip(squares, tiles, strict=False)))


def _sensitive(play: Play) -> Iterator[Square]:
    """The squares where another tile could spoil a play, or change its score."""
    for square in play.placed:
        yield from (square.step(down, way) for down in (False, True) for way in (-1, 0, 1))
    for word in play.words:
        yield from (word.start.step(word.down, way) for way in (-1, len(word.tiles)))
