"""Keeping a record's running totals right as its events change, and scoring its ending."""

from collections.abc import Sequence
from dataclasses import replace

from cpsolver.game_record.events import Event, ending_event
from cpsolver.game_record.record import GameRecord


def with_events(record: GameRecord, events: Sequence[Event]) -> GameRecord:
    """With these events, and their totals added up again. A slip in adding, on a line, stands."""
    slips = {
        step.event.line: step.total - step.game.scores[step.seat] - (step.event.score or 0)
        for step in record.steps
        if step.event.line
    }
    totals, added_up = list(record.start.scores), []
    for event in events:
        totals[event.seat] += (event.score or 0) + slips.get(event.line, 0)
        added_up.append(replace(event, total=totals[event.seat]))
    return replace(record, events=tuple(added_up))


def with_any_ending(record: GameRecord) -> GameRecord:
    """Score the ending, if the game is over and all the tiles left are known."""
    game = record.game
    if record.has_ending or not record.is_over or any(game.unknown):
        return record
    events = [*record.events, *(ending_event(each, 0) for each in game.ending)]
    return with_events(record, sorted(events, key=lambda each: each.kind == "time"))


def with_ending_anew(record: GameRecord) -> GameRecord:
    """Score the ending again, after the tiles left or their values have been corrected."""
    events = [event for event in record.events if not event.is_ending]
    return with_any_ending(with_events(record, events))
