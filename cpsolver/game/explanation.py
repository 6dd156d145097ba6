"""How an answer was proven: how much of it by bounds, and how much by CP-SAT."""

from dataclasses import dataclass
from typing import Literal

Number = int | float | None  # the first objective as it was asked; None if there is no such value


@dataclass(frozen=True)
class SolvedModel:
    """One model that CP-SAT was given, to find the `best` play in it or `all` that were wanted."""

    name: str
    candidates: int  # words or exchanges
    variables: int
    constraints: int
    goal: Literal["best", "all"]
    bound: Number  # what it waited under
    plays: int  # found
    best: Number
    seconds: float


@dataclass(frozen=True)
class Share:
    """Of `total`, those that bounds `ruled_out`, those given to CP-SAT, and any still `open`."""

    total: int
    ruled_out: int
    solved: int
    open: int


@dataclass(frozen=True)
class Explanation:
    slots: Share
    words: Share
    exchanges: Share
    slots_looked_up: int  # the rest never got a table of words
    models: tuple[SolvedModel, ...]
    plays_finished: int  # for terms that need the whole play
    candidates_left: bool  # some that might meet the conditions never reached CP-SAT
    best_bound_left: Number  # on those
    seconds_bounds: float  # with looking up words, and all else that is not below
    seconds_cpsat: float  # building and solving the models
    seconds_finishing: float
