"""Local search for a good game in one case. Nothing that it assumes touches the bound."""

import math
import random
from contextlib import suppress
from functools import cache

import numpy as np

from cpsolver.game.square import Square
from cpsolver.puzzles.record.bridges import Draft
from cpsolver.puzzles.record.frame import Frame
from cpsolver.puzzles.record.prover import GaveUp
from cpsolver.puzzles.record.puzzle import Cross, Placements, Skeleton
from cpsolver.puzzles.record.unplay import game_for
from cpsolver.runtime.clock import Clock, OutOfTime

# In units of the mean tile's value.
_EXTRA_PIECE, _CONNECTOR = 7.5, 0.05
_HOT, _COLD = 2.2, 0.8

_STEPS = 0.025  # in a run of length 1, for each pair of squares
_BOARDS = 20  # for finding an order of plays


class Annealer:
    """Changes cross words and bridges, for the score less a charge for each extra piece."""

    def __init__(self, frame: Frame, floor: int, seed: str, clock: Clock) -> None:
        self._frame, self._puzzle, self._floor, self._clock = frame, frame.puzzle, floor, clock
        self._dice = random.Random(seed)
        self._noise = np.random.default_rng(self._dice.getrandbits(64))
        bag = frame.puzzle.rules.bag
        self._unit = max(1.0, bag.value / len(bag))
        self._score = cache(lambda skeleton: skeleton.score(self._puzzle))
        self._best: Placements | None = None
        self.reached = 0  # the highest score of a board in one piece, up to the floor

    def run(self, start: Skeleton | None, length: float) -> Placements | None:
        """The best game found that beats the floor. Given a `start`, only bridges change."""
        case, rules = self._frame.case, self._puzzle.rules
        steps = math.ceil(length * _STEPS * (rules.height * rules.width) ** 2)
        bare = Skeleton(case, tuple([Cross(case.word[at : at + 1], 0) for at in case.placed]))
        draft = Draft(self._puzzle, start or bare)
        flaws = self._flaws(draft)
        with suppress(OutOfTime):
            for step in range(steps):
                if start and self._best:
                    break
                self._clock.check()
                share = step / steps
                heat = self._unit * _HOT * (_COLD / _HOT) ** share
                # The charge rises at the end, to trade points for a board that can be played.
                charge = self._unit * _EXTRA_PIECE * max(1, 30 * (share - 0.75))
                luck = heat * math.log(1 - self._dice.random())
                needed = self._worth(draft) - charge * flaws + luck
                change = self._erased if start or self._dice.random() < 0.4 else self._recrossed
                changed = change(draft)
                if changed and self._worth(changed) >= needed:
                    changed = self._joined(changed)
                    if self._worth(changed) - charge * (found := self._flaws(changed)) >= needed:
                        draft, flaws = changed, found
        return self._best

    def _worth(self, draft: Draft) -> float:
        connectors = sum(map(len, draft.bridges))
        return float(self._score(draft.skeleton) - self._unit * _CONNECTOR * connectors)

    def _flaws(self, draft: Draft) -> float:
        """Extra pieces and broken runs, or a half for no order of plays. Notes a better game."""
        if flaws := len(draft.pieces) - 1 + len(draft.broken) + (not draft.skeleton.before):
            return flaws
        if (score := self._score(draft.skeleton)) <= self._floor:
            self.reached = max(self.reached, score)
            return 0  # not worth the search for an order
        with suppress(GaveUp):
            if game := game_for(self._puzzle, draft.skeleton, draft.spelling, _BOARDS, self._clock):
                self._best, self._floor, self.reached = game, score, score
                return 0
        return 0.5

    def _recrossed(self, draft: Draft) -> Draft | None:
        if (skeleton := self._with_other_crosses(draft.skeleton)) == draft.skeleton:
            return None
        draft = Draft(self._puzzle, skeleton, draft.bridges)
        return draft.without(skeleton.clear.union(skeleton.before)).mended()

    def _erased(self, draft: Draft) -> Draft | None:
        """Without the bridges near some tile."""
        if not draft.bridges:
            return draft.mended()
        smallest = self._dice.random() < 0.5
        around = draft.pieces[0] if smallest else [*self._dice.choice(draft.bridges)]
        (row, column), reach = self._dice.choice(around), self._dice.randint(0, 3)
        near = range(-reach, reach + 1)
        return draft.without({Square(row + r, column + c) for r in near for c in near}).mended()

    def _with_other_crosses(self, skeleton: Skeleton) -> Skeleton:
        """One cross word drawn by its priced worth, then up to two more to suit what is left."""
        frame, blanks = self._frame, self._puzzle.rules.bag.blanks
        chosen = frame.options_in(skeleton)
        tiles = self._dice.sample(range(len(chosen)), min(len(chosen), self._dice.randint(1, 3)))
        left = frame.left - frame.counts[np.delete(chosen, tiles)].sum(axis=0)
        values = np.array(self._puzzle.rules.alphabet.values[:-1])
        for tile in tiles:
            part = frame.parts[tile]
            short = np.maximum(frame.counts[part] - left, 0)
            real = frame.points[part] - short @ values
            worth = frame.ceilings[part] if tile == tiles[0] else real
            noise = self._unit * self._dice.choice((0.5, 2, 6)) * self._noise.gumbel(size=len(real))
            affordable = np.where(short.sum(axis=1) <= blanks, worth + noise, -np.inf)
            chosen[tile] = part.start + int(affordable.argmax())
            left = left - frame.counts[chosen[tile]]
        return frame.skeleton(chosen)

    def _joined(self, draft: Draft) -> Draft:
        """Extend broken runs and then join small pieces, until one resists."""
        while draft.broken or len(draft.pieces) > 1:
            if draft.broken:
                better = draft.extended(self._dice.choice(draft.broken), self._dice)
            else:
                better = draft.joined(self._dice.randrange(len(draft.pieces) - 1), self._dice)
            if better is None:
                break
            draft = better
        return draft
