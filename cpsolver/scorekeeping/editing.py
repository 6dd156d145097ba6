"""Changes to a game record: its start and its latest turn. Each returns a new record."""

import re
from dataclasses import replace
from typing import Any

from cpsolver import limits
from cpsolver.arguments import check_range
from cpsolver.errors import IllegalPlay, InputError, quoted
from cpsolver.formats.cgp import TOTAL
from cpsolver.formats.gcg import PRAGMAS
from cpsolver.formats.moves import read_turn
from cpsolver.formats.positions import position, with_turns_left
from cpsolver.game import Board, Play, Position, Rules, Tile, Tiles
from cpsolver.game.game import exchange_fault, why_illegal, with_item
from cpsolver.game.notation import in_usual_form, read_rack
from cpsolver.game.position import NO_TILE, RACK
from cpsolver.game_record.events import turn_event
from cpsolver.game_record.record import GameRecord, usual_names
from .racks import with_rack
from .totals import with_any_ending, with_ending_anew, with_events


def restarted(record: GameRecord) -> GameRecord:
    """A new record that starts from the position which this one has reached."""
    if not record.events:
        return record
    seat = record.game.to_move
    return GameRecord.starting_at(record.position, record.names[seat:] + record.names[:seat])


def with_tiles(record: GameRecord, tiles: Tiles) -> GameRecord:
    """Put these tiles, and no others, on the board at the start."""
    return _changed(record, board=Board(record.rules, tiles))


def with_start_corrected(record: GameRecord, name: str, reading: str) -> GameRecord:
    """Correct a square of the start, or its rack. Every turn must still score as it is written."""
    if name == RACK and record.events:
        raise InputError("a turn was made from that rack: take it back first")
    if name == RACK:
        return with_rack(record, 0, reading)
    tiles, square = dict(record.start.board.tiles), record.start.board.square(name)
    tiles.pop(square, None)
    if reading != NO_TILE:
        tiles[square] = record.rules.alphabet.tile(reading)
    changed = replace(record, start=replace(record.start, board=Board(record.rules, tiles)))
    _check_turns(changed, f"that reading of {name}")
    return changed


def with_score(record: GameRecord, seat: int, total: str) -> GameRecord:
    if not re.fullmatch(TOTAL, digits := total.strip() or "0"):
        raise InputError(f"a score is a whole number, and not {quoted(total)}")
    return _changed(record, scores=with_item(record.start.scores, seat, int(digits)))


def with_empty_bag(record: GameRecord, is_empty: bool) -> GameRecord:
    if is_empty and len(record.names) != 2:
        raise InputError("a puzzle with no bag is for two players")
    opponent = record.written_racks[1] if is_empty else None
    return _changed(record, empty_bag=is_empty, opponent=opponent)


def with_last_turns(record: GameRecord, turns_left: int | None) -> GameRecord:
    """Say how many turns are left, in a position that was set up with its bag empty."""
    if turns_left is not None:
        with_turns_left(record.start, turns_left)  # which refuses them, if there are tiles to draw
    return _changed(record, turns_left=turns_left)


def with_name(record: GameRecord, seat: int, name: str) -> GameRecord:
    name = short_name(name) or usual_names(len(record.names))[seat]
    if name in with_item(record.names, seat, ""):
        raise InputError(f"two players cannot both be called {quoted(name)}")
    return replace(record, names=with_item(record.names, seat, name))


def short_name(text: str) -> str:
    if len(name := " ".join(text.split())) > limits.NAME_LENGTH:
        raise InputError(f"a name is limited to {limits.NAME_LENGTH} characters")
    return name


def new_record(rules: Rules, names: list[str]) -> GameRecord:
    check_range("players", len(names), 2, limits.PLAYERS)
    start = position(rules=rules, scores=[0] * len(names))
    record = GameRecord.starting_at(start, ("",) * len(names))
    for seat, name in enumerate(names):
        record = with_name(record, seat, name)
    return record


