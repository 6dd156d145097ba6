"""Changing a position by hand. Turns led to the old one, so only a sheet's start can be set up."""

import re
from dataclasses import replace
from typing import Any

from cpsolver import limits
from cpsolver.arguments import check_range
from cpsolver.errors import InputError, quoted
from cpsolver.formats.cgp import TOTAL
from cpsolver.formats.gcg import PRAGMAS
from cpsolver.formats.move import read_rack
from cpsolver.formats.positions import position
from cpsolver.game.alphabet import Tile
from cpsolver.game.board import Board, Tiles
from cpsolver.game.game import with_item
from cpsolver.game.position import Position
from cpsolver.game.rules import Rules
from cpsolver.scoresheet.sheet import Scoresheet
from cpsolver.scoresheet.turns import with_ending_anew


def usual_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))


def afresh(sheet: Scoresheet) -> Scoresheet:
    """The position that a sheet has reached, as the start of another."""
    if not sheet.events:
        return sheet
    seat = sheet.game.to_move
    return Scoresheet.of(sheet.position, sheet.names[seat:] + sheet.names[:seat])


def with_tiles(sheet: Scoresheet, tiles: Tiles) -> Scoresheet:
    """These and no others are on the board."""
    return _changed(sheet, board=Board(sheet.rules, tiles))


def with_score(sheet: Scoresheet, seat: int, total: str) -> Scoresheet:
    if not re.fullmatch(TOTAL, digits := total.strip() or "0"):
        raise InputError(f"a score is a whole number, and not {quoted(total)}")
    return _changed(sheet, scores=with_item(sheet.start.scores, seat, int(digits)))


def with_empty_bag(sheet: Scoresheet, is_empty: bool) -> Scoresheet:
    if is_empty and len(sheet.names) != 2:
        raise InputError("a puzzle with no bag is for two players")
    return _changed(
        sheet, empty_bag=is_empty, opponent=sheet.written_racks[1] if is_empty else None
    )


def with_name(sheet: Scoresheet, seat: int, name: str) -> Scoresheet:
    name = short_name(name) or usual_names(len(sheet.names))[seat]
    if name in with_item(sheet.names, seat, ""):
        raise InputError(f"two players cannot both be called {quoted(name)}")
    return replace(sheet, names=with_item(sheet.names, seat, name))


def short_name(text: str) -> str:
    if len(name := " ".join(text.split())) > limits.NAME_LENGTH:
        raise InputError(f"a name is limited to {limits.NAME_LENGTH} characters")
    return name


def new_sheet(rules: Rules, names: list[str]) -> Scoresheet:
    check_range("players", len(names), 2, limits.PLAYERS)
    start = position(rules=rules, scores=[0] * len(names))
    sheet = Scoresheet.of(start, ("",) * len(names))
    for seat, name in enumerate(names):
        sheet = with_name(sheet, seat, name)
    return sheet


def with_rules(sheet: Scoresheet, rules: Rules) -> Scoresheet:
    """The same tiles on the same squares. Any turns must score as they are written."""
    start = sheet.start
    changed = replace(
        sheet,
        start=Position(
            _board_under(rules, start.board),
            read_rack(start.rack, rules),
            start.scores,
            opponent=start.opponent and read_rack(start.opponent, rules),
            scoreless_turns=start.scoreless_turns,
            empty_bag=start.empty_bag,
        ),
        written_racks=tuple(read_rack(rack, rules) for rack in sheet.written_racks),
        pragmas={name: text for name, text in sheet.pragmas.items() if name not in PRAGMAS},
    )
    for number, turn in enumerate(changed.turns, 1):
        if turn.error or (turn.play and turn.play.score != turn.points):
            cause = turn.error or f"it would not score {turn.points}"
            raise InputError(f"turn {number} does not fit the {rules.name} rules: {cause}")
    return changed if rules.alphabet == sheet.rules.alphabet else with_ending_anew(changed)


def _board_under(rules: Rules, board: Board) -> Board:
    tiles = {}
    for square, tile in board.tiles.items():
        letter = board.rules.alphabet.letters[tile.letter]
        if not rules.has(square) or letter not in rules.alphabet.letters:
            raise InputError(f"the {letter} on {square} has no place in the {rules.name} rules")
        tiles[square] = Tile(rules.alphabet.letters.index(letter), tile.blank)
    return Board(rules, tiles)


def _changed(sheet: Scoresheet, **changes: Any) -> Scoresheet:
    if sheet.events:
        raise InputError("the game has begun, so its start cannot be changed")
    return replace(sheet, start=replace(sheet.start, **changes))
