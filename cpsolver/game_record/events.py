"""The events of a written game, and their replay by the referee."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from cpsolver.errors import Error, IllegalPlay, InputError, quoted
from cpsolver.game import Play, Position, Rules
from cpsolver.game.ending import Ending
from cpsolver.game.game import Game, after_unchecked, deal_unknown_tiles, with_item
from cpsolver.game.notation import read_move, read_tiles, salvage_move
from cpsolver.game.position import SeenTurn
from cpsolver.game.rack import Rack, shortfall
from cpsolver.referee.judge import judge

EventKind = Literal[
    "play", "pass", "exchange", "withdrawn", "challenge", "out", "leftovers", "time", "unreadable"
]


@dataclass(frozen=True)
class Event:
    """One line of a game. `move` is a play's square and word, or the tiles swapped or left."""

    seat: int
    kind: EventKind
    rack: str = ""
    move: str = ""
    score: int | None = None
    total: int | None = None
    note: str = ""
    line: int = field(default=0, compare=False)  # in its file
    player: str = field(default="", compare=False)  # the nickname on that line

    @property
    def is_turn(self) -> bool:
        return self.kind in ("play", "pass", "exchange")

    @property
    def is_ending(self) -> bool:
        return self.kind in ("out", "leftovers")


def known(rack: str) -> str:
    """The rack's text, or "" for the placeholders that programs write for an unknown rack."""
    return "" if rack.upper() in ("UNKNOWN", "_") else rack


def tiles_in(text: str, rules: Rules) -> Rack | None:
    """The tiles that a record names, or None if it names none or they cannot be read."""
    with suppress(InputError):
        return read_tiles(text, rules.alphabet) or None
    return None


@dataclass(frozen=True)
class ReplayStep:
    """One event of a record as it was replayed: the game before it, and its play or its error."""

    event: Event
    game: Game
    points: int  # what the event adds to the player's total, as recorded
    totals_known: bool  # false if an unreadable line may have changed the player's total
    play: Play | None = None  # as the referee scores it
    withdrawn: "ReplayStep | None" = None  # the play that this event takes back
    error: Error | None = None  # why the event could not be played
    is_withdrawn: bool = False  # a later event takes this play back

    @property
    def seat(self) -> int:
        return self.event.seat

    @property
    def rack(self) -> Rack | None:
        """The tiles that were written down, which may be too few or too many."""
        return tiles_in(known(self.event.rack), self.game.rules)

    @property
    def true_rack(self) -> Rack:
        """The written rack, or none if it is too long or only repeats the tiles played."""
        rack, rules = self.rack, self.game.rules
        stands_in = rack and rack == self.given_up and len(rack) < self.game.held[self.seat]
        if not rack or stands_in or len(rack) > rules.rack_size:
            return Rack.of(rules.alphabet)
        return rack

    @property
    def exchanged(self) -> Rack | None:
        """The tiles swapped, unless only their number was written down."""
        return tiles_in(self.event.move, self.game.rules) if self.event.kind == "exchange" else None

    @property
    def is_unnamed_exchange(self) -> bool:
        return self.event.kind == "exchange" and not self.exchanged

    @property
    def given_up(self) -> Rack | None:
        return self.play.spent if self.play else self.exchanged

    @property
    def spent(self) -> Rack:
        """The tiles that are known to have left the rack for good."""
        return (None if self.is_withdrawn else self.given_up) or Rack.of(self.game.rules.alphabet)

    @property
    def kept(self) -> Rack:
        """The written tiles that are known to have stayed on the rack."""
        rack = None if self.is_unnamed_exchange else self.rack
        return rack - self.spent if rack else Rack.of(self.game.rules.alphabet)

    @property
    def total(self) -> int:
        """The player's total after the event, as recorded."""
        recorded = self.event.total
        return self.game.scores[self.seat] + self.points if recorded is None else recorded

    @property
    def seen(self) -> SeenTurn:
        """The turn as the opponent saw it. A withdrawn play comes to a pass."""
        play, move = None if self.is_withdrawn else self.play, self.event.move
        counted = int(move[:9]) if self.is_unnamed_exchange and move.isdecimal() else 0
        exchanged = min(len(self.exchanged or ()) or counted, self.game.rules.rack_size)
        return SeenTurn(play or Play(self.game.board), len(self.game.bag), exchanged)

    def shortfall(self, rack: Rack) -> str:
        given_up = self.given_up
        return shortfall(rack, given_up) if given_up else ""


