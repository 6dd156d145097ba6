"""Fitting the chance of winning by self-play: how often each lead was turned into a win."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np

from cpsolver.arguments import checked
from cpsolver.experiments.logs import GameLog
from cpsolver.experiments.players import Player, usual_player
from cpsolver.experiments.selfplay import SelfPlay, game_numbers, shared_out
from cpsolver.experiments.win_regression import Results, calibration, fitted_curves
from cpsolver.formats.rulefile import DEFAULT, LeavesLike, RulesLike, load_rules
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.rules import Rules
from cpsolver.game.win_chances import WinChances
from cpsolver.lookahead.simulation.model import check_size
from cpsolver.runtime.collecting import Progress, collect

_HELD_OUT = 5  # one game in so many is kept for the calibration


@checked
def fit_wins(
    *,
    games: int = 20_000,
    seed: int = 0,
    rules: RulesLike = DEFAULT,
    words: WordsLike = None,
    leaves: LeavesLike = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
) -> WinChances:
    """The chances of winning under these rules, between two players of "score + leave".

    Every fifth game is left out of the fit, and gives its `calibration`.
    Ctrl-C raises `Interrupted`, whose `so_far` is fitted to the games that were finished.
    """
    player = usual_player(rules := load_rules(rules, leaves=leaves, encoding=encoding))
    check_size(rules)
    numbers, lexicon = game_numbers(games), load_words(words, rules, encoding=encoding)
    fitting: Results = Counter()
    held_out: Results = Counter()

    def steps() -> Generator[int, None, None]:
        play = partial(_results, player, lexicon, seed)
        with closing(shared_out(play, numbers, [player], jobs, cluster)) as results:
            for done, rows in enumerate(results, 1):
                (fitting if done % _HELD_OUT else held_out).update(rows)
                yield done

    def so_far() -> WinChances:
        chances = fitted_curves(fitting, player.rules)
        return replace(chances, calibration=tuple(calibration(chances, held_out, player.rules)))

    return collect(steps(), games, so_far, progress)


def _results(
    player: Player, lexicon: Lexicon, seed: int, numbers: range
) -> list[list[tuple[int, int, int]]]:
    table = SelfPlay([player] * 2, lexicon)
    return [_rows(table.log(f"wins {seed} {number}"), player.rules) for number in numbers]


def _rows(game: GameLog, rules: Rules) -> list[tuple[int, int, int]]:
    """Before each turn: the unseen tiles, the mover's lead, and the half wins that it came to."""
    signs = (-1) ** np.arange(len(game.scores))
    lead = (np.cumsum(signs * game.scores) - signs * game.scores) * signs
    kept = np.append([0, 0], game.worths)
    lead += np.where(game.in_bag, kept[:-2] - kept[1:-1], 0)
    unseen = len(rules.bag) - (np.cumsum(game.placed) - game.placed) - game.racks.sum(1)
    half_wins = 1 + signs * np.sign(game.totals[0] - game.totals[1])
    return list(zip(unseen.tolist(), lead.tolist(), half_wins.tolist(), strict=True))
