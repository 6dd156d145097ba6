"""Whole games between two players, at compiled speed where both allow it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TypeVar

from cpsolver import limits
from cpsolver.arguments import check_range
from cpsolver.experiments.logs import GameLog, log_of_entries, log_of_game
from cpsolver.experiments.players import Player
from cpsolver.game.game import Game, dealt_from
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import opening
from cpsolver.lookahead.playout.games import FastGames, compile_games, replayed
from cpsolver.lookahead.simulation.simulator import compile_rollouts
from cpsolver.runtime.workers import in_order

Result = TypeVar("Result")

_FAST_BATCH = 100  # games: enough to outweigh sending the words to a worker


class SelfPlay:
    """Games with the players in these seats. The seed alone decides the bag."""

    def __init__(self, players: Sequence[Player], lexicon: Lexicon) -> None:
        self._players, self._lexicon, self._start = players, lexicon, opening(players[0].rules)
        seats = [player.weighing for player in players if player.weighing]
        self._fast = FastGames(self._start.board, lexicon, seats) if len(seats) == 2 else None

    def game(self, seed: str) -> Game:
        """Every turn of it has passed the referee."""
        game = dealt_from(self._start, seed)
        if self._fast:
            return replayed(game, *self._fast.played(game), self._lexicon)
        while not game.is_over:
            game = game.after(self._players[game.to_move].turn(game, self._lexicon))
        return game

    def log(self, seed: str) -> GameLog:
        """The same game, for one that will not be shown."""
        if not self._fast:
            return log_of_game(self.game(seed))
        return log_of_entries(*self._fast.played(dealt_from(self._start, seed)), self._start.rules)


def game_numbers(games: int) -> range:
    check_range("games", games, 1, limits.GAMES)
    return range(games)


def shared_out(
    play: Callable[[range], list[Result]],
    numbers: range,
    players: Sequence[Player],
    jobs: int,
    cluster: str | None,
) -> Generator[Result, None, None]:
    """Each game's result in order, from batches that part no pair of games."""
    with in_order(play, batches(numbers, players, cluster), jobs, cluster) as results:
        for batch in results:
            yield from batch


def batches(numbers: range, players: Sequence[Player], cluster: str | None) -> Iterator[range]:
    """Tasks for workers, with whatever they need compiled here first, once for them all."""
    is_compiled = [player.weighing is not None for player in players]
    if any(is_compiled) and not cluster:
        compile_games()
    if any(player.chances for player in players) and not cluster:
        compile_rollouts()
    size = _FAST_BATCH if all(is_compiled) else 2
    return (numbers[start : start + size] for start in range(0, len(numbers), size))
