"""A scoresheet is read from GCG, and kept and saved as GCG."""

import re
from contextlib import suppress
from dataclasses import replace

from cpsolver import limits
from cpsolver.errors import InputError, located
from cpsolver.formats.gcg import LAST_RACKS, START, read_gcg, start_of
from cpsolver.formats.gcg_writing import rack_pragma, usual_nicknames, write_history
from cpsolver.formats.move import read_rack
from cpsolver.formats.replay import Replay
from cpsolver.formats.rulefile import load_rules
from cpsolver.game.history import History
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules
from cpsolver.scoresheet.setting_up import usual_names
from cpsolver.scoresheet.sheet import Scoresheet

_WRITTEN_ANEW = re.compile(rf"player\d+|{LAST_RACKS.pattern}")


def sheet_to_save(sheet: Scoresheet) -> str:
    """As other programs take it."""
    racks = "" if sheet.is_over else rack_pragma(sheet.game.to_move, sheet.position.rack)
    return write_history(sheet.history) + racks


def sheet_to_keep(sheet: Scoresheet) -> str:
    """With every rack."""
    racks = (rack_pragma(seat, rack) for seat, rack in enumerate(sheet.written_racks))
    return write_history(sheet.history) + "".join(racks)


def read_sheet(text: str, chosen: Rules | None) -> Scoresheet:
    """Any program's GCG. A line that cannot be played is an error."""
    history = _limited(text)
    sheet = _sheet(history, start_of(history, chosen))
    return sheet.with_proven_racks() if sheet.turns and not sheet.start.empty_bag else sheet


def read_kept_sheet(text: str, own: Rules | None) -> Scoresheet:
    """What `sheet_to_keep` wrote. That names its rules in full, unless they are one's `own`."""
    history = _limited(text)
    description = history.pragmas.get("description", "")
    digest = re.search(r" rules (\w+);", description) if description.startswith(START) else None
    start = start_of(history, own if digest else load_rules())
    if digest and not start.rules.digest.startswith(digest[1]):
        raise InputError("this game has rules from another file: give that one with `rules=`")
    return _sheet(history, start)


def _limited(text: str) -> History:
    if len(text.encode()) > limits.SHEET_BYTES:
        raise InputError(f"a game on the page is limited to {limits.SHEET_BYTES:,} bytes")
    if len((history := read_gcg(text)).events) > limits.SHEET_EVENTS:
        raise InputError(f"a game on the page is limited to {limits.SHEET_EVENTS:,} events")
    return history


def _sheet(history: History, start: Position) -> Scoresheet:
    replay = Replay(history, start)
    for step in (steps := replay.steps):
        if step.error:
            with located(line=step.event.line):
                raise step.error
    players = len(start.scores)
    first = next((step.seat for step in steps if step.event.is_turn), 0)
    seats = [(first + later) % players for later in range(players)]  # whoever began has seat 0
    nicknames = dict(zip(seats, usual_nicknames(players), strict=True))
    names = [history.full_name(seat) or replay.nicknames[seat] for seat in seats]
    racks = [history.last_rack(seat) for seat in range(players)]
    if not steps:
        racks[:2] = racks[0] or str(start.rack), racks[1] or str(start.opponent or "")
    racks[replay.game.to_move] = history.incomplete_rack or racks[replay.game.to_move]
    return Scoresheet(
        replace(start, scores=tuple(start.scores[seat] for seat in seats)),
        tuple(name or usual for name, usual in zip(names, usual_names(players), strict=True)),
        tuple(_rack(racks[seat], start.rules) for seat in seats),
        tuple(replace(step.event, player=nicknames[step.seat]) for step in steps),
        {name: text for name, text in history.pragmas.items() if _is_extra(name, text)},
    )


def _rack(text: str, rules: Rules) -> Rack:
    with suppress(InputError):  # it can be typed again, and the game is worth more
        return read_rack(text, rules)
    return Rack.of(rules.alphabet)


def _is_extra(pragma: str, text: str) -> bool:
    return not (_WRITTEN_ANEW.fullmatch(pragma) or text.startswith(START))
