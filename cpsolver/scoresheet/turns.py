"""Writing down turns and the ending."""

import re
from dataclasses import replace

from cpsolver.errors import IllegalPlay, InputError
from cpsolver.formats.gcg_writing import ending_event, turn_event
from cpsolver.formats.turns import read_turn
from cpsolver.game.game import exchange_fault, obstacle_to, with_item
from cpsolver.game.history import Event
from cpsolver.game.play import Play
from cpsolver.game.rack import Rack
from cpsolver.scoresheet.sheet import Scoresheet, rack_behind

_IN_WORDS = re.compile(r"^\s*(?:pass\s*$|(?:exchange|swap)\s+(?=\S)(?![a-z]+\d|\d+[a-z]))", re.I)


def with_turn(sheet: Scoresheet, move: str | Play, *, typed: bool = True) -> Scoresheet:
    """A move as `take_turn` has it, "pass", "exchange QV", or "-3" for tiles that were not shown.

    Unless it was `typed`, small letters are blanks even with no capital among them.
    A word that is not in the list stands, as it does at a real board until it is challenged.
    """
    game = sheet.game
    seat, rack = game.to_move, game.racks[game.to_move]
    move = _IN_WORDS.sub("-", move) if typed and isinstance(move, str) else move
    unseen_swap = re.fullmatch(r"\s*-\s*([1-9][0-9]?)\s*", move) if isinstance(move, str) else None
    play = Play(game.board) if unseen_swap else read_turn(sheet.position, move, typed=typed)
    if fault := turn_fault(sheet, play):
        raise IllegalPlay(fault)
    shown = rack + (play.given_up - rack)
    event = turn_event(sheet.nicknames[seat], shown, play, game.scores[seat] + play.score)
    if unseen_swap:
        _check_swap(sheet, int(unseen_swap[1]))
        event = replace(event, kind="exchange", move=unseen_swap[1])
    written = sheet.written_racks  # a rack that only follows from another is not written down
    kept = written[seat] - (rack if unseen_swap else play.given_up)
    return with_any_ending(_with_events(sheet, with_item(written, seat, kept), event))


def turn_fault(sheet: Scoresheet, play: Play) -> str:
    return "the game is over" if sheet.has_ending else obstacle_to(sheet.game, play)


def without_last_turn(sheet: Scoresheet) -> Scoresheet:
    if not sheet.turns:
        raise InputError("there is no turn to take back")
    earlier, last = sheet.up_to(len(sheet.turns) - 1), sheet.turns[-1]
    racks = with_item(sheet.written_racks, last.seat, rack_behind(last))
    return replace(earlier, written_racks=racks)


def with_any_ending(sheet: Scoresheet) -> Scoresheet:
    """The ending is scored once the game is over and all the tiles left are known."""
    game = sheet.game
    if sheet.has_ending or not sheet.is_over or any(game.unknown):
        return sheet
    lines = [
        ending_event(sheet.nicknames[each.seat], each, game.scores[each.seat] + each.points)
        for each in game.ending
    ]
    return _with_events(sheet, sheet.written_racks, *lines)


def with_ending_anew(sheet: Scoresheet) -> Scoresheet:
    """Once the tiles left, or their values, have been corrected."""
    events = tuple(event for event in sheet.events if not event.is_ending)
    return with_any_ending(replace(sheet, events=events))


def _with_events(sheet: Scoresheet, racks: tuple[Rack, ...], *events: Event) -> Scoresheet:
    return replace(sheet, written_racks=racks, events=(*sheet.events, *events), next_seat=None)


def _check_swap(sheet: Scoresheet, tiles: int) -> None:
    game = sheet.game
    if tiles > (held := game.held[game.to_move]):
        raise IllegalPlay(f"{tiles} tiles cannot be exchanged from a rack of {held}")
    if fault := exchange_fault(sheet.rules, len(game.bag), tiles):
        raise IllegalPlay(fault)
