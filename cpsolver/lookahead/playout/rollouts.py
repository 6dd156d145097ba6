"""One rollout: deal the unseen tiles, make a candidate play, and play on for a few turns."""

from typing import NamedTuple

from cpsolver.lookahead.bits import hashed
from cpsolver.lookahead.board import PackedBoard, copy_cells
from cpsolver.lookahead.compiling import Array, compiled, entry_point
from . import game
from .best_play import ChosenTurn
from .game import PackedGame, PlayerState, Playout


class RolloutStart(NamedTuple):
    """Where every rollout starts: the mover in seat 0, and all the unseen tiles in the bag."""

    state: PackedGame
    leaves: Array[PlayerState]  # the other rack starts as one of these. Each is in the bag's order
    board: PackedBoard
    plies: int
    seed: int


class RolloutResult:
    """Where one rollout stopped. Seat 0 is the player whose candidate play was simulated."""

    lead: int  # seat 0's score less seat 1's, with the worth of their leaves if play goes on
    unseen: int  # the tiles in the bag and on one rack; 0 if the game is over
    to_move: int


@entry_point
def roll_out(
    playout: Playout,
    start_state: RolloutStart,
    choices: Array[ChosenTurn],
    first: int,
    results: Array[RolloutResult],
) -> None:
    """Fill in the results from rollout `first` on. In each, every candidate gets the same draws."""
    state = playout.state
    for number in range(len(results)):
        choice = choices[number % len(choices)]
        rollout = first + number // len(choices)
        leave = start_state.leaves[rollout % len(start_state.leaves)]
        _deal(state, start_state.state, leave, hashed(start_state.seed) + rollout)
        copy_cells(start_state.board, playout.board)
        game.apply_turn(state, choice, start_state.state.seats[0].kinds)
        plies = 0
        # Once the bag is empty, playing to the end is more accurate than the fitted chances.
        while not state.is_over and (plies < start_state.plies or not state.in_bag):
            game.take_best_turn(playout)
            plies += 1
        _note(state, results[number])


@compiled
def _deal(state: PackedGame, start: PackedGame, leave: PlayerState, random_state: int) -> None:
    state.seats[0], state.seats[1] = start.seats[0], start.seats[1]
    state.to_move, state.scoreless_turns = 0, start.scoreless_turns
    state.turns_left = start.turns_left
    state.random_state, state.in_bag = random_state, 0
    other = state.seats[1]
    for place in range(start.in_bag):
        if other.held < leave.held and start.bag[place] == leave.kinds[other.held]:
            other.kinds[other.held] = start.bag[place]
            other.held += 1
        else:
            game.drop_in_bag(state, start.bag[place])
    game.refill(state, other)


@compiled
def _note(state: PackedGame, result: RolloutResult) -> None:
    own, other = state.seats[0], state.seats[1]
    result.lead = own.score - other.score + (0 if state.is_over else own.leave - other.leave)
    result.unseen = 0 if state.is_over else state.in_bag + state.rack_size
    result.to_move = state.to_move
