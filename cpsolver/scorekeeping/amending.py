"""Amending a turn in place, with its challenge; and penalties for overtime."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from cpsolver import limits
from cpsolver.arguments import check_range
from cpsolver.errors import IllegalPlay, InputError, concerning
from cpsolver.game import Board, Play
from cpsolver.game.game import exchange_fault, with_item
from cpsolver.game.notation import read_rack
from cpsolver.game_record.events import Event, ReplayStep, gcg_move
from cpsolver.game_record.record import GameRecord
from cpsolver.referee.judge import judge
from .editing import with_turn
from .racks import with_racks_after
from .totals import with_any_ending, with_ending_anew, with_events


class Amendment(NamedTuple):
    """What a turn is to become."""

    move: str | Play  # "" leaves the move as it is
    rack: str  # as much of it as is known
    is_withdrawn: bool = False  # the play was challenged off
    bonus: int = 0  # for a play that was challenged, and stood


def with_turn_amended(record: GameRecord, turn: int, amendment: Amendment) -> GameRecord:
    """Change a turn, counted from 0. Each later play keeps its tiles, and is scored again."""
    if turn not in range(len(record.turns)):
        raise InputError(f"the game has no turn {turn + 1}")
    if record.start.empty_bag:
        raise InputError("a puzzle with no bag cannot be amended: take its turns back")
    old, new = record.turns[turn], _made_instead(record, turn, amendment)
    place, challenges = record.event_number(turn), challenges_of(record, turn)
    own = _with_challenge(new, challenges, amendment)
    board = new.play.after if new.play and not amendment.is_withdrawn else new.game.board
    later = _rescored(record.steps[place + 1 + len(challenges) :], board, turn + 1)
    amended = with_events(record, [*record.events[:place], *own, *later])
    _check_later_turns(record, amended)
    amended = with_racks_after(amended, turn, old)
    leaves_the_same = amended.game.board.spent == record.game.board.spent
    return (with_any_ending if leaves_the_same else with_ending_anew)(amended)


def challenges_of(record: GameRecord, turn: int) -> list[ReplayStep]:
    """The events that withdraw a turn's play, or give it a bonus."""
    made, *after = record.steps[record.event_number(turn) :]
    kinds = "withdrawn", "challenge"
    return list(takewhile(lambda step: step.seat == made.seat and step.event.kind in kinds, after))


def bonus_in(challenges: list[ReplayStep]) -> int:
    return sum(step.points for step in challenges if step.event.kind == "challenge")


def with_overtime(record: GameRecord, penalties: Sequence[int]) -> GameRecord:
    """With the points that each seat loses for overtime, in place of any entered before."""
    if not record.turns or len(penalties) != len(record.names):
        raise InputError("overtime needs a game that has begun, and a number for each player")
    events = [event for event in record.events if event.kind != "time"]
    for seat, points in enumerate(penalties):
        check_range("points for overtime", points, 0, limits.POINTS)
        earlier = (each for each in record.events if (each.kind, each.seat) == ("time", seat))
        event = next(earlier, Event(seat, "time", str(record.game.racks[seat])))
        events += [replace(event, score=-points)] * bool(points)
    return with_events(record, events)


def _made_instead(record: GameRecord, turn: int, amendment: Amendment) -> ReplayStep:
    old, rack = record.turns[turn], read_rack(amendment.rack, record.rules)
    if amendment.move:
        earlier = record.up_to(turn)
        racks = with_item(earlier.written_racks, old.seat, rack)
        new = with_turn(earlier.with_racks(racks), amendment.move).turns[turn]
        return replace(new, event=replace(new.event, note=old.event.note))
    if rack == old.true_rack:  # the turn stays as it was written, with any mistake
        return old
    if len(shown := rack | (old.given_up or rack)) > old.game.held[old.seat]:
        raise IllegalPlay(old.shortfall(rack) or f"the player held {old.game.held[old.seat]} tiles")
    return replace(old, event=replace(old.event, rack=str(shown)))


def _with_challenge(
    turn: ReplayStep, before: list[ReplayStep], amendment: Amendment
) -> list[Event]:
    """The turn's own event, and the amendment's challenges in place of those `before`."""
    check_range("points for a challenge", amendment.bonus, 0, limits.POINTS)
    if (amendment.is_withdrawn or amendment.bonus) and not turn.play:
        raise InputError("only a play can be challenged")
    withdrawn = [-step.points for step in before if step.withdrawn]
    if (withdrawn, bonus_in(before)) == ([turn.points] * amendment.is_withdrawn, amendment.bonus):
        return [turn.event, *(step.event for step in before)]
    if amendment.is_withdrawn and amendment.bonus:
        raise InputError("a play that is challenged off earns no bonus")
    notes = filter(None, (step.event.note for step in (turn, *before)))
    events = [replace(turn.event, note="\n".join(notes))]
    if amendment.is_withdrawn:
        events.append(Event(turn.seat, "withdrawn", turn.event.rack, score=-turn.points))
    if amendment.bonus:
        events.append(Event(turn.seat, "challenge", score=amendment.bonus))
    return events


def _rescored(steps: Sequence[ReplayStep], board: Board, turns: int) -> Iterator[Event]:
    """The same tiles on another board. A miscount stands, unless the play's true score changes."""
    score = 0
    for step in steps:
        turns += step.event.is_turn
        if not step.play:
            is_changed = step.withdrawn and score != step.withdrawn.points
            yield replace(step.event, score=-score, line=0) if is_changed else step.event
            continue
        with concerning(f"turn {turns}, {step.play.notation}, would no longer fit"):
            play = judge(board, step.play.placed)
        score = step.points if play.score == step.play.score else play.score
        board = board if step.is_withdrawn else play.after
        yield replace(step.event, move=gcg_move(play), score=score)


def _check_later_turns(before: GameRecord, after: GameRecord) -> None:
    """A turn that lays more tiles, or fewer, changes what the bag and the racks hold later."""
    for number, (old, new) in enumerate(zip(before.turns, after.turns, strict=True), 1):
        if (fault := _fault_of(new)) and not _fault_of(old):
            raise IllegalPlay(f"turn {number} would no longer fit: {fault}")


def _fault_of(turn: ReplayStep) -> str:
    game, swapped = turn.game, turn.seen.exchanged
    if game.is_over:
        return "the game would be over by then"
    if max(swapped, len(turn.given_up or ())) > (held := game.held[turn.seat]):
        return f"the player would hold only {held} of the tiles left"
    return exchange_fault(game.rules, len(game.bag), swapped) if swapped else ""
