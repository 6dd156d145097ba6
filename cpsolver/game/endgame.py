"""What the search says about the end of a game."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cpsolver.game.answer import Status
from cpsolver.game.game import Ending
from cpsolver.game.notebook import Pictured
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack

EndgameStatus = Status | Literal["estimated"]
GameResult = Literal["loss", "tie", "win"]


class Draw(NamedTuple):
    """What the bag may hold, in how many ways, and how the game then ends, if that is proven."""

    drawn: Rack
    ways: int
    result: GameResult | None


@dataclass(frozen=True)
class FirstPlay:
    """A play with its `gain` or, while the bag has tiles, the share of draws that it will `win`.

    `bounds` on that figure are proven. Until they meet, `gain` is an estimate and `win` counts only
    the draws that are settled.
    """

    play: Play
    bounds: tuple[float, float]
    gain: int | None = None
    win: float | None = None
    outcomes: tuple[Draw, ...] = ()


@dataclass(frozen=True)
class Endgame(Pictured):
    """The best `plays`, and with the bag empty the `line` from the first to the end of the game.

    The `gain` is the mover's points from here less the other's, and `spread` is the final lead.
    Only `optimal` and `no_play` are proven; `bounds` on the gain always are. The status is
    `estimated` where a play that was not weighed may be better.
    """

    position: Position
    status: EndgameStatus
    seconds: float
    plays: tuple[FirstPlay, ...] = ()
    line: tuple[Play, ...] = ()
    bounds: tuple[int, int] | None = None
    ending: tuple[Ending, ...] = ()  # what the tiles left add after the line; the mover is seat 0
    is_restricted: bool = False  # to some of the first plays
    not_weighed: int = 0  # the turns that were left out, since they do not empty the bag
    conflict: tuple[str, ...] = ()
    word_list: str = ""  # which one was used

    @property
    def best(self) -> Play | None:
        return self.plays[0].play if self.plays else None

    @property
    def gain(self) -> int | None:
        return self.plays[0].gain if self.plays else None

    @property
    def spread(self) -> int | None:
        own, other = self.position.scores
        return None if self.gain is None else own - other + self.gain
