"""How well a rack explains a turn that was seen, as real players choose their turns.

docs/inference.md says how the constants were fitted.
"""

from functools import cache
from typing import Any

import numpy as np

from cpsolver.formats.positions import position as set_up
from cpsolver.formats.wordlist import load_words
from cpsolver.game import Floats, Ints, Lexicon, Play, Rules
from cpsolver.game.leave_values import Counts
from cpsolver.game.position import SeenTurn
from cpsolver.lookahead.compiling import announced, records
from cpsolver.lookahead.playout import driver
from cpsolver.lookahead.playout.best_play import ChosenTurn
from cpsolver.lookahead.playout.game import Playout, find_best_turns
from cpsolver.runtime.interrupts import ctrl_c_put_off

_SHORTFALL_SCALE, _SHORTFALL_POWER = 7, 4.2  # so 1 point leaves 57% of a weight, and 7 leave 5%
_MISSED_BINGO = 0.22  # a bingo is missed so often that its own shortfall says little
_PER_MEAN_VALUE, _PER_REPEAT = 0.855, 0.63  # players get rid of costly tiles, and of repeated ones
_NO_BINGO = -(10**9)  # as a bonus, it rules out every bingo


def turn_weights(turn: SeenTurn, racks: Ints, rules: Rules, lexicon: Lexicon) -> Floats:
    """A weight for each rack, in proportion to its chance of leading to this turn.

    Each row of `racks` has the tiles kept, and then those that were played or exchanged.
    """
    leaves = counts_of(racks[:, : racks.shape[1] - len(turn.play.placed) - turn.exchanged], rules)
    made = turn.play.score + (np.rint(rules.leaves.worth(leaves)) if rules.leaves else 0)
    distinct, numbers = distinct_rows(racks)
    best, best_but_bingos = (
        each[numbers] for each in _best_objectives(turn, distinct, rules, lexicon)
    )
    shortfall = np.maximum(0, best_but_bingos - made)
    weights = (1 + shortfall / _SHORTFALL_SCALE) ** -_SHORTFALL_POWER
    weights *= np.where(best > np.maximum(made, best_but_bingos), _MISSED_BINGO, 1)
    mean_value = rules.bag.value / len(rules.bag) or 1
    face_values = np.array(rules.alphabet.values)[racks].sum(axis=1) / mean_value
    repeats = (np.diff(np.sort(racks)) == 0).sum(axis=1)
    habits = _PER_MEAN_VALUE**face_values * _PER_REPEAT**repeats
    return np.asarray(weights * habits)


def _best_objectives(
    turn: SeenTurn, racks: Ints, rules: Rules, lexicon: Lexicon
) -> tuple[Ints, Ints]:
    """Each rack's best score plus leave before the turn, and the same without any bingo."""
    playout = driver.new_playout(turn.play.board, lexicon, [(1, 1, rules.leaves)] * 2)
    playout.state.in_bag = max(1, turn.in_bag)  # with none, leaves would be valued otherwise
    best = _best_turns(playout, racks)
    is_bingo, but_bingos = best["play"]["length"] == rules.most_tiles, best["objective"].copy()
    playout.board.bonus = _NO_BINGO
    but_bingos[is_bingo] = _best_turns(playout, racks[is_bingo])["objective"]
    return best["objective"], but_bingos


def _best_turns(playout: Playout, racks: Ints) -> Any:
    best = records(ChosenTurn, len(racks))
    with ctrl_c_put_off():
        find_best_turns(playout, driver.packed_racks(racks), best)
    return best


def counts_of(racks: Ints, rules: Rules) -> Counts:
    return np.asarray((racks[:, :, None] == np.arange(len(rules.alphabet.kinds))).sum(axis=1))


def distinct_rows(racks: Ints) -> tuple[Ints, Ints]:
    """The different racks among these, each sorted, and each row's number among them."""
    distinct, numbers = np.unique(np.sort(racks), axis=0, return_inverse=True)
    return distinct, numbers.ravel()


@cache
def compile_inference() -> None:
    """Compile now, so that it does not count against a time limit."""
    start, one_tile = set_up(), np.zeros((1, 1), np.int64)
    with announced("the reading of racks"):
        _best_objectives(SeenTurn(Play(start.board), 1), one_tile, start.rules, load_words(["AA"]))
