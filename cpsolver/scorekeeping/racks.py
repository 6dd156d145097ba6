"""Writing racks into a game record, and correcting the others to match."""

from dataclasses import replace
from random import Random

from cpsolver.errors import InputError
from cpsolver.game import Rack
from cpsolver.game.game import with_item
from cpsolver.game.notation import read_rack
from cpsolver.game_record.events import ReplayStep
from cpsolver.game_record.record import GameRecord
from .totals import with_ending_anew


def with_rack(record: GameRecord, seat: int, tiles: str | Rack) -> GameRecord:
    rack = read_rack(tiles, record.rules)
    racks = with_item(record.written_racks, seat, rack)
    if not record.events:  # the start's racks decide how many tiles each player holds
        start = replace(record.start, rack=racks[0])
        start = replace(start, opponent=racks[1]) if start.empty_bag else start
        return replace(record, start=start).with_racks(racks)
    if record.start.empty_bag:
        raise InputError("with no bag, the racks follow from the start: change them there")
    if len(rack) > (held := record.game.held[seat]):
        raise InputError(f"{record.names[seat]} holds {held} of the tiles left, not {len(rack)}")
    if record.game.bag and not record.is_over:
        return record.with_racks(racks)
    changed = _with_earlier_racks_corrected(_with_last_rack(record, seat, rack))
    return with_ending_anew(changed) if record.is_over else changed


def with_rack_filled(record: GameRecord, rng: Random) -> GameRecord:
    """Fill the mover's rack with random unseen tiles, for a game that has no real bag."""
    game = record.game
    hidden = list(record.rules.bag - sum(game.racks, game.board.spent))
    drawn = rng.sample(hidden, min(len(hidden), game.unknown[game.to_move]))
    rack = game.racks[game.to_move] + Rack.of(record.rules.alphabet, drawn)
    return with_rack(record, game.to_move, rack)


def with_past_rack(record: GameRecord, turn: int, seat: int, rack: Rack) -> GameRecord:
    """Set what a player held before an earlier turn, and correct the later racks to match."""
    first = next((n for n in range(turn, len(record.turns)) if record.turns[n].seat == seat), None)
    if first is None:
        return with_rack(record, seat, rack)
    if fault := record.turns[first].shortfall(rack):
        raise InputError(f"that cannot have been the rack of {record.names[seat]}: {fault}")
    mistyped = (record.turns[first].rack or rack) - rack
    changed, now = _with_later_racks(_with_turn_racks(record, {first: rack}), first, mistyped)
    changed = with_rack(changed, seat, now)
    if (proven := changed.turns[first].rack) != rack:
        raise InputError(f"the rest of the game shows that {record.names[seat]} held {proven}")
    return changed


def with_racks_after(record: GameRecord, turn: int, old: ReplayStep) -> GameRecord:
    """Correct the racks that follow a turn, which has taken the place of the `old` one."""
    new, nothing = record.turns[turn], Rack.of(record.rules.alphabet)
    if (new.kept, new.spent) == (old.kept, old.spent):
        return record
    changed, now = _with_later_racks(record, turn, old.kept - new.kept)
    is_latest = all(later.seat != new.seat for later in record.turns[turn + 1 :])
    if is_latest and not new.kept.is_within(now):
        now = new.kept
    racks, game = with_item(record.written_racks, new.seat, now), changed.game
    if game.bag:
        return changed.with_racks(racks)
    left = record.rules.bag - game.board.spent
    possible = (rack - (rack - left) for rack in racks)
    held = record.with_racks([nothing] * len(racks)).game.held
    fitting = (rack if len(rack) <= n else nothing for rack, n in zip(possible, held, strict=True))
    return _with_earlier_racks_corrected(changed.with_racks(fitting))


def _with_later_racks(record: GameRecord, turn: int, mistyped: Rack) -> tuple[GameRecord, Rack]:
    """Correct a player's racks after one of their turns. Give the record, and their rack now."""
    seat, kept, racks = record.turns[turn].seat, record.turns[turn].kept, {}
    nothing = Rack.of(record.rules.alphabet)
    for number, step in list(enumerate(record.turns))[turn + 1 :]:
        if step.seat == seat:
            old = step.rack or nothing
            racks[number] = rack = _corrected(
                old, mistyped, kept | step.spent, step.game.held[seat]
            )
            kept, mistyped = nothing if step.is_unnamed_exchange else rack - step.spent, old - rack
    now = _corrected(record.written_racks[seat], mistyped, kept, record.game.held[seat])
    return _with_turn_racks(record, racks), now


def _corrected(old: Rack, mistyped: Rack, certain: Rack, held: int) -> Rack:
    """A later rack without the mistyped tiles, unless it is whole and has the certain ones."""
    if len(old) == held and certain.is_within(old):
        return old
    new = (old - mistyped) | certain
    return new if len(new) <= held else old


def _with_last_rack(record: GameRecord, seat: int, rack: Rack) -> GameRecord:
    """Set a rack that decides the result, so it must be possible. Clear any that contradicts it."""
    left = record.rules.bag - record.game.board.spent
    if not rack.is_within(left):
        raise InputError(
            f"{record.names[seat]} cannot hold {rack - left}: the board has the rest of those"
            " tiles, unless a blank was put on it as a real tile"
        )
    nothing = Rack.of(record.rules.alphabet)
    others = tuple(r if r.is_within(left - rack) else nothing for r in record.written_racks)
    return record.with_racks(with_item(others, seat, rack))


def _with_earlier_racks_corrected(record: GameRecord) -> GameRecord:
    """Since the bag was emptied, each rack was the present one and the tiles played from it."""
    if any(record.game.unknown):
        return record
    held, racks = list(record.game.racks), {}
    for number, step in reversed(list(enumerate(record.turns))):
        if step.game.bag:
            break
        held[step.seat] += step.spent
        if step.rack and not step.rack.is_within(held[step.seat]):
            racks[number] = held[step.seat]
    return _with_turn_racks(record, racks)


def _with_turn_racks(record: GameRecord, racks: dict[int, Rack]) -> GameRecord:
    events = list(record.events)
    for turn, rack in racks.items():
        place = record.event_number(turn)
        events[place] = replace(events[place], rack=str(rack))
    return replace(record, events=tuple(events))
