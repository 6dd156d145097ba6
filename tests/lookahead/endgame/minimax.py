"""Endgames by plain minimax over the oracle's plays, and small ones to try it on."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count
from unittest.mock import patch

import cpsolver
from cpsolver.lookahead.endgame.searcher import Searcher
from tests import oracle
from tests.games import ENDINGS, ending_as, position_of, small_game


def without(rack, play):
    return "".join(sorted((Counter(rack) - oracle.spent(play)).elements()))


class Minimax:
    def __init__(self, game):
        self.game, self.best = game, cache(self._best)

    def gains(self, board, mover, other, zeros=0, bag="", turns=None):
        """By play, with {} for a pass. The bag's first tile is drawn first."""
        plays = [{}, *self.game.plays(board, mover)]
        return {oracle.key(p): self.gain(board, p, mover, other, zeros, bag, turns) for p in plays}

    def gain(self, board, play, mover, other, zeros, bag, turns=None):
        score = self.game.score(board, play)
        is_emptied = 0 < len(bag) <= len(play)
        turns = 2 * self.game.last_turns or None if is_emptied else turns and turns - 1
        left, bag = without(mover + bag[: len(play)], play), bag[len(play) :]
        zeros = 0 if play else zeros + 1
        if turns == 0 or zeros == self.game.zeros or not (left or self.game.last_turns):
            return score + self.ending(left, other)
        return score - self.best(oracle.key(board | play), other, left, zeros, bag, turns)

    def ending(self, own, other):
        first, second = self.game.final_scores([0, 0], [own, other])
        return first - second

    def _best(self, board, *rest):
        return max(self.gains(dict(board), *rest).values())


def small_endgame(seed, bag=0, worthless="", ending=ENDINGS[0]):
    """A game, a board, the mover's rack, the unseen tiles, and all that as a position."""
    rng = random.Random(seed)
    game = small_game(seed, side=(3, 5), racks=(2, 2) if bag else (3, 3), words=(8, 25))
    game = ending_as(game, ending)
    if worthless:  # so that plays score nothing, which does not make them scoreless turns
        values = {x: 0 if x in worthless else 5 for x in game.values}
        game = replace(game, values=values)
    tiles = [*game.values, *game.values, *game.values, "?"]
    board = {}
    for _ in range(rng.randint(0, 3)):
        if plays := game.plays(board, rng.choices(tiles, k=game.rack_size)):
            board = board | rng.choice(sorted(plays, key=lambda play: sorted(play.items())))
    sizes = (2, 2 + bag) if bag else (rng.randint(1, 3), rng.randint(1, 3))
    mover, unseen = ("".join(sorted(rng.choices(tiles, k=size))) for size in sizes)
    counts = oracle.spent(board) + Counter(mover + unseen)
    game = replace(game, counts={kind: counts[kind] for kind in game.counts})
    position = replace(
        position_of(game, board, mover),
        scores=(rng.randint(0, 12), rng.randint(0, 12)),
        scoreless_turns=rng.choice([0, 0, 3, 4, 5]) % game.zeros,
        turns_left=rng.randint(1, 2 * game.last_turns) if game.last_turns and not bag else None,
    )
    return game, board, mover, unseen, position


def search(game, position, **options):
    return cpsolver.endgame(position, words=game.words, memory=16, **options)


def stopped(method, allowed, game, position, **options):
    """The answer if Ctrl-C comes after so many calls of one of the searcher's methods."""
    search(game, position, time_limit=0)  # compiling searches too, and must not be stopped
    usual, calls = getattr(Searcher, method), count()

    def counted(*arguments):
        if next(calls) >= allowed:
            raise KeyboardInterrupt
        return usual(*arguments)

    try:
        with patch.object(Searcher, method, counted):
            return search(game, position, **options)
    except cpsolver.Interrupted as interruption:
        return interruption.so_far
