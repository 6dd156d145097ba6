"""The Python side of playouts: setting one up, running it, and refereeing its turns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from math import gcd
from typing import Any

import numpy as np

from cpsolver import limits
from cpsolver.errors import InternalError
from cpsolver.formats.positions import position
from cpsolver.formats.wordlist import load_words
from cpsolver.game import Board, Game, Ints, Lexicon, Play, Position, Rack, Rules
from cpsolver.lookahead.board import PackedBoard, copy_cells
from cpsolver.lookahead.compiling import Array, announced, record, records
from cpsolver.lookahead.ending import pack_ending, pack_turns
from cpsolver.lookahead.packing import pack, packed_board, refereed
from cpsolver.lookahead.preconditions import most_gained, oversize
from cpsolver.lookahead.word_graph import word_graph
from cpsolver.questions.algebra import TermCall
from cpsolver.questions.question import Question
from cpsolver.runtime.interrupts import ctrl_c_put_off
from .anagrams import anagrams_of
from .best_play import ChosenTurn, MoveGenBuffers
from .game import LoggedTurn, PackedGame, PlayerState, Playout, play_on
from .leaves import PlayoutWeights, largest_leave, strategies_of

_TURNS = 32  # in one compiled call. Ctrl-C is noticed only between calls


class CompiledGames:
    """Plays whole games in compiled code, all from the same board."""

    def __init__(self, board: Board, lexicon: Lexicon, seats: Sequence[PlayoutWeights]) -> None:
        self._playout = new_playout(board, lexicon, seats)
        self._first_board = open_board(board, lexicon)

    def played(self, game: Game) -> tuple[Any, tuple[int, ...]]:
        """Play a game to its end. Return the log of its turns, and the totals."""
        state, parts = self._playout.state, []
        seat_players(state, game)
        with ctrl_c_put_off():  # numba would turn it into another error, while it reads a record
            copy_cells(self._first_board, self._playout.board)
        while not state.is_over:
            parts.append(_next_turns(self._playout, _TURNS))
        entries = parts[0] if len(parts) == 1 else np.concatenate(parts)
        return entries, tuple(np.asarray(state.seats)["score"].tolist())


def best_turn(game: Game, lexicon: Lexicon, playout_weights: PlayoutWeights) -> Play:
    with ctrl_c_put_off():
        playout = new_playout(game.board, lexicon, [playout_weights] * 2)
    seat_players(playout.state, game)
    return _play_in(_next_turns(playout, 1).view(np.recarray)[0], game.board, lexicon)


def replayed(game: Game, entries: Any, totals: tuple[int, ...], lexicon: Lexicon) -> Game:
    """Replay a playout's log through the referee and the rules, which must agree with it."""
    for entry in entries.view(np.recarray):
        play, seat = _play_in(entry, game.board, lexicon), entry.next_rack
        kept = game.racks[game.to_move] - play.given_up
        drawn = Rack.of(kept.alphabet, seat.kinds[: seat.held].tolist()) - kept
        # The two bags shuffle exchanged tiles differently, so make this one give the same draw.
        game = replace(game, bag=game.bag.with_next(drawn)).after(play)
    if not game.is_over or game.scores != totals:
        raise InternalError(f"the referee makes a game {game.scores}, and the playout {totals}")
    return game


def _next_turns(playout: Playout, most: int) -> Any:
    log: Any = records(LoggedTurn, most)
    with ctrl_c_put_off():
        return log[: play_on(playout, log)]


def _play_in(entry: LoggedTurn, board: Board, lexicon: Lexicon) -> Play:
    rack, choice = _rack_in(entry, board), entry.choice
    play = refereed(choice.play, board, rack, lexicon)
    if play.placed or not choice.given_up:
        return play
    exchanged = _rack_in(entry, board, int(choice.given_up))
    return replace(play, exchanged=exchanged, leave=rack - exchanged)


def _rack_in(entry: LoggedTurn, board: Board, places: int = -1) -> Rack:
    kinds = (int(entry.kinds[place]) for place in range(entry.held) if places >> place & 1)
    return Rack.of(board.rules.alphabet, kinds)


@cache
def compile_games() -> None:
    """Compile now, before any worker starts, so that each finds the code on disk."""
    with announced("self-play"):
        playout = new_playout(position().board, load_words(["AA"]), [(1, 0, None)] * 2)
        copy_cells(playout.board, playout.board)
        play_on(playout, records(LoggedTurn, 0))


