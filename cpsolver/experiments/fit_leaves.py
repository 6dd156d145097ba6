"""Fitting the `leave` term by self-play.

A leave is worth what it adds to its holder's next turn: that turn's score, plus the worth of that
turn's own leave. Each round plays with the values that the rounds before it gave.
"""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

import numpy as np

from cpsolver.arguments import checked
from cpsolver.experiments.leave_regression import Regression, Sample
from cpsolver.experiments.selfplay import game_numbers, played_out
from cpsolver.formats.rulefile import DEFAULT, RulesLike, load_rules
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.leave_values import LeaveValues
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.rules import Rules
from cpsolver.questions.question import Question
from cpsolver.runtime.collecting import Progress, collect
from cpsolver.runtime.workers import in_order

_ROUND_ENDS = (0.1, 0.3, 0.6, 1.0)  # as shares of the games
_FIRST_ROUND_WEIGHT = 0.1  # it plays for score alone, which undervalues tiles that are worth saving


@checked
def fit_leaves(
    *,
    games: int = 2000,
    seed: int = 0,
    rules: RulesLike = DEFAULT,
    words: WordsLike = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
) -> LeaveValues:
    """Leave values for these rules and words. No bag that it plays is one that `compare` plays.

    Ctrl-C raises `Interrupted`, whose `so_far` is fitted to the games that were finished.
    """
    unfitted = replace(load_rules(rules, encoding=encoding), leaves=None)
    numbers, lexicon = game_numbers(games), load_words(words, unfitted, encoding=encoding)
    regression = Regression(unfitted)

    def steps() -> Generator[int, None, None]:
        rules, done = unfitted, 0
        for share in _ROUND_ENDS:
            play = partial(_samples, rules, lexicon, seed)
            with in_order(play, numbers[done : round(share * games)], jobs, cluster) as results:
                for samples in results:
                    regression.add(samples, 1 if rules.leaves else _FIRST_ROUND_WEIGHT)
                    yield (done := done + 1)
            rules = replace(rules, leaves=regression.values())

    return collect(steps(), games, regression.values, progress)


def _samples(rules: Rules, lexicon: Lexicon, seed: int, number: int) -> list[Sample]:
    player = Question(["score + leave" if rules.leaves else "score"])
    turns = played_out(rules, lexicon, [player, player], f"fit {seed} {number}").turns
    samples = []
    for (_, position, play), (_, later, next_play) in zip(turns, turns[2:], strict=False):
        # An empty bag has values of its own.
        if later.bag_size and play.leave is not None and next_play.leave is not None:
            drawn, unseen = (
                np.array((later.rack - play.leave).counts),
                np.array(position.unseen.counts),
            )
            luck = drawn - drawn.sum() * unseen / unseen.sum()
            filled = len(later.board.tiles) / len(rules.bag)
            samples.append(
                Sample(play.leave.counts, next_play.leave.counts, next_play.score, luck, filled)
            )
    return samples
