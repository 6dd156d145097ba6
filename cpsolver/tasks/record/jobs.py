"""The pieces of work that are shared out. Each stands alone, so any worker can take it."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

from cpsolver.engine.clock import Clock, OutOfTime
from cpsolver.tasks.record.anneal import Annealer
from cpsolver.tasks.record.filling import fill
from cpsolver.tasks.record.frame import Frame
from cpsolver.tasks.record.ledger import Doubt, Lead
from cpsolver.tasks.record.narrow import fault_in
from cpsolver.tasks.record.prover import GaveUp, Prover
from cpsolver.tasks.record.puzzle import Case, Game, Puzzle, Skeleton
from cpsolver.tasks.record.skeletons import best_skeletons

_FIRST_EFFORT = 5.0  # it doubles with each setback
_WINDOW = 20  # points below a bound; looking no further keeps the model small


@dataclass
class Outcome:
    """What a job has established. It is empty if time ran out."""

    bound: int | None = None
    refuted: list[Skeleton] = field(default_factory=list)
    doubtful: dict[Skeleton, Doubt] = field(default_factory=dict)
    game: Game | None = None
    gave_up: bool = False


@dataclass(frozen=True)
class Tighten:
    """Lower a case's bound: by prices, or else by taking out its best skeletons."""

    case: Case
    lead: Lead
    floor: int

    def run(self, puzzle: Puzzle, clock: Clock) -> Outcome:
        frame, lead = Frame(puzzle, self.case), self.lead
        if (priced := int(frame.ceilings.max())) < lead.bound:
            return Outcome(priced)
        floor, seen = max(self.floor, lead.bound - _WINDOW), [*lead.refuted, *lead.doubtful]
        skeletons, bound = best_skeletons(frame, floor, seen, _prover(lead.setbacks, clock))
        outcome = Outcome(bound)
        for skeleton in skeletons:
            if not any(fault.includes(skeleton) for fault in outcome.refuted):
                if fault := fault_in(puzzle, skeleton, clock):
                    outcome.refuted.append(fault)
                else:
                    outcome.doubtful[skeleton] = Doubt(skeleton.score(puzzle))
        return outcome


@dataclass(frozen=True)
class Decide:
    """Find a game for a skeleton, or refute it."""

    case: Case
    skeleton: Skeleton
    setbacks: int

    def run(self, puzzle: Puzzle, clock: Clock) -> Outcome:
        prover = _prover(self.setbacks, clock)
        annealer = Annealer(Frame(puzzle, self.case), -1, f"{self.setbacks}", clock)
        game = annealer.run(self.skeleton, (1 + self.setbacks) / 5) or fill(
            puzzle, self.skeleton, prover
        )
        return Outcome(game=game) if game else Outcome(refuted=[self.skeleton])


@dataclass(frozen=True)
class Anneal:
    """Look for a better game."""

    case: Case
    floor: int
    length: int
    seed: str

    def run(self, puzzle: Puzzle, clock: Clock) -> Outcome:
        annealer = Annealer(Frame(puzzle, self.case), self.floor, self.seed, clock)
        return Outcome(game=annealer.run(None, self.length))


Job = Tighten | Decide | Anneal


def do(puzzle: Puzzle, deadline: float, job: Job) -> Outcome:
    """The deadline is by the wall clock, the only one that a cluster shares."""
    clock = Clock(max(0.0, deadline - time.time()))
    with suppress(OutOfTime):
        clock.check()
        try:
            return job.run(puzzle, clock)
        except GaveUp:
            return Outcome(gave_up=True)
    return Outcome()


def _prover(setbacks: int, clock: Clock) -> Prover:
    return Prover(_FIRST_EFFORT * 2 ** min(setbacks, 20), clock)
