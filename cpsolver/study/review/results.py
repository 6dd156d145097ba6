"""What a review says of a turn, of a game and of a player."""

from dataclasses import dataclass, field
from typing import Literal

from cpsolver.formats.json import NOT_IN_JSON
from cpsolver.game.board import Board
from cpsolver.game.play import Play

Measure = Literal["objective", "win"]

_COSTLIEST = 3


@dataclass(frozen=True)
class TurnReview:
    """`missed` is how far the turn fell short of the `best`, if it could be judged.

    That is on the first objective or, by win, in points of equity; but it is spread where the
    endgame was searched. Chances run from 0 to 1.
    """

    turn: int
    line: int
    seat: int
    player: str
    rack: str
    move: str
    score: int
    totals: tuple[int, ...]  # by seat, before the turn
    board: Board = field(metadata=NOT_IN_JSON, repr=False)
    played: Play | None = None
    best: Play | None = None
    missed: int | float | None = None
    remark: str = ""
    note: str = ""  # from the file
    phase: str = ""
    phonies: tuple[str, ...] = ()
    win: float | None = None  # the player's chance once the turn is made
    win_lost: float | None = None  # how much higher the best play's is
    spread_lost: int | None = None  # with the bag empty
    is_proven: bool | None = None  # after looking ahead: these figures are no estimates


@dataclass(frozen=True)
class PhaseHabits:
    """Totals over the judged turns of one phase."""

    phase: str
    turns: int
    missed: int | float
    win_lost: float | None


@dataclass(frozen=True)
class Habits:
    """One player, over some games.

    A bingo is missed where it was the best play. Each play with any phonies gives its first.
    """

    player: str
    games: int
    finished: int
    won: float  # a tie is half
    bingos: int
    missed_bingos: tuple[str, ...]
    phonies: tuple[str, ...]
    phases: tuple[PhaseHabits, ...]


@dataclass(frozen=True)
class Review:
    """A reviewed game. `players`, `totals` and `missed` are by seat.

    One that `review_each` could not review has no turns, and an `error`.
    """

    file: str
    objectives: tuple[str, ...]
    players: tuple[str, ...]
    totals: tuple[int, ...]
    missed: tuple[int | float, ...]
    turns: tuple[TurnReview, ...]
    unreadable_lines: tuple[int, ...] = ()
    word_list: str = ""  # which one was used
    by: Measure = "objective"
    seats: tuple[int, ...] = ()  # of the players who were reviewed
    is_over: bool = False  # the record goes to the end of the game
    is_stopped: bool = False  # by Ctrl-C, before the last turn
    habits: tuple[Habits, ...] = ()  # in this game
    error: str | None = None
    note: str = ""  # from the file, before the first turn

    @property
    def costliest(self) -> tuple[TurnReview, ...]:
        """The few turns that lost the most, the worst first."""
        costly = [turn for turn in self.turns if turn.win_lost or turn.missed]
        costly.sort(key=lambda turn: (round(turn.win_lost or 0, 3), turn.missed), reverse=True)
        return tuple(costly[:_COSTLIEST])

    @property
    def chances(self) -> tuple[float, ...]:
        """The chance of seat 0 after each turn, if there is a model for the game."""
        known = [(turn.seat, turn.win) for turn in self.turns if turn.win is not None]
        return tuple(1 - win if seat else win for seat, win in known)
