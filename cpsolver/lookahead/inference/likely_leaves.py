"""The leaves that the other player may have kept, each with its chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from cpsolver.game import Floats, Ints, Position, Rack
from cpsolver.game.leave_values import Counts
from cpsolver.game.position import SeenTurn
from .likelihood import counts_of


@dataclass(frozen=True)
class LikelyLeaves:
    """Distinct leaves of one size, a sorted row of tiles each, with chances that add up to 1."""

    tiles: Ints
    chances: Floats

    def drawn(self, number: int, seed: int | str) -> Ints:
        """So many leaves, drawn by their chances."""
        rng = np.random.default_rng(list(str(seed).encode()))
        return rng.choice(self.tiles, number, p=self.chances)

    def rack_weights(self, racks: Counts, position: Position) -> Floats:
        """How much likelier each of these whole racks has become, up to a common factor."""
        known, hidden = known_and_hidden(position)
        leaves = counts_of(self.tiles, position.rules) - known.counts
        weights = np.tile(self.chances, (len(racks), 1))
        for kind in set(hidden):
            numbers = range(hidden.counts[kind] + 1)
            shares = np.array(
                [[comb(n, k) / comb(numbers[-1], k) for k in numbers] for n in numbers]
            )
            weights *= shares[np.ix_(racks[:, kind] - known.counts[kind], leaves[:, kind])]
        return np.asarray(weights.sum(axis=1))


def can_infer(position: Position) -> bool:
    """Whether the other player's turns can say anything about the hidden tiles."""
    turns = position.other_turns
    return (
        is_telling(turns) and position.bag_size > 0 and turns[0].kept > len(position.opponent or ())
    )


def is_telling(turns: Sequence[SeenTurn]) -> bool:
    """A pass tells nothing, but the play before it still does."""
    return any(turn.play.placed and turn.kept for turn in turns) or any(
        t.exchanged for t in turns[:1]
    )


def leave_size(position: Position) -> int:
    """How many tiles the other player kept. Once the bag is empty, a rack need not be full."""
    return min(position.other_turns[0].kept, len(position.unseen) - position.unknown)


def known_and_hidden(position: Position) -> tuple[Rack, Rack]:
    """The tiles that are taken to be in the leave, and those that the rest of it came from."""
    nothing = Rack.of(position.rules.alphabet)
    known = position.opponent or nothing
    return (known, position.hidden) if len(known) <= leave_size(position) else (nothing, known)
