"""A finished game as columns of numbers, which is all that tallies and fits need of it."""

from typing import Any, NamedTuple

import numpy as np

from cpsolver.game.game import Game
from cpsolver.game.leave_values import Counts
from cpsolver.game.rules import Rules
from cpsolver.solver.arrays import Ints


class GameLog(NamedTuple):
    """Each array has a row for each turn. Seat 0 took the first."""

    totals: tuple[int, ...]  # by seat, at the end
    scores: Ints
    placed: Ints  # how many tiles
    in_bag: Ints  # before the turn
    racks: Counts
    leaves: Counts
    worths: Ints  # the term `leave`, where the player weighed it


def log_of_game(game: Game) -> GameLog:
    rows = [
        (
            *(play.score, len(play.placed), seen.bag_size),
            *(seen.rack.counts, (seen.rack - play.given_up).counts, play.terms.get("leave", 0)),
        )
        for _, seen, play in game.turns
    ]
    return GameLog(game.scores, *map(np.array, zip(*rows, strict=True)))


def log_of_entries(entries: Any, totals: tuple[int, ...], rules: Rules) -> GameLog:
    """From an array of a playout's `Entry`."""
    choices, places = entries["choice"], np.arange(rules.rack_size)
    tiles = np.eye(len(rules.alphabet.kinds), dtype=np.int64)[entries["kinds"][:, : len(places)]]
    is_held = places < entries["held"][:, None]
    is_kept = is_held & (choices["given_up"][:, None] >> places & 1 == 0)
    racks, leaves = ((chosen[:, None] @ tiles)[:, 0] for chosen in (is_held, is_kept))
    scores, placed = choices["play"]["score"], choices["play"]["length"].astype(np.int64)
    return GameLog(totals, scores, placed, entries["in_bag"], racks, leaves, choices["leave"])
