"""Whole games at compiled speed, and single turns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from cpsolver.errors import InternalError
from cpsolver.formats.positions import position
from cpsolver.formats.wordlist import load_words
from cpsolver.game.board import Board
from cpsolver.game.game import Game
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.rack import Rack
from cpsolver.lookahead.board import copy_cells
from cpsolver.lookahead.compiling import announced, records
from cpsolver.lookahead.packing import refereed
from cpsolver.lookahead.playout.setting_up import new_playout, open_board, seat_players
from cpsolver.lookahead.playout.strategy import Weighing
from cpsolver.lookahead.playout.table import Entry, Playout, play_on
from cpsolver.runtime.signals import ctrl_c_put_off

_TURNS = 32  # to a compiled call, which Ctrl-C cannot reach


class FastGames:
    """Plays games that begin on one board."""

    def __init__(self, board: Board, lexicon: Lexicon, seats: Sequence[Weighing]) -> None:
        self._playout = new_playout(board, lexicon, seats)
        self._first_board = open_board(board, lexicon)

    def played(self, game: Game) -> tuple[Any, tuple[int, ...]]:
        """An `Entry` for each turn to the end, and the totals."""
        table, parts = self._playout.table, []
        seat_players(table, game)
        with ctrl_c_put_off():  # numba would turn it into another error, while it reads a record
            copy_cells(self._first_board, self._playout.board)
        while not table.is_over:
            parts.append(_next_turns(self._playout, _TURNS))
        entries = parts[0] if len(parts) == 1 else np.concatenate(parts)
        return entries, tuple(np.asarray(table.seats)["score"].tolist())


def best_turn(game: Game, lexicon: Lexicon, weighing: Weighing) -> Play:
    with ctrl_c_put_off():
        playout = new_playout(game.board, lexicon, [weighing] * 2)
    seat_players(playout.table, game)
    return _play_in(_next_turns(playout, 1).view(np.recarray)[0], game.board, lexicon)


def replayed(game: Game, entries: Any, totals: tuple[int, ...], lexicon: Lexicon) -> Game:
    """The game that a log tells of, by the referee and the rules, which must agree with it."""
    for entry in entries.view(np.recarray):
        play, seat = _play_in(entry, game.board, lexicon), entry.next_rack
        kept = game.racks[game.to_move] - play.given_up
        drawn = Rack.of(kept.alphabet, seat.kinds[: seat.held].tolist()) - kept
        # Exchanged tiles fall elsewhere in the playout's bag, so this one is told what is drawn.
        game = replace(game, bag=game.bag.with_next(drawn)).after(play)
    if not game.is_over or game.scores != totals:
        raise InternalError(f"the referee makes a game {game.scores}, and the playout {totals}")
    return game


def _next_turns(playout: Playout, most: int) -> Any:
    log: Any = records(Entry, most)
    with ctrl_c_put_off():
        return log[: play_on(playout, log)]


def _play_in(entry: Entry, board: Board, lexicon: Lexicon) -> Play:
    rack, choice = _rack_in(entry, board), entry.choice
    play = refereed(choice.play, board, rack, lexicon)
    if play.placed or not choice.given_up:
        return play
    exchanged = _rack_in(entry, board, int(choice.given_up))
    return replace(play, exchanged=exchanged, leave=rack - exchanged)


def _rack_in(entry: Entry, board: Board, places: int = -1) -> Rack:
    kinds = (int(entry.kinds[place]) for place in range(entry.held) if places >> place & 1)
    return Rack.of(board.rules.alphabet, kinds)


@cache
def compile_games() -> None:
    """Once, before any worker starts, so that each finds it on disk."""
    with announced("self-play"):
        playout = new_playout(position().board, load_words(["AA"]), [(1, 0, None)] * 2)
        copy_cells(playout.board, playout.board)
        play_on(playout, records(Entry, 0))
