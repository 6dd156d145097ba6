"""One request from the page: its game, the method that it calls, and the wording of its errors."""

import inspect
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from cpsolver.arguments import check_type
from cpsolver.errors import Error, InputError, place, quoted, with_flags
from cpsolver.game import Lexicon, Play, Square
from cpsolver.game.rack import shortfall
from cpsolver.game_record.record import GameRecord
from cpsolver.referee.judge import word_fault
from cpsolver.referee.warnings import beyond_the_set
from cpsolver.scorekeeping.editing import turn_fault
from cpsolver.scorekeeping.kept_game import KeptGame
from cpsolver.scorekeeping.practice import Opponent
from .settings import ServerSettings

# What to do on the page, by the argument that an error carries.
_ADVICE: dict[str | None, str] = {
    "any_rack": "type one, or allow any with “Any rack”",
    "empty_bag": "for a composed puzzle, type both racks, and tick “No bag” under Settings",
    "encoding": "save it as UTF-8",
    "pareto": "give two for “Trade-offs”",
    "rack": "type the whole rack",
    "require": "put it under “Only if”, or in brackets to count it as 1 or 0",
    "rules": "choose the game's rules under Settings",
    "turns_left": "choose “Turns left” under Settings",
    "words": "add or choose one under Settings",
}
Json = dict[str, Any]


@dataclass(frozen=True)
class RequestContext:
    """What one request is about: a game, the turn that is shown, and the server's settings."""

    settings: ServerSettings
    game: KeptGame
    at: int | None = None  # how many turns the page shows; None is all

    @cached_property
    def record(self) -> GameRecord:
        return self.game.current.up_to(self.at and max(0, self.at))

    @property
    def viewer(self) -> int:
        """The seat whose rack is shown: the mover's, or against cpsolver always the user's."""
        practice = self.game.practice
        return 1 - practice.seat if isinstance(practice, Opponent) else self.record.game.to_move

    @property
    def lexicon(self) -> Lexicon:
        return self.settings.lexicon(self.game)

    def fault(self, play: Play) -> str:
        """Why the mover cannot make a play, or "" if they can."""
        if not self.game.practice:
            return turn_fault(self.record, play)
        if self.viewer != self.record.game.to_move:
            return "it is not your turn"
        return shortfall(self.record.position.rack, play.spent) or word_fault(play, self.lexicon)

    def doubt(self, play: Play) -> str:
        """A warning if a legal play looks mistyped, or "" if it does not."""
        doubts = []
        if extra := beyond_the_set(play):
            doubts.append(f"The set has no more of {extra}: was a blank typed as a real tile?")
        with suppress(InputError):  # a game can be kept with no word list
            if fault := word_fault(play, self.lexicon):
                doubts.append(f"{fault[0].upper()}{fault[1:]}.")
        return " ".join(doubts)

    def square_named(self, name: str) -> Square:
        if not self.record.rules.has(square := Square.named(name)):
            raise InputError(f"{square} is off the board")
        return square

    def seat_numbered(self, number: int) -> int:
        if number not in range(len(self.record.names)):
            raise InputError(f"there is no seat {number}")
        return number

    def call(self, name: str, arguments: Json) -> Any:
        """Call the method that a request names. Only a subclass's own public ones can be named."""
        if name.startswith("_") or not inspect.isfunction(vars(type(self)).get(name)):
            raise InputError(f"the page has no {quoted(name)}")
        return called(getattr(self, name), arguments)


def called(function: Callable[..., Any], arguments: Json, *given: object) -> Any:
    """Call a function with a request's keys as its keywords, after checking their types."""
    try:
        inspect.signature(function).bind(*given, **arguments)
    except TypeError as error:
        raise InputError(f"{function.__name__}: {error}") from None
    hints = get_type_hints(function)
    for key, value in arguments.items():
        check_type(f"{function.__name__}: {key}", value, hints[key])
    return function(*given, **arguments)


def page_text(message: str | BaseException) -> str:
    """A warning or an error as the page shows it, with the page's advice in place of a call's."""
    if isinstance(message, Error) and message.argument in _ADVICE:
        return f"{place(message.source, message.line)}{message.cause}: {_ADVICE[message.argument]}"
    if isinstance(message, str | Error):
        return with_flags(str(message))  # any other argument is an option of `cpsolver serve`
    if isinstance(message, MemoryError):
        return "out of memory"
    traceback.print_exception(message)
    return "cpsolver failed, and its terminal says how"
