"""The pieces of work that are shared out. Each stands alone, so any worker can take it."""

from contextlib import suppress
from dataclasses import dataclass, field

from cpsolver.puzzles.record.anneal import Annealer
from cpsolver.puzzles.record.filling import fill
from cpsolver.puzzles.record.frame import Frame
from cpsolver.puzzles.record.ledger import Doubt
from cpsolver.puzzles.record.narrow import fault_in
from cpsolver.puzzles.record.prover import GaveUp, Prover
from cpsolver.puzzles.record.puzzle import Case, Placements, Puzzle, Skeleton
from cpsolver.puzzles.record.skeletons import SkeletonModel
from cpsolver.runtime.clock import Clock, OutOfTime

_FIRST_EFFORT = 5.0  # it doubles with each setback
_FIRST_DEPTH = 3  # points below a bound; looking no further keeps the model small
_SKELETONS = 16  # in one job


@dataclass
class Outcome:
    """What a job has established. It holds even if the job was cut short."""

    bound: int | None = None
    refuted: list[Skeleton] = field(default_factory=list)
    doubtful: dict[Skeleton, Doubt] = field(default_factory=dict)
    game: Placements | None = None
    reached: int = 0  # by annealing, on a board in one piece, though perhaps not a better one
    gave_up: bool = False

    @property
    def taken_out(self) -> int:
        return len(self.refuted) + len(self.doubtful)


@dataclass(frozen=True)
class Tighten:
    """Lower a case's bound: by prices, or else by taking out the skeletons above a floor."""

    case: Case
    bound: int
    seen: tuple[Skeleton, ...]
    setbacks: int
    floor: int
    dive: bool = False  # look at all that beats the floor, not only at what is near the bound

    def run(self, puzzle: Puzzle, clock: Clock, outcome: Outcome) -> None:
        frame = Frame(puzzle, self.case, clock)
        outcome.bound = min(self.bound, int(frame.ceilings.max()))
        if outcome.bound < self.bound:
            return
        prover, depth = _prover(self.setbacks, clock), self.bound if self.dive else _FIRST_DEPTH
        while outcome.bound > self.floor and not outcome.taken_out:
            floor = max(self.floor, outcome.bound - max(1, depth))
            choice = SkeletonModel(frame, floor, self.seen)
            while values := prover.solve(choice.model):
                if fault := fault_in(puzzle, skeleton := choice.read(values), clock):
                    outcome.refuted.append(fault)
                else:
                    outcome.doubtful[skeleton] = Doubt(skeleton.score(puzzle))
                if outcome.taken_out == _SKELETONS:
                    return
                choice.exclude([fault or skeleton])
            outcome.bound, depth = floor, 2 * depth


@dataclass(frozen=True)
class Decide:
    """Find a game for a skeleton, or refute it."""

    skeleton: Skeleton
    setbacks: int

    @property
    def case(self) -> Case:
        return self.skeleton.case

    def run(self, puzzle: Puzzle, clock: Clock, outcome: Outcome) -> None:
        annealer = Annealer(Frame(puzzle, self.case, clock), -1, f"{self.setbacks}", clock)
        outcome.game = annealer.run(self.skeleton, (1 + self.setbacks) / 10) or fill(
            puzzle, self.skeleton, _prover(self.setbacks, clock)
        )
        if outcome.game is None:
            outcome.refuted.append(self.skeleton)


@dataclass(frozen=True)
class Anneal:
    """Look for a better game."""

    case: Case
    floor: int
    length: int
    seed: str

    def run(self, puzzle: Puzzle, clock: Clock, outcome: Outcome) -> None:
        annealer = Annealer(Frame(puzzle, self.case, clock), self.floor, self.seed, clock)
        outcome.game = annealer.run(None, self.length)
        outcome.reached = annealer.reached


Job = Tighten | Decide | Anneal


def do(puzzle: Puzzle, clock: Clock, job: Job) -> Outcome:
    outcome = Outcome()
    with suppress(OutOfTime):
        clock.check()
        try:
            job.run(puzzle, clock, outcome)
        except GaveUp:
            outcome.gave_up = True
    return outcome


def _prover(setbacks: int, clock: Clock) -> Prover:
    return Prover(_FIRST_EFFORT * 2 ** min(setbacks, 20), clock)