def replay(start: Position, events: Iterable[Event]) -> tuple[list[ReplayStep], Game]:
    """A step for each event, and the game after the last. An event that is wrong raises nothing."""
    game, steps = deal_unknown_tiles(start), list[ReplayStep]()
    last_play: int | None = None  # the step that a withdrawal would take back
    totals_known, any_error = [True] * len(start.scores), False
    for event in events:
        if event.is_turn and event.seat != game.to_move:
            game = replace(game, to_move=event.seat)
        step = ReplayStep(event, game, event.score or 0, totals_known[event.seat])
        if event.kind != "withdrawn":
            step = _judged(step)
        elif last_play is None or steps[last_play].seat != event.seat:
            step = replace(step, error=IllegalPlay("there is no play of this player's to withdraw"))
        else:
            steps[last_play] = withdrawn = replace(steps[last_play], is_withdrawn=True)
            points = step.points or -withdrawn.points  # some programs write +0
            step = replace(step, withdrawn=withdrawn, points=points)
        if event.is_turn or event.kind == "withdrawn":
            last_play = len(steps) if event.kind == "play" else None
        if event.kind == "unreadable" or event.total is not None:
            totals_known[event.seat] = event.total is not None
        steps.append(step)
        game, any_error = _game_after(step, any_error), any_error or step.error is not None
    return steps, game


def _judged(step: ReplayStep) -> ReplayStep:
    """The step with its play as the referee scores it, or else with its error."""
    event, board = step.event, step.game.board
    if event.kind == "unreadable":
        return replace(step, error=InputError(f"{quoted(event.move, 60)} is not an event"))
    try:
        if event.kind == "play":
            return replace(step, play=judge(board, read_move(event.move, board, typed=False)))
    except Error as error:
        return replace(step, error=error)
    return step


def _game_after(step: ReplayStep, follows_an_error: bool) -> Game:
    game = step.game
    if step.withdrawn:  # the turn comes to a pass
        game = after_unchecked(step.withdrawn.game, Play(step.withdrawn.game.board))
    elif step.event.is_turn and follows_an_error and isinstance(step.error, IllegalPlay):
        # The play probably fails only because tiles are missing from the board, so lay its own.
        game = after_unchecked(game, Play(game.board, salvage_move(step.event.move, game.board)))
    elif step.event.is_turn:
        game = after_unchecked(game, step.play or Play(game.board))
    scores = with_item(step.game.scores, step.seat, step.total)
    return game if game.scores == scores else replace(game, scores=scores)


def turn_event(seat: int, rack: Rack, play: Play, total: int) -> Event:
    kind: EventKind = "play" if play.placed else "exchange" if play.exchanged else "pass"
    move = gcg_move(play) if play.placed else str(play.given_up)
    return Event(seat, kind, str(rack), move, play.score, total)


def ending_event(ending: Ending, total: int) -> Event:
    tiles = str(ending.tiles)
    if ending.went_out:
        return Event(ending.seat, "out", "", tiles, ending.points, total)
    return Event(ending.seat, "leftovers", tiles, tiles, ending.points, total)


def gcg_move(play: Play) -> str:
    """A play's square and word, with a dot for each tile that was on the board."""
    tile = r"\[[^\]]*\]|."
    return re.sub(r"\((.*?)\)", lambda old: re.sub(tile, ".", old[1]), play.standard_notation)
