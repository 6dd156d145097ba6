"""A game against cpsolver: dealing from the bag, and taking turns."""

from dataclasses import replace
from random import Random

from cpsolver.errors import IllegalPlay, InputError
from cpsolver.formats.moves import legal_turn
from cpsolver.game import Lexicon, Play, Rack, Rules, WinChances
from cpsolver.game.game import deal_game
from cpsolver.game_record.record import GameRecord
from cpsolver.scorekeeping.editing import new_record, with_turn, without_last_turn
from cpsolver.scorekeeping.kept_game import KeptGame
from cpsolver.scorekeeping.practice import Opponent
from cpsolver.scorekeeping.totals import with_any_ending
from .strengths import chosen_turn, strength_called

USER = "You"


def new_match(rules: Rules, opponent: Opponent) -> KeptGame:
    strength_called(opponent.strength)
    names = [USER, f"cpsolver ({opponent.strength})"]
    record = new_record(rules, names if opponent.seat else names[::-1])
    return KeptGame(
        record.with_racks(deal_game(record.start, opponent.seed).racks), practice=opponent
    )


class Match:
    """A kept game against an opponent. Each method returns the game as it then is."""

    def __init__(self, game: KeptGame, opponent: Opponent) -> None:
        self._game, self._record, self._opponent = game, game.record, opponent

    @property
    def is_opponents_turn(self) -> bool:
        return self._record.game.to_move == self._opponent.seat

    def after_users_turn(self, move: str, is_typed: bool, lexicon: Lexicon) -> KeptGame:
        """As in most apps, a word that is not in the list is refused, and costs nothing."""
        if self.is_opponents_turn:
            raise IllegalPlay("it is not your turn")
        return self._after(legal_turn(self._record.position, lexicon, move, typed=is_typed))

    def after_opponents_turn(self, lexicon: Lexicon, wins: WinChances | None) -> KeptGame:
        if not self.is_opponents_turn:
            raise IllegalPlay("it is your turn")
        position = replace(self._record.position, opponent=None)  # it does not see the user's rack
        strength = strength_called(self._opponent.strength)
        return self._after(chosen_turn(strength, position, lexicon, wins))

    def taken_back(self) -> KeptGame:
        """Before the user's last turn."""
        record = self._record
        if all(turn.seat == self._opponent.seat for turn in record.turns):
            raise InputError("you have no turn to take back")
        if not self.is_opponents_turn:
            record = without_last_turn(record)
        return replace(self._game, record=without_last_turn(record))

    def _after(self, play: Play) -> KeptGame:
        """Once it is over, it is a game like any other, with both racks shown."""
        record = with_any_ending(self._refilled(with_turn(self._record, play), play))
        return replace(
            self._game, record=record, practice=None if record.is_over else self._opponent
        )

    def _refilled(self, record: GameRecord, play: Play) -> GameRecord:
        """The bag is what is on neither the board nor a rack. Exchanged tiles go in afterwards."""
        game, alphabet = record.game, record.rules.alphabet
        bag = list(record.rules.bag - sum(game.racks, play.board.spent + play.given_up))
        Random(f"{self._opponent.seed} {len(record.turns)}").shuffle(bag)
        drawn = (Rack.of(alphabet, bag[:missing]) for missing in game.unknown)  # only by the mover
        return record.with_racks(map(Rack.__add__, game.racks, drawn))
