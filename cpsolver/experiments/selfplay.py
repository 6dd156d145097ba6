"""Self-play: the players, their games, and the logs that are kept of them."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cpsolver import limits
from cpsolver.analysis import Analysis
from cpsolver.arguments import check_range
from cpsolver.game import Ints, Lexicon, Play, Rules, WinChances
from cpsolver.game.game import Game, deal_game
from cpsolver.game.leave_values import Counts
from cpsolver.game.position import opening
from cpsolver.lookahead.inference.likelihood import compile_inference
from cpsolver.lookahead.inference.reader import USUAL_SAMPLE
from cpsolver.lookahead.playout import driver
from cpsolver.lookahead.playout.leaves import PlayoutWeights
from cpsolver.lookahead.playout.rollout_runner import compile_rollouts
from cpsolver.lookahead.simulation.simulator import RolloutSettings, Simulator
from cpsolver.questions.question import Question, usual_objective
from cpsolver.referee.warnings import borrowed_leaves
from cpsolver.runtime.clock import Clock
from cpsolver.runtime.workers import in_order

CANDIDATES = 10  # the plays that a simulating player considers
Result = TypeVar("Result")

_LEAVES_A_ROLLOUT = 8  # a short simulation needs only a rough inference
_FAST_BATCH = 100  # games: enough to outweigh sending the words to a worker


@dataclass(frozen=True)
class Player:
    """A player in self-play. It takes the best play or, with `chances`, simulates the best few."""

    question: Question
    rules: Rules  # with its own leave values
    chances: WinChances | None = None
    rollouts: int = 0  # for each candidate, if it simulates
    infers: bool = False  # it simulates against what the other player probably kept
    misses: float = 0  # its chance of overlooking each play

    @cached_property
    def playout_weights(self) -> PlayoutWeights | None:
        """The objective as a playout's weights, or None if it needs CP-SAT."""
        if self.chances or self.misses:
            return None
        return driver.playout_weights_of(self.question, self.rules)

    def turn(self, game: Game, lexicon: Lexicon) -> Play:
        if self.playout_weights:
            return driver.best_turn(game, lexicon, self.playout_weights)
        from cpsolver.lookahead.simulation.call import candidates_for  # it loads OR-Tools

        analysis = Analysis(position := game.position.under(self.rules), lexicon, self.question)
        seed = f"{position.scores} {position.rack}"
        plays = candidates_for(analysis, CANDIDATES if self.chances or self.misses else 1).plays
        noticing = Random(f"misses {seed}")
        plays = tuple(play for play in plays if noticing.random() >= self.misses) or plays[-1:]
        if not self.chances or len(plays) < 2:
            return plays[0] if plays else Play(game.board, leave=position.rack)
        # With the bag empty there is no luck left, so one rollout says all that they can.
        rollouts = self.rollouts if game.bag else 1
        tried = min(USUAL_SAMPLE, _LEAVES_A_ROLLOUT * rollouts)
        effort = RolloutSettings(rollouts, seed=seed, leaves_tried=tried)
        analysis = analysis if self.infers else analysis.without_last_turn()
        simulator = Simulator(analysis, plays, self.chances, effort)
        simulator.run(Clock())
        return simulator.statistics.candidates()[0].play

    def __str__(self) -> str:
        method = ", simulated" * bool(self.chances) + " with inference" * self.infers
        return f"{self.question.objectives[0]}{method}"


def leave_warnings(players: Iterable[Player]) -> list[str]:
    found = (borrowed_leaves(player.rules) for player in players if player.question.uses_leave)
    return list(dict.fromkeys(chain(*found)))


def usual_player(rules: Rules) -> Player:
    return Player(Question([usual_objective(rules)]), rules)


class GameLog(NamedTuple):
    """A finished game as arrays, with a row for each turn. Seat 0 moved first."""

    totals: tuple[int, ...]  # by seat, at the end
    scores: Ints
    placed: Ints  # how many tiles were placed
    in_bag: Ints  # the tiles in the bag before the turn
    racks: Counts
    leaves: Counts
    worths: Ints  # the worth of the leave, if the player's objective has that term


def log_of_game(game: Game) -> GameLog:
    rows = []
    for _, seen, play in game.turns:
        kept, worth = (seen.rack - play.given_up).counts, play.terms.get("leave", 0)
        rows.append((play.score, len(play.placed), seen.bag_size, seen.rack.counts, kept, worth))
    return GameLog(game.scores, *map(np.array, zip(*rows, strict=True)))


def log_of_entries(entries: Any, totals: tuple[int, ...], rules: Rules) -> GameLog:
    """The log of a game that compiled code has played."""
    choices, places = entries["choice"], np.arange(rules.rack_size)
    tiles = np.eye(len(rules.alphabet.kinds), dtype=np.int64)[entries["kinds"][:, : len(places)]]
    is_held = places < entries["held"][:, None]
    is_kept = is_held & (choices["given_up"][:, None] >> places & 1 == 0)
    racks, leaves = ((chosen[:, None] @ tiles)[:, 0] for chosen in (is_held, is_kept))
    scores, placed = choices["play"]["score"], choices["play"]["length"].astype(np.int64)
    return GameLog(totals, scores, placed, entries["in_bag"], racks, leaves, choices["leave"])


class SelfPlay:
    """Plays games between two players, in compiled code if both allow it."""

    def __init__(self, players: Sequence[Player], lexicon: Lexicon) -> None:
        self._players, self._lexicon, self._start = players, lexicon, opening(players[0].rules)
        seats = [player.playout_weights for player in players if player.playout_weights]
        self._fast = (
            driver.CompiledGames(self._start.board, lexicon, seats) if len(seats) == 2 else None
        )

    def game(self, seed: str) -> Game:
        """Play a game, and pass every turn of it through the referee."""
        game = deal_game(self._start, seed)
        if self._fast:
            return driver.replayed(game, *self._fast.played(game), self._lexicon)
        while not game.is_over:
            game = game.after(self._players[game.to_move].turn(game, self._lexicon))
        return game

    def log(self, seed: str) -> GameLog:
        """Play the same game without the referee, for one that will not be shown."""
        if not self._fast:
            return log_of_game(self.game(seed))
        return log_of_entries(*self._fast.played(deal_game(self._start, seed)), self._start.rules)


def game_numbers(games: int) -> range:
    check_range("games", games, 1, limits.GAMES)
    return range(games)


def play_in_workers(
    play: Callable[[range], list[Result]],
    numbers: range,
    players: Sequence[Player],
    jobs: int,
    cluster: str | None,
) -> Generator[Result, None, None]:
    """Share games among workers, and yield each one's result in order."""
    with in_order(play, batches(numbers, players, cluster), jobs, cluster) as results:
        for batch in results:
            yield from batch


def batches(numbers: range, players: Sequence[Player], cluster: str | None) -> Iterator[range]:
    """Split games into tasks that keep pairs together. Compile here first, once for all workers."""
    is_compiled = [player.playout_weights is not None for player in players]
    if any(is_compiled) and not cluster:
        driver.compile_games()
    if any(player.chances for player in players) and not cluster:
        compile_rollouts()
    if any(player.infers for player in players) and not cluster:
        compile_inference()
    size = _FAST_BATCH if all(is_compiled) else 2
    return (numbers[start : start + size] for start in range(0, len(numbers), size))
