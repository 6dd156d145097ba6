"""A game for two, as compiled code plays it. The rules of a turn are those of game/game.py."""

from typing import Annotated, NamedTuple

from cpsolver import limits
from cpsolver.lookahead import ending
from cpsolver.lookahead.bits import hashed
from cpsolver.lookahead.board import PackedBoard, make_play
from cpsolver.lookahead.compiling import Array, Byte, compiled, entry_point
from cpsolver.lookahead.packed import PackedPlay
from cpsolver.lookahead.word_graph import WordGraph
from .anagrams import AnagramIndex
from .best_play import ChosenTurn, MoveGenBuffers, choose
from .leaves import Strategy, TableEntry, add_up_leaves, look_up_leaves, value_leaves_at_the_end
from .subracks import KINDS, Kinds, TileSet, load_rack, split


class PlayerState:
    """One player's rack and score in a playout."""

    kinds: Kinds  # on the rack
    held: int
    score: int
    leave: int  # the worth of the tiles that this player last kept


class PackedGame:
    """The state of a playout's game, apart from the board: racks, scores and bag."""

    tile_set: TileSet
    rack_size: int
    exchange_limit: int
    ending: ending.PackedEnding
    seats: Annotated[Array[PlayerState], 2]
    to_move: int
    scoreless_turns: int
    turns_left: int
    is_over: bool
    last_play: PackedPlay  # not yet on the board
    random_state: int  # for shuffling the bag
    in_bag: int
    bag: Annotated[Array[Byte], KINDS * limits.TILE_COUNT]  # the last is drawn first


class LoggedTurn:
    """One turn in the log of a playout."""

    choice: ChosenTurn
    kinds: Kinds  # the mover's rack, in the order of the bits of `choice.given_up`
    held: int
    in_bag: int
    next_rack: PlayerState  # the same player after the draw


class Playout(NamedTuple):
    """Everything that compiled code needs to play a game on, passed as one argument."""

    state: PackedGame
    board: PackedBoard
    buffers: MoveGenBuffers
    words: WordGraph
    anagrams: AnagramIndex
    strategies: Array[Strategy]  # by seat
    leave_tables: Array[TableEntry]  # those of both strategies, end to end


@entry_point
def play_on(playout: Playout, log: Array[LoggedTurn]) -> int:
    """Take turns until the game ends or the log is full, and count them."""
    state, buffers, turns = playout.state, playout.buffers, 0
    while turns < len(log) and not state.is_over:
        entry = log[turns]
        entry.in_bag, entry.held = state.in_bag, state.seats[state.to_move].held
        take_best_turn(playout)
        entry.choice, entry.next_rack = buffers.best, state.seats[1 - state.to_move]
        for place in range(entry.held):
            entry.kinds[place] = buffers.rack.kinds[place]
        turns += 1
    return turns


@entry_point
def find_best_turns(playout: Playout, racks: Array[PlayerState], best: Array[ChosenTurn]) -> None:
    """Note the best turn that the mover would have with each rack."""
    state = playout.state
    for number in range(len(racks)):
        state.seats[state.to_move] = racks[number]
        _find_best_turn(playout)
        best[number] = playout.buffers.best


@compiled
def take_best_turn(playout: Playout) -> None:
    """Take a turn. The previous play is laid only now, since no rollout needs its last board."""
    playout.board.changes = 0  # none is ever undone
    make_play(playout.board, playout.words, playout.state.last_play)
    _find_best_turn(playout)
    apply_turn(playout.state, playout.buffers.best, playout.buffers.rack.kinds)


@compiled
def _find_best_turn(playout: Playout) -> None:
    state, buffers = playout.state, playout.buffers
    seat, strategy = state.seats[state.to_move], playout.strategies[state.to_move]
    load_rack(buffers.rack, seat.kinds, seat.held, state.tile_set)
    if not state.in_bag:
        other_rack = _face_value(state, state.seats[1 - state.to_move])
        value_leaves_at_the_end(buffers.rack, other_rack, state.ending.out_weight)
    elif strategy.entries:
        look_up_leaves(buffers.rack, strategy, playout.leave_tables)
    else:
        add_up_leaves(buffers.rack, strategy)
    split(buffers.rack, playout.anagrams, strategy.score_weight, strategy.leave_weight)
    buffers.weight = strategy.score_weight
    most_exchanged = state.in_bag if state.in_bag >= state.exchange_limit else 0
    choose(buffers, playout.board, playout.anagrams, most_exchanged)


@compiled
def apply_turn(state: PackedGame, choice: ChosenTurn, rack: Kinds) -> None:
    """Apply all of a turn but its tiles on the board: the score, the draw and any ending."""
    seat, other = state.seats[state.to_move], state.seats[1 - state.to_move]
    had, seat.held = seat.held, 0
    for place in range(had):
        if not choice.given_up >> place & 1:
            seat.kinds[seat.held] = rack[place]
            seat.held += 1
    refill(state, seat)
    for place in range(0 if choice.play.length else had):
        if choice.given_up >> place & 1:
            drop_in_bag(state, rack[place])
    state.last_play = choice.play
    seat.score, seat.leave = seat.score + choice.play.score, choice.leave
    state.scoreless_turns = 0 if choice.play.length else state.scoreless_turns + 1
    state.to_move = 1 - state.to_move
    state.turns_left = ending.turns_left_after(state.ending, state.turns_left, state.in_bag)
    scoreless_left = ending.scoreless_left(
        state.ending, seat.score, other.score, state.scoreless_turns
    )
    state.is_over = ending.has_ended(state.ending, scoreless_left, not seat.held, state.turns_left)
    if state.is_over:
        own, others = _face_value(state, seat), _face_value(state, other)
        seat.score += ending.points_at_end(state.ending, seat.held, own, other.held, others)
        other.score += ending.points_at_end(state.ending, other.held, others, seat.held, own)


@compiled
def refill(state: PackedGame, seat: PlayerState) -> None:
    while seat.held < state.rack_size and state.in_bag:
        state.in_bag -= 1
        seat.kinds[seat.held] = state.bag[state.in_bag]
        seat.held += 1


@compiled
def drop_in_bag(state: PackedGame, kind: int) -> None:
    """Put a tile into the bag at a random place. A bag that is filled in this way is shuffled."""
    state.random_state = hashed(state.random_state)
    place = (state.random_state & 0xFFFFFFFF) * (state.in_bag + 1) >> 32
    state.bag[state.in_bag], state.bag[place] = state.bag[place], kind
    state.in_bag += 1


@compiled
def _face_value(state: PackedGame, seat: PlayerState) -> int:
    value = 0
    for place in range(seat.held):
        value += state.tile_set.values[seat.kinds[place]]
    return value
