"""What `read`, `solve`, `endgame`, `simulate` and `infer` return."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .board import ShownAsPicture
from .ending import Ending
from .play import Play
from .position import Doubt, Position
from .rack import Rack

Status = Literal["optimal", "no_play", "time_limit", "in_doubt"]
Number = int | float | None  # a value of the first objective, or None if there is none
EndgameStatus = Status | Literal["estimated"]
GameResult = Literal["loss", "tie", "win"]


@dataclass(frozen=True)
class Screenshot:
    """The result of `read`: the position that a picture shows."""

    position: Position
    box: tuple[float, float, float, float]  # the board's left, top, right and bottom, from 0 to 1
    warnings: tuple[str, ...] = ()

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.position.doubts

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


class _AboutAPosition:
    """A result that is no proof if its position may have been misread. It is then `in_doubt`."""

    position: Position
    status: str
    plays: tuple[object, ...]

    def __post_init__(self) -> None:
        if self.position.doubts and self.status in ("optimal", "no_play"):
            object.__setattr__(self, "status", "in_doubt")

    @property
    def is_finished(self) -> bool:
        """Whether the search proved its answer, for the position as it was read."""
        return self.status in ("optimal", "no_play", "in_doubt")

    @property
    def has_no_play(self) -> bool:
        return self.is_finished and not self.plays


@dataclass(frozen=True)
class Answer(_AboutAPosition):
    """The result of `solve`: the plays found, best first. `optimal` and `no_play` are proven."""

    position: Position
    status: Status
    plays: tuple[Play, ...]
    seconds: float
    bound: int | float | None = None  # if unfinished, the first objective's best possible value
    conflict: tuple[str, ...] = ()  # a minimal set of conditions that rules out every play
    replied: int = 0  # how many of the plays, from the first, have had their reply looked for
    warnings: tuple[str, ...] = ()
    word_list: str = ""  # the name of the list that was used
    objectives: tuple[tuple[str, bool], ...] = ()  # each expression, and whether it was maximized
    is_front: bool = False  # the plays are one for each point of the Pareto front
    wants_replies: bool = False  # replies were asked for, even if none was found in time
    search: Explanation | None = None  # if it was asked for

    @property
    def best(self) -> Play | None:
        return self.plays[0] if self.plays else None

    def _repr_svg_(self) -> str:
        return (self.best or self.position)._repr_svg_()


@dataclass(frozen=True)
class SolvedModel:
    """One model that CP-SAT solved, for its `best` play or for `all` its plays that could rank."""

    name: str
    candidates: int  # how many words or exchanges it chose among
    variables: int
    constraints: int
    goal: Literal["best", "all"]
    bound: Number  # its bound when it was taken from the queue
    plays: int  # how many it found
    best: Number
    seconds: float


@dataclass(frozen=True)
class CandidateCounts:
    """How many candidates there were, and how many were ruled out, solved or left open."""

    total: int
    ruled_out: int
    solved: int
    open: int


@dataclass(frozen=True)
class Explanation:
    """How an answer was proven: how much of the work bounds did, and how much CP-SAT."""

    slots: CandidateCounts
    words: CandidateCounts
    exchanges: CandidateCounts
    slots_looked_up: int  # the slots whose words were looked up; bounds ruled out the others
    models: tuple[SolvedModel, ...]
    plays_finished: int  # how many plays had `reply` or a play term evaluated
    candidates_left: bool  # some that might meet the conditions never reached CP-SAT
    best_bound_left: Number  # the best bound among those
    seconds_bounds: float  # bounds, looking up words, and all that is not counted below
    seconds_cpsat: float  # building and solving the models
    seconds_finishing: float  # evaluating `reply` and play terms


class DrawResult(NamedTuple):
    """One draw that the bag may give, the number of `ways` to draw it, and any proven result."""

    drawn: Rack
    ways: int
    result: GameResult | None


@dataclass(frozen=True)
class FirstPlay:
    """One first play of an endgame, with its `gain` or, if the bag has tiles, its chance to `win`.

    The `bounds` on that figure are proven. Until they meet, it is an estimate between them. For a
    turn that leaves tiles in the bag, `win` is its share of the deals if both players see them.
    """

    play: Play
    bounds: tuple[float, float]
    gain: int | None = None
    win: float | None = None
    outcomes: tuple[DrawResult, ...] = ()  # if the tiles in the bag alone decide the result
    deals: int = 0  # how many have been searched; with none, `win` is from rollouts alone
    win_inferred: float | None = None  # with the deals weighed by the other player's last turn


@dataclass(frozen=True)
class Endgame(_AboutAPosition, ShownAsPicture):
    """The best `plays`, and with the bag empty the `line` from the first to the end of the game.

    The `gain` is the mover's points from here less the other's, and `spread` is the final lead.
    Only `optimal` and `no_play` are proven; `bounds` on the gain always are. The status is
    `estimated` where the ranking rests on turns that leave tiles in the bag, or on estimates.
    """

    position: Position
    status: EndgameStatus
    seconds: float
    plays: tuple[FirstPlay, ...] = ()
    line: tuple[Play, ...] = ()
    bounds: tuple[int, int] | None = None
    ending: tuple[Ending, ...] = ()  # what the tiles left add after the line; the mover is seat 0
    is_restricted: bool = False  # only some of the first plays were considered
    not_weighed: int = 0  # with tiles in the bag: how many others there are
    conflict: tuple[str, ...] = ()
    word_list: str = ""  # the name of the list that was used
    warnings: tuple[str, ...] = ()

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

    def is_true_chance(self, turn: Play) -> bool:
        """Whether a turn's `win` needs no player to see the bag, or to forgo an exchange."""
        bag = self.position.bag_size
        return len(turn.placed) >= bag or (bag == 1 and not self.position.rules.most_exchanged(1))

    @property
    def result(self) -> GameResult | None:
        """With the bag empty: how the best play weighed ends the game, once that is proven."""
        if self.bounds is None:
            return None
        low, high = (self.position.scores[0] - self.position.scores[1] + x for x in self.bounds)
        return "win" if low > 0 else "loss" if high < 0 else "tie" if low == high else None


