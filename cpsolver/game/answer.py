"""What the solver says about a position."""

from dataclasses import dataclass
from typing import Literal

from cpsolver.game.explanation import Explanation
from cpsolver.game.play import Play
from cpsolver.game.position import Position

Status = Literal["optimal", "no_play", "time_limit"]


@dataclass(frozen=True)
class Answer:
    """The plays found, best first. Only `optimal` and `no_play` are proven."""

    position: Position
    status: Status
    plays: tuple[Play, ...]
    seconds: float
    bound: int | float | None = None  # if unfinished, the first objective's best possible value
    conflict: tuple[str, ...] = ()  # a minimal set of conditions that rules out every play
    replied: int = 0  # how many of the plays, from the first, have had their reply looked for
    warnings: tuple[str, ...] = ()
    word_list: str = ""  # which one was used
    objectives: tuple[tuple[str, bool], ...] = ()  # each expression, and whether it was maximized
    is_front: bool = False  # the plays are one for each point of the Pareto front
    wants_replies: bool = False  # even if it was stopped before any
    search: Explanation | None = None  # if it was asked for

    @property
    def best(self) -> Play | None:
        return self.plays[0] if self.plays else None

    def _repr_svg_(self) -> str:
        return (self.best or self.position)._repr_svg_()
