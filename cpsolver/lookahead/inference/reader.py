"""Bayes' rule: a leave's chance of being drawn, times how well it explains the turns."""

from itertools import islice
from math import comb, prod

import numpy as np

from cpsolver.game import Floats, Ints, Lexicon, Position, Rack
from .likelihood import counts_of, distinct_rows, turn_weights
from .likely_leaves import LikelyLeaves, known_and_hidden, leave_size

USUAL_SAMPLE = 3_500  # the leaves that are tried, if there are too many to try them all
_SPLITS = 4  # the ways in which one rack is split, into tiles kept and tiles exchanged or drawn
_CARRIED = 0.2  # the share of the sample, the likeliest, that is weighed by the earlier turn too
_EARLIER_POWER = 0.6  # how far that turn is trusted
_RETRIES = 40  # for each leave that is weighed again


class RackReader:
    """Weighs the `leaves` of the other player's last turn. It is seeded, so every reading agrees.

    A rack is a row of tiles: the leave, and then the tiles that were played or exchanged.
    """

    def __init__(self, position: Position, lexicon: Lexicon, sample: int = USUAL_SAMPLE) -> None:
        self._position, self._lexicon, self._rng = position, lexicon, np.random.default_rng(0)
        self._last, self._size = position.other_turns[0], leave_size(position)
        self._known, self._hidden = known_and_hidden(position)
        racks, drawn = self._possible_racks(sample)
        weights = drawn * self._last_weights(racks)
        likeliest = np.argsort(-weights, kind="stable")[: 1 + int(_CARRIED * sample)]
        earlier = self._earlier_weights(racks[likeliest])
        usual = np.average(earlier, weights=weights[likeliest])
        self._total = usual * weights.sum()
        weights[likeliest] *= earlier / usual
        leaves, numbers = distinct_rows(racks[:, : self._size])
        self.leaves = LikelyLeaves(leaves, np.bincount(numbers, weights) / weights.sum())
        self._sampled_shares = np.bincount(numbers, drawn)

    def likeliest(self, number: int) -> tuple[Ints, Floats]:
        """Some of the likeliest leaves, and their chances, each weighed again by itself.

        The sample serves for whole tiles, but its highest leaves are mostly its luckiest.
        """
        leaves, drawn = self.leaves.tiles, self._chances_of_drawing(self.leaves.tiles)
        if len(leaves) > number:
            rough = self.leaves.chances * drawn / self._sampled_shares
            best = np.argsort(-rough, kind="stable")[:number]
            leaves, drawn = leaves[best], drawn[best]
        racks = self._completed(np.repeat(leaves, _RETRIES, axis=0))
        weights = self._last_weights(racks) * self._earlier_weights(racks)
        weights = drawn * weights.reshape(-1, _RETRIES).mean(axis=1)
        is_every_leave = np.isclose(drawn.sum(), 1)
        return leaves, weights / (
            weights.sum() if is_every_leave else max(self._total, weights.sum())
        )

    def _possible_racks(self, sample: int) -> tuple[Ints, Floats]:
        """The racks that the last turn may have come from, each with its share of the draws."""
        free, exchanged = self._size - len(self._known), self._last.exchanged
        hidden = np.array([list(self._hidden)], np.int64)
        if exchanged and self._hidden == self._position.hidden:
            # The exchanged tiles went back among the hidden ones. Valuing a rack is the slow part,
            # so each serves several splits.
            whole = self._subsets(hidden, sample, free + exchanged)
            racks = _side_by_side(self._known, self._subsets(whole, _SPLITS, free + exchanged))
        elif len(listed := list(islice(self._hidden.subsets(free), sample + 1))) <= sample:
            leaves = _side_by_side(self._known, np.array([tiles for tiles, _ in listed], np.int64))
            leaves = np.repeat(leaves, _RETRIES if exchanged else 1, axis=0)
            drawn = self._chances_of_drawing(leaves)
            return self._completed(leaves), drawn / drawn.sum()
        else:
            racks = self._completed(_side_by_side(self._known, self._subsets(hidden, sample, free)))
        return racks, np.full(len(racks), 1 / len(racks))

    def _chances_of_drawing(self, leaves: Ints) -> Floats:
        counts, hidden = counts_of(leaves, self._position.rules) - self._known.counts, self._hidden
        ways = [prod(map(comb, hidden.counts, row)) for row in counts.tolist()]
        in_all = comb(len(hidden), self._size - len(self._known))
        return np.array([each / in_all for each in ways])

    def _completed(self, leaves: Ints) -> Ints:
        """The racks that these leaves came from. Any exchanged tiles are drawn at random."""
        if not self._last.exchanged:
            return _side_by_side(leaves, self._last.play.spent)
        pool = np.array(list(self._position.hidden))
        copy = np.arange(len(pool)) - np.searchsorted(pool, pool)  # which of its kind each tile is
        known = (self._position.unseen - self._position.hidden).counts
        is_kept = copy < (counts_of(leaves, self._position.rules) - known)[:, pool]
        order = np.argsort(self._rng.random(is_kept.shape) + is_kept)
        return np.hstack([leaves, pool[order[:, : self._last.exchanged]]])

    def _last_weights(self, racks: Ints) -> Floats:
        if not 0 < self._size < racks.shape[1]:  # it kept nothing, or it was a pass
            return np.ones(len(racks))
        return turn_weights(self._last, racks, self._position.rules, self._lexicon)

    def _earlier_weights(self, racks: Ints) -> Floats:
        """How well each rack explains the play before, whose leave was some part of it."""
        turn = self._position.other_turns[-1]
        if turn is self._last or not (turn.play.placed and 0 < turn.kept <= racks.shape[1]):
            return np.ones(len(racks))
        before = _side_by_side(self._subsets(racks, _SPLITS, turn.kept), turn.play.spent)
        weights = turn_weights(turn, before, self._position.rules, self._lexicon)
        return np.asarray(weights.reshape(-1, _SPLITS).mean(axis=1) ** _EARLIER_POWER)

    def _subsets(self, racks: Ints, times: int, size: int) -> Ints:
        """So many random subsets of each row."""
        return self._rng.permuted(np.repeat(racks, times, axis=0), axis=1)[:, :size]


def _side_by_side(first: Rack | Ints, second: Rack | Ints) -> Ints:
    """Rows of tiles, with the same tiles added before or after each."""
    parts = [np.array([list(x)], np.int64) if isinstance(x, Rack) else x for x in (first, second)]
    rows = max(map(len, parts))
    return np.hstack([np.broadcast_to(part, (rows, part.shape[1])) for part in parts])