class LikelyLeave(NamedTuple):
    """Some tiles that the other player may have kept, and the estimated chance of just those."""

    leave: Rack
    chance: float


@dataclass(frozen=True)
class Inference:
    """The result of `infer`: an estimate of the `size` tiles that the other player kept.

    For each unseen tile, `kept` is the chance that at least one of it was kept, and `prior` is that
    chance for a random leave.
    """

    position: Position
    seconds: float
    last: str  # the turn that was read
    size: int
    kept: Mapping[str, float]
    prior: Mapping[str, float]
    leaves: tuple[LikelyLeave, ...]  # the likeliest first
    word_list: str = ""  # the name of the list that was used
    warnings: tuple[str, ...] = ()
    status: Literal["estimated"] = "estimated"


@dataclass(frozen=True)
class Candidate:
    """A simulated play, with its estimated chance to `win` and a 95% `interval` for that.

    `equity` is the mean change in the lead, counting the value of the tiles kept at the end.
    """

    play: Play
    win: float
    interval: tuple[float, float]
    equity: float
    rollouts: int
    is_behind: bool  # the top play beats this one, with 95% confidence


@dataclass(frozen=True)
class Simulation(_AboutAPosition, ShownAsPicture):
    """The result of `simulate`: the `plays`, likeliest to win first. Only `no_play` is proven.

    The status is `time_limit` only if it stopped before any rollout was finished.
    """

    position: Position
    status: Literal["estimated", "no_play", "time_limit", "in_doubt"]
    seconds: float
    plies: int
    plays: tuple[Candidate, ...] = ()
    conflict: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    word_list: str = ""  # the name of the list that was used
    is_inferred: bool = False  # the other rack was dealt by what its last turn suggests

    @property
    def best(self) -> Play | None:
        return self.plays[0].play if self.plays else None
