"""Fitting the `leave` term by self-play.

A leave is worth what it adds to its holder's next turn, less what the turn that kept it adds to the
reply. A turn is its score plus its own leave. Each round plays with the values of those before it.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np

from cpsolver.arguments import checked
from cpsolver.experiments.leave_regression import Regression
from cpsolver.experiments.logs import GameLog
from cpsolver.experiments.players import Player, usual_player
from cpsolver.experiments.selfplay import SelfPlay, game_numbers, shared_out
from cpsolver.formats.rulefile import DEFAULT, RulesLike, load_rules
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.leave_values import Counts, LeaveValues, Points
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.rules import Rules
from cpsolver.runtime.collecting import Progress, collect

# Where each ends, as a share of the games; and its weight. The first plays for score alone, and
# the next few still undervalue the tiles that are worth saving.
_ROUNDS = (0.03, 0.01), (0.06, 0.05), (0.1, 0.2), (0.2, 0.5), (0.4, 1), (1, 1)


@checked
def fit_leaves(
    *,
    games: int = 20_000,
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
        for share, weight in _ROUNDS:
            player, some = usual_player(rules), numbers[done : round(share * games)]
            play = partial(_samples, player, lexicon, seed)
            with closing(shared_out(play, some, [player], jobs, cluster)) as results:
                for leaves, worths in results:
                    regression.add(leaves, worths, weight)
                    yield (done := done + 1)
            if some and done < games:
                rules = replace(rules, leaves=regression.values())

    return collect(steps(), games, regression.values, progress)


def _samples(
    player: Player, lexicon: Lexicon, seed: int, numbers: range
) -> list[tuple[Counts, Points]]:
    table, rules = SelfPlay([player] * 2, lexicon), player.rules
    alone = rules.leaves.alone() if rules.leaves else np.zeros(len(rules.alphabet.kinds))
    return [_worths(table.log(f"fit {seed} {number}"), rules, alone) for number in numbers]


def _worths(game: GameLog, rules: Rules, alone: Points) -> tuple[Counts, Points]:
    """The leaves of a game, and what each proved to be worth."""
    turns = np.count_nonzero(game.in_bag)  # an empty bag has values of its own
    hoped = np.append([0, 0], game.worths)[:turns] + _luck(game, rules)[:turns] @ alone
    surprise = (game.scores + game.worths)[:turns] - hoped
    kept = len(surprise[2:])
    return game.leaves[:kept], game.worths[:kept] + surprise[2:] - surprise[1:][:kept]


def _luck(game: GameLog, rules: Rules) -> Points:
    """By turn and kind: how many more its rack drew than the unseen tiles promised."""
    laid = (game.racks - game.leaves) * (game.placed[:, None] > 0)
    seen = laid.cumsum(axis=0) - laid + game.racks
    seen, kept = (np.pad(each, ((2, 0), (0, 0)))[:-2] for each in (seen, game.leaves))
    unseen, drawn = rules.bag.counts - seen, game.racks - kept
    return np.asarray(drawn - unseen * (drawn.sum(axis=1) / unseen.sum(axis=1))[:, None])
