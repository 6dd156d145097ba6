"""All that is known so far. Whatever is not settled here counts towards the bound."""

from dataclasses import dataclass, field

from cpsolver.game.play import Play
from cpsolver.puzzles.record.puzzle import Case, Skeleton


@dataclass
class Lead:
    """A case under study. Each of its skeletons is refuted, doubtful, or at most `bound`."""

    bound: int
    refuted: list[Skeleton] = field(default_factory=list)  # partial ones among them
    doubtful: dict[Skeleton, "Doubt"] = field(default_factory=dict)
    setbacks: int = 0  # how often lowering the bound ran out of effort
    annealed: int = 0  # how often
    reached: int = 0  # the highest score that annealing came to

    @property
    def ceiling(self) -> int:
        return max([self.bound, *(doubt.score for doubt in self.doubtful.values())])


@dataclass
class Doubt:
    """A skeleton that has neither a game nor a refutation yet."""

    score: int
    setbacks: int = 0


@dataclass
class Ledger:
    game: tuple[Play, ...] = ()
    leads: dict[Case, Lead] = field(default_factory=dict)
    closed: set[Case] = field(default_factory=set)  # they cannot beat the game
    proven: int | None = None  # the lowest bound on all cases that has been reached

    @property
    def floor(self) -> int:
        """The score to beat. Without a game, even 0 beats it."""
        return self.game[-1].score if self.game else -1

    @property
    def bound(self) -> int:
        """On the cases that have been taken up."""
        return max([self.floor, *(lead.ceiling for lead in self.leads.values())])

    def close_the_beaten(self) -> None:
        floor = self.floor
        for case in [case for case, lead in self.leads.items() if lead.ceiling <= floor]:
            self.closed.add(case)
            del self.leads[case]
