"""The Python side of rollouts: setting them up for a position, and sharing them among threads."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import prod
from random import Random
from typing import Any

import numpy as np

from cpsolver.formats.positions import position as set_up
from cpsolver.formats.wordlist import load_words
from cpsolver.game import Ints, Lexicon, Play, Position, Rack
from cpsolver.game.game import Bag, Game
from cpsolver.lookahead.compiling import announced, records
from cpsolver.runtime.clock import Clock
from cpsolver.runtime.interrupts import ctrl_c_put_off
from cpsolver.runtime.threads import Report, run_threads
from . import driver
from .game import Playout
from .rollouts import RolloutResult, RolloutStart, roll_out

_CALL = 40  # rollouts in one compiled call, summed over the plays


@dataclass
class _RolloutThread:
    """One thread's own playout, and its flag to stop."""

    playout: Playout
    is_halted: bool = False

    def halt(self) -> None:
        self.is_halted = True


class RolloutRunner:
    """Runs rollouts from one position. Each is seeded by its number, so threads change no result.

    The other rack starts as each row of `leaves` in turn, or else as the tiles known to be on it.
    """

    def __init__(
        self,
        position: Position,
        lexicon: Lexicon,
        plies: int,
        threads: int = 1,
        seed: int | str = 0,
        leaves: Ints | None = None,
    ) -> None:
        self._start = _rollout_start(position, lexicon, plies, seed, leaves)
        board, seats = position.board, [(1, 1, position.rules.leaves)] * 2
        self._playouts = [driver.new_playout(board, lexicon, seats) for _ in range(threads)]

    def run(
        self,
        choices: Any,
        rollouts: range,
        enter: Callable[[Any], None],
        clock: Clock,
        report: Report,
    ) -> None:
        """Give `enter` a row of results for each rollout that is finished, even after a stop."""
        shape, height = (len(rollouts), len(choices)), max(1, _CALL // len(choices))
        results = np.asarray(records(RolloutResult, prod(shape))).reshape(shape)
        is_done = np.zeros(shape, bool)
        blocks = product(range(0, len(rollouts), height), range(0, len(choices), _CALL))

        def work(thread: _RolloutThread) -> None:
            while not thread.is_halted and (corner := next(blocks, None)):
                row, column = corner
                block = slice(row, row + height), slice(column, column + _CALL)
                some: Any = results[block].ravel()  # a view: it is whole rows, or part of one
                roll_out(thread.playout, self._start, choices[block[1]], rollouts[row], some)
                is_done[block] = True

        try:
            run_threads(work, list(map(_RolloutThread, self._playouts)), clock, report, race=False)
        finally:
            with ctrl_c_put_off():
                enter(results[is_done.all(axis=1)])


def _rollout_start(
    position: Position, lexicon: Lexicon, plies: int, seed: int | str, leaves: Ints | None
) -> RolloutStart:
    racks, bag = (position.rack, Rack.of(position.rules.alphabet)), Bag(tuple(position.unseen))
    game = Game(position.board, bag, racks, (0, 0), position.scores, 0, position.scoreless_turns)
    driver.seat_players(state := driver.new_game_state(position.rules), game)
    kept = np.array([list(position.opponent or ())], np.int64) if leaves is None else leaves
    board, bits = driver.open_board(position.board, lexicon), Random(str(seed)).getrandbits(62)
    return RolloutStart(state, driver.packed_racks(kept), board, int(plies), bits)


@cache
def compile_rollouts() -> None:
    """Compile now: before the clock starts, and on the thread that Ctrl-C can reach."""
    tiny, lexicon = set_up(rack="A"), load_words(["AA"])
    with announced("the simulation"):
        playout = driver.new_playout(tiny.board, lexicon, [(1, 0, None)] * 2)
        start_state = _rollout_start(tiny, lexicon, 0, 0, None)
        choices = driver.choices_of([Play(tiny.board)], tiny)
        roll_out(playout, start_state, choices, 0, records(RolloutResult, 0))
