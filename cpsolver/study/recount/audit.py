"""A score sheet beside the game that was rebuilt from it: its scores, totals and ending."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from cpsolver.formats.score_sheet.entries import ScoreSheet, SheetTurn
from cpsolver.game import Board, Play, Rack
from cpsolver.game.ending import Ending, endings
from cpsolver.game.position import opening
from cpsolver.game_record.events import Event, ending_event, turn_event
from cpsolver.game_record.record import GameRecord
from .search import Scores

_USUAL_BONUSES, _OVERTIME = (5, 10), 10  # for a challenge; and for each minute


@dataclass(frozen=True)
class Miscount:
    """A figure on the sheet that is wrong: a turn's `score`, a running `total`, or the `ending`."""

    kind: Literal["score", "total", "ending"]
    turn: int
    player: str
    recorded: int
    computed: int


def accepted_scores(sheet: ScoreSheet, board: Board) -> list[Scores]:
    """In columns, a player's last figure may hold the tiles left, with no sign to say so."""
    accepted: list[Scores] = [None if score is None else {score} for score, _, _ in sheet.turns]
    for turn, (score, extras, _) in list(enumerate(sheet.turns))[-2:]:
        if sheet.is_in_columns and score is not None and not extras:
            accepted[turn] = {score - points for points in (0, *_for_tiles_left(board, sheet))}
    return accepted


def audit(
    plays: list[Play], sheet: ScoreSheet
) -> tuple[tuple[Miscount, ...], tuple[int, ...], GameRecord]:
    """What is wrong on the sheet, the sheet's own totals, and the game with its true scores."""
    board, names, turns, wrong = plays[-1].after, sheet.names, [], []
    accepted = accepted_scores(sheet, board)
    for number, (play, turn, scores) in enumerate(zip(plays, sheet.turns, accepted, strict=True)):
        written = play.score if turn.score is None else turn.score
        if scores is not None and play.score not in scores:
            wrong.append(
                Miscount("score", number + 1, names[number % len(names)], written, play.score)
            )
        elif written != play.score:  # the rest is for the tiles left
            turn, written = turn._replace(extras=(written - play.score,)), play.score
        turns.append(turn._replace(score=written))
    recorded, slips = _added_up(sheet._replace(turns=tuple(turns)), board)
    last = max(number for number, play in enumerate(plays) if play.placed)
    ending, of_ending = _ending(board, last, turns, sheet)
    record = _record(plays[: last + 1 if ending else None], turns, ending, names)
    return tuple(sorted([*wrong, *slips, *of_ending], key=lambda each: each.turn)), recorded, record


def _tiles_left(board: Board, sheet: ScoreSheet) -> Rack | None:
    """The other player's rack, if there are two and one may have gone out."""
    rules, left = board.rules, board.rules.bag - board.spent
    counts = rules.leftovers != "none" and not rules.last_turns
    return left if counts and len(sheet.names) == 2 and 0 < len(left) <= rules.rack_size else None


def _for_tiles_left(board: Board, sheet: ScoreSheet) -> tuple[int, ...]:
    """What a total may change by at the end, by one custom or the other."""
    left = _tiles_left(board, sheet)
    return (left.value, 2 * left.value, -left.value) if left else ()


def _added_up(sheet: ScoreSheet, board: Board) -> tuple[tuple[int, ...], list[Miscount]]:
    """The sheet's own final totals, and each total that does not follow from the one before."""
    players, slips = len(sheet.names), []
    totals, last_turns = [0] * players, list(range(1, players + 1))

    def compare(seat: int, written: int | None, may_end: bool) -> None:
        allowed = (0, *_for_tiles_left(board, sheet)) if may_end else (0,)
        if written is not None and written - totals[seat] not in allowed:
            slips.append(
                Miscount("total", last_turns[seat], sheet.names[seat], written, totals[seat])
            )
        totals[seat] = totals[seat] if written is None else written

    for number, (score, extras, written) in enumerate(sheet.turns):
        seat = number % players
        totals[seat], last_turns[seat] = totals[seat] + (score or 0) + sum(extras), number + 1
        compare(seat, written, may_end=number >= len(sheet.turns) - players and not extras)
    for seat, written in enumerate(sheet.final_totals):
        compare(seat, written, may_end=not any(turn.extras for turn in sheet.turns[-players:]))
    return tuple(totals), slips


def _ending(
    board: Board, last: int, turns: list[SheetTurn], sheet: ScoreSheet
) -> tuple[tuple[Ending, ...], list[Miscount]]:
    """The ending, if the last play went out. The sheet's figures for it are taken off `turns`."""
    goes_on = len(turns) - last > 3  # two more entries may only be the ending's
    if goes_on or not (left := _tiles_left(board, sheet)):
        return (), []
    gains: list[int] = []  # what each of those figures adds to the lead of the player who is out
    for number in range(max(0, last - 1), len(turns)):
        others, is_out = list[int](), number % 2 == last % 2
        for points in reversed(turns[number].extras):
            # In a list, the other player's loss may follow the last turn.
            is_loss = points < 0 and not (is_out and sheet.is_in_columns)
            gain = -points if is_loss or not is_out else points
            is_usual = points in _USUAL_BONUSES if points > 0 else points % _OVERTIME == 0
            is_due = gain in (left.value, 2 * left.value) and sum(gains) + gain <= 2 * left.value
            if is_due or not is_usual:
                gains.append(gain)
            else:
                others.insert(0, points)
        turns[number] = turns[number]._replace(extras=tuple(others))
    nothing, due = Rack.of(left.alphabet), board.rules.out_weight * left.value
    racks = (left, nothing) if last % 2 else (nothing, left)
    ending = endings(board.rules, racks, [len(rack) for rack in racks])
    if gains and sum(gains) != due:
        return ending, [Miscount("ending", last + 1, sheet.names[last % 2], sum(gains), due)]
    return ending, []


def _record(
    plays: list[Play], turns: list[SheetTurn], ending: Sequence[Ending], names: tuple[str, ...]
) -> GameRecord:
    """The game with its true scores, and with the sheet's bonuses and penalties."""
    totals, events = [0] * len(names), []
    for number, turn in enumerate(turns):
        seat = number % len(names)
        for play in plays[number : number + 1]:
            totals[seat] += play.score
            events.append(turn_event(seat, play.spent, play, totals[seat]))
        for points in turn.extras:
            totals[seat] += points
            events.append(
                Event(seat, "challenge" if points > 0 else "time", "", "", points, totals[seat])
            )
    for each in ending:
        totals[each.seat] += each.points
        events.append(ending_event(each, totals[each.seat]))
    start = replace(opening(plays[0].board.rules), scores=(0,) * len(names))
    return GameRecord(start, names, tuple(events))