def too_large(rules: Rules) -> str:
    """Why games under these rules cannot be played out, or "" if they can."""
    if most_gained(rules, len(rules.bag), rules.bag.value) > limits.EXACT:
        return f"the scores in these rules could pass the limit of {limits.EXACT:,}"
    return oversize(rules, limits.PLAYOUT_RACK)


def playout_weights_of(question: Question, rules: Rules) -> PlayoutWeights | None:
    """The question as a playout's weights, or None if it asks for more than score and leave."""
    weights = {str(call): weight for call, weight in question.sums[0].weights}
    score, leave = weights.pop("score", 0), weights.pop("leave", 0)
    if weights or len(question.sums) > 1 or question.require or too_large(rules):
        return None
    if any(TermCall(term.name) in question.weighed_calls for term in question.own_terms):
        return None  # compiled code knows only the built-in ones
    if rules.leaves is None and TermCall("leave") in question.calls:
        return None  # the term itself says what to do about it
    values, common = rules.leaves if leave else None, gcd(score, leave) or 1
    largest = most_gained(rules, rules.rack_size, rules.bag.value) + largest_leave(values)
    if (abs(score) + abs(leave)) // common * largest > limits.EXACT:
        return None
    return score // common, leave // common, values


def new_playout(board: Board, lexicon: Lexicon, seats: Sequence[PlayoutWeights]) -> Playout:
    """A playout on this board, with no tiles dealt yet."""
    words = word_graph(lexicon), anagrams_of(lexicon)
    own = new_game_state(board.rules), open_board(board, lexicon), record(MoveGenBuffers)
    return Playout(*own, *words, *strategies_of(*seats))


def index_words(lexicon: Lexicon) -> None:
    """Build the word indexes now, so that they do not count against a time limit."""
    word_graph(lexicon)
    anagrams_of(lexicon)


def open_board(board: Board, lexicon: Lexicon) -> PackedBoard:
    """A board on which any letter may be placed."""
    alphabet = board.rules.alphabet
    return packed_board(board, word_graph(lexicon), Rack.of(alphabet, [alphabet.blank]))


def seat_players(state: PackedGame, game: Game) -> None:
    """Set out a game's racks, bag and scores."""
    arrays: Any = state
    for seat, rack, score in zip(arrays.seats, game.racks, game.scores, strict=True):
        seat["kinds"][: len(rack)], seat["held"] = list(rack), len(rack)
        seat["score"], seat["leave"] = score, 0
    arrays.bag[: len(game.bag)], state.in_bag = game.bag.tiles, len(game.bag)
    state.last_play.length = 0
    state.random_state = hash(game.bag.tiles)  # of whole numbers, so the same in every process
    state.to_move, state.scoreless_turns, state.is_over = game.to_move, game.scoreless_turns, False
    state.turns_left = pack_turns(game.turns_left)


def packed_racks(kinds: Ints) -> Array[PlayerState]:
    """Pack some racks of one size, from a row of tiles for each."""
    racks: Any = records(PlayerState, len(kinds))
    racks["held"], racks["kinds"][:, : kinds.shape[1]] = kinds.shape[1], kinds
    return racks  # type: ignore[no-any-return]


def choices_of(plays: Sequence[Play], position: Position) -> Array[ChosenTurn]:
    """Pack some plays from a position's rack, for the start of rollouts."""
    choices: Any = records(ChosenTurn, len(plays))
    for choice, play in zip(choices.view(np.recarray), plays, strict=True):
        pack(choice.play, play)
        choice.given_up = places_on(position.rack, play.given_up)
    if values := position.rules.leaves:
        leaves = np.array([(position.rack - play.given_up).counts for play in plays])
        choices["leave"] = np.rint(values.worth(leaves))
    return choices  # type: ignore[no-any-return]


def places_on(rack: Rack, tiles: Iterable[int]) -> int:
    """Some of a rack's tiles, as a bit mask over all of them in order."""
    places = 0
    for kind in tiles:
        place = sum(rack.counts[:kind])
        while places >> place & 1:
            place += 1
        places |= 1 << place
    return places


def new_game_state(rules: Rules) -> PackedGame:
    state, alphabet = record(PackedGame), rules.alphabet
    tile_set: Any = state.tile_set
    tile_set.blank = alphabet.blank
    tile_set.values[: len(alphabet.kinds)] = alphabet.values
    tile_set.is_vowel[: len(alphabet.kinds)] = [kind in alphabet.vowels for kind in alphabet.kinds]
    state.rack_size, state.exchange_limit = rules.rack_size, rules.exchange_limit
    pack_ending(state.ending, rules)
    return state