def with_rules(record: GameRecord, rules: Rules) -> GameRecord:
    """Change the rules, keeping the same tiles. Every turn must still score as it is written."""
    start = record.start
    changed = replace(
        record,
        start=Position(
            _board_under(rules, start.board),
            read_rack(start.rack, rules),
            start.scores,
            opponent=start.opponent and read_rack(start.opponent, rules),
            scoreless_turns=start.scoreless_turns,
            empty_bag=start.empty_bag,
            turns_left=start.turns_left if rules.last_turns == record.rules.last_turns else None,
        ),
        last_racks=tuple(str(read_rack(rack, rules)) for rack in record.written_racks),
        pragmas={name: text for name, text in record.pragmas.items() if name not in PRAGMAS},
    )
    _check_turns(changed, f"the {rules.name} rules")
    old = record.rules
    is_alike = (rules.alphabet, rules.leftovers) == (old.alphabet, old.leftovers)
    return changed if is_alike else with_ending_anew(changed)


def _check_turns(record: GameRecord, change: str) -> None:
    for number, turn in enumerate(record.turns, 1):
        if turn.error or (turn.play and turn.play.score != turn.points):
            cause = turn.error or f"it would not score {turn.points}"
            raise InputError(f"turn {number} does not fit {change}: {cause}")


def _board_under(rules: Rules, board: Board) -> Board:
    tiles = {}
    for square, tile in board.tiles.items():
        letter = board.rules.alphabet.letters[tile.letter]
        if not rules.has(square) or letter not in rules.alphabet.letters:
            raise InputError(f"the {letter} on {square} has no place in the {rules.name} rules")
        tiles[square] = Tile(rules.alphabet.letters.index(letter), tile.blank)
    return Board(rules, tiles)


def _changed(record: GameRecord, **changes: Any) -> GameRecord:
    """Only a game's starting position can be edited; later ones follow from its turns."""
    if record.events:
        raise InputError("the game has begun, so its start cannot be changed")
    return replace(record, start=replace(record.start, **changes))


def with_turn(record: GameRecord, move: str | Play, *, typed: bool = True) -> GameRecord:
    """Add a turn: a move, "pass", "exchange QV", or "-3" for an exchange of unseen tiles.

    Unless it was `typed`, small letters are blanks even with no capital among them. A word that is
    not in the list stands, as it does at a real board until it is challenged.
    """
    game = record.game
    seat, rack = game.to_move, game.racks[game.to_move]
    move = in_usual_form(move) if isinstance(move, str) else move
    unseen_swap = re.fullmatch(r"\s*-\s*([1-9][0-9]?)\s*", move) if isinstance(move, str) else None
    play = Play(game.board) if unseen_swap else read_turn(record.position, move, typed=typed)
    record.position.known_turns_left()  # without them, the game could not be ended
    if fault := turn_fault(record, play):
        raise IllegalPlay(fault)
    shown = rack + (play.given_up - rack)
    event = turn_event(seat, shown, play, game.scores[seat] + play.score)
    if unseen_swap:
        _check_swap(record, int(unseen_swap[1]))
        event = replace(event, kind="exchange", move=unseen_swap[1])
    written = record.written_racks  # a rack that only follows from another is not written down
    kept = written[seat] - (rack if unseen_swap else play.given_up)
    longer = replace(record, events=(*record.events, event), next_seat=None)
    return with_any_ending(longer.with_racks(with_item(written, seat, kept)))


def turn_fault(record: GameRecord, play: Play) -> str:
    return "the game is over" if record.has_ending else why_illegal(record.game, play)


def without_last_turn(record: GameRecord) -> GameRecord:
    if not record.turns:
        raise InputError("there is no turn to take back")
    earlier, last = record.up_to(len(record.turns) - 1), record.turns[-1]
    overtime = [event for event in record.events[len(earlier.events) :] if event.kind == "time"]
    if overtime and earlier.turns:
        earlier = with_events(earlier, [*earlier.events, *overtime])
    return earlier.with_racks(with_item(record.written_racks, last.seat, last.true_rack))


def _check_swap(record: GameRecord, tiles: int) -> None:
    game = record.game
    if tiles > (held := game.held[game.to_move]):
        raise IllegalPlay(f"{tiles} tiles cannot be exchanged from a rack of {held}")
    if fault := exchange_fault(record.rules, len(game.bag), tiles):
        raise IllegalPlay(fault)
