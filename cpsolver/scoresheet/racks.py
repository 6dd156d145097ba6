"""Writing down a rack, and correcting whatever followed from the one that it replaces."""

from dataclasses import replace
from random import Random

from cpsolver.errors import InputError
from cpsolver.formats.move import read_rack
from cpsolver.game.game import with_item
from cpsolver.game.rack import Rack
from cpsolver.scoresheet.sheet import Scoresheet
from cpsolver.scoresheet.turns import with_ending_anew


def with_rack(sheet: Scoresheet, seat: int, tiles: str | Rack) -> Scoresheet:
    rack = read_rack(tiles, sheet.rules)
    racks = with_item(sheet.written_racks, seat, rack)
    if not sheet.events:  # the start's racks decide how many tiles each player holds
        start = replace(sheet.start, rack=racks[0])
        start = replace(start, opponent=racks[1]) if start.empty_bag else start
        return replace(sheet, start=start, written_racks=racks)
    if sheet.start.empty_bag:
        raise InputError("with no bag, the racks follow from the start: change them there")
    if len(rack) > (held := sheet.game.held[seat]):
        raise InputError(f"{sheet.names[seat]} holds {held} of the tiles left, and not {len(rack)}")
    if sheet.game.bag and not sheet.is_over:
        return replace(sheet, written_racks=racks)
    changed = _with_earlier_racks_corrected(_with_last_rack(sheet, seat, rack))
    return with_ending_anew(changed) if sheet.is_over else changed


def with_rack_filled(sheet: Scoresheet, dice: Random) -> Scoresheet:
    """The mover draws, for a game that has no real bag."""
    game = sheet.game
    hidden = list(sheet.rules.bag - sum(game.racks, game.board.spent))
    drawn = dice.sample(hidden, min(len(hidden), game.unknown[game.to_move]))
    rack = game.racks[game.to_move] + Rack.of(sheet.rules.alphabet, drawn)
    return with_rack(sheet, game.to_move, rack)


def with_past_rack(sheet: Scoresheet, turn: int, seat: int, rack: Rack) -> Scoresheet:
    """What a player held before a turn. The tiles kept from it are corrected in later racks."""
    nothing = Rack.of(sheet.rules.alphabet)
    numbers = [n for n in range(turn, len(sheet.turns)) if sheet.turns[n].seat == seat]
    if not numbers:
        return with_rack(sheet, seat, rack)
    if fault := sheet.turns[numbers[0]].shortfall(rack):
        raise InputError(f"that cannot have been the rack of {sheet.names[seat]}: {fault}")
    racks, kept, mistyped = {}, nothing, nothing
    for number in numbers:
        step = sheet.turns[number]
        old = step.rack or nothing
        if number != numbers[0]:
            rack = _corrected(old, mistyped, kept | step.spent, step.game.held[seat])
        racks[number] = rack
        kept = nothing if step.is_unnamed_exchange else rack - step.spent
        mistyped = old - rack
    now = _corrected(sheet.written_racks[seat], mistyped, kept, sheet.game.held[seat])
    changed = with_rack(_with_turn_racks(sheet, racks), seat, now)
    if (proven := changed.turns[numbers[0]].rack) != racks[numbers[0]]:
        raise InputError(f"the rest of the game shows that {sheet.names[seat]} held {proven}")
    return changed


def _corrected(old: Rack, mistyped: Rack, certain: Rack, held: int) -> Rack:
    """A whole rack that has the tiles which are certain is right as it stands."""
    if len(old) == held and certain.is_within(old):
        return old
    new = (old - mistyped) | certain
    return new if len(new) <= held else old


def _with_last_rack(sheet: Scoresheet, seat: int, rack: Rack) -> Scoresheet:
    """The result depends on it, so it must be possible. Another that cannot be is rubbed out."""
    left = sheet.rules.bag - sheet.game.board.spent
    if not rack.is_within(left):
        raise InputError(
            f"{sheet.names[seat]} cannot hold {rack - left}: the board has the rest of those"
            " tiles, unless a blank was put on it as a real tile"
        )
    nothing = Rack.of(sheet.rules.alphabet)
    others = tuple(each if each.is_within(left - rack) else nothing for each in sheet.written_racks)
    return replace(sheet, written_racks=with_item(others, seat, rack))


def _with_earlier_racks_corrected(sheet: Scoresheet) -> Scoresheet:
    """Since the bag was emptied, each rack was the present one and the tiles played from it."""
    if any(sheet.game.unknown):
        return sheet
    held, racks = list(sheet.game.racks), {}
    for number, step in reversed(list(enumerate(sheet.turns))):
        if step.game.bag:
            break
        held[step.seat] += step.spent
        if step.rack and not step.rack.is_within(held[step.seat]):
            racks[number] = held[step.seat]
    return _with_turn_racks(sheet, racks)


def _with_turn_racks(sheet: Scoresheet, racks: dict[int, Rack]) -> Scoresheet:
    events = list(sheet.events)
    places = [place for place, event in enumerate(events) if event.is_turn]
    for turn, rack in racks.items():
        events[places[turn]] = replace(events[places[turn]], rack=str(rack))
    return replace(sheet, events=tuple(events))
