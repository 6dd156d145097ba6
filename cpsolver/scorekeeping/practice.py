"""What a kept game holds while cpsolver deals its tiles: an opponent, or an exercise."""

from dataclasses import dataclass, replace

from cpsolver.game import Rack
from cpsolver.game.game import with_item
from cpsolver.game_record.events import Event, ReplayStep
from cpsolver.game_record.record import GameRecord

EXERCISE_STAGES = TO_DEAL, ASKED, ANSWERED, FINISHED = "to deal", "asked", "answered", "finished"


@dataclass(frozen=True)
class Opponent:
    """cpsolver as the player in one seat of a game for two."""

    strength: str
    seat: int
    seed: int  # of the draws


@dataclass(frozen=True)
class Attempt:
    """The user's answer to one position, beside the best."""

    move: str  # "-" if they gave up
    score: int
    best: str
    best_score: int
    missed: int  # by the exercise's objective
    rank: int  # 1 more than the number of better plays, or 0 if there are too many to count


@dataclass(frozen=True)
class Mistake:
    """A position of a real game, and the worse turn that was taken there."""

    cgp: str
    turn: int
    move: str
    score: int


@dataclass(frozen=True)
class Exercise:
    """Positions that are asked one after another. The kept game's record is the present one."""

    kind: str
    seed: int
    stage: str = TO_DEAL
    attempts: tuple[Attempt, ...] = ()
    mistakes: tuple[Mistake, ...] = ()  # all the positions to ask, if they are from a game


def without_racks_of(seat: int, record: GameRecord) -> GameRecord:
    """The record as this player's opponent would have written it."""

    def as_seen(step: ReplayStep) -> Event:
        if step.seat != seat:
            return step.event
        if step.exchanged:
            return replace(step.event, rack="", move=str(len(step.exchanged)))
        return replace(step.event, rack=str(step.spent))

    racks = with_item(record.written_racks, seat, Rack.of(record.rules.alphabet))
    return replace(record, events=tuple(map(as_seen, record.steps))).with_racks(racks)
