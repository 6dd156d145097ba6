"""One request's view of a game: which game, at which turn, and under which house rules."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from cpsolver.errors import InputError
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.square import Square
from cpsolver.referee.judge import word_fault
from cpsolver.referee.oddities import beyond_the_set
from cpsolver.scoresheet.kept import KeptGame
from cpsolver.scoresheet.sheet import Scoresheet
from cpsolver.web.house import House


@dataclass(frozen=True)
class Sitting:
    house: House
    game: KeptGame
    at: int | None = None  # the turns that are shown, if not all

    @cached_property
    def sheet(self) -> Scoresheet:
        return self.game.current.up_to(self.at)

    @property
    def lexicon(self) -> Lexicon:
        return self.house.lexicon(self.game)

    def doubt(self, play: Play) -> str:
        """What suggests a slip in a play that the rules let stand, or nothing."""
        doubts = []
        if extra := beyond_the_set(play):
            doubts.append(f"The set has no more of {extra}: was a blank typed as a real tile?")
        with suppress(InputError):  # a game can be kept with no word list
            if fault := word_fault(play, self.lexicon):
                doubts.append(f"{fault[0].upper()}{fault[1:]}.")
        return " ".join(doubts)

    def square(self, name: str) -> Square:
        if not self.sheet.rules.has(square := Square.named(name)):
            raise InputError(f"{square} is off the board")
        return square

    def seat(self, number: int) -> int:
        if number not in range(len(self.sheet.names)):
            raise InputError(f"there is no seat {number}")
        return number
