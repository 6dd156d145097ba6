"""What playing the candidates out says about them."""

from dataclasses import dataclass
from typing import Literal

from cpsolver.game.notebook import Pictured
from cpsolver.game.play import Play
from cpsolver.game.position import Position


@dataclass(frozen=True)
class Candidate:
    """A play with its estimated chance to `win`, and a 95% `interval` for the luck of the rollouts.

    `equity` is the mean change in the lead, with the tiles that are kept at the end counted.
    """

    play: Play
    win: float
    interval: tuple[float, float]
    equity: float
    rollouts: int
    is_behind: bool  # the first play is better, by more than luck explains


@dataclass(frozen=True)
class Simulation(Pictured):
    """The `plays`, likeliest to win first. Only `no_play` is proven.

    The status is `time_limit` only if it stopped before any play was played out.
    """

    position: Position
    status: Literal["estimated", "no_play", "time_limit"]
    seconds: float
    plies: int
    plays: tuple[Candidate, ...] = ()
    conflict: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    word_list: str = ""  # which one was used

    @property
    def best(self) -> Play | None:
        return self.plays[0].play if self.plays else None
