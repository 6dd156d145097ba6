"""Playing through a recorded game, whatever mistakes it has."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from cpsolver.errors import Error, IllegalPlay, InputError, quoted
from cpsolver.formats.cgp import with_options
from cpsolver.formats.move import read_move, read_tiles, salvage_move
from cpsolver.game.board import Board
from cpsolver.game.history import Event, History
from cpsolver.game.play import Play
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules
from cpsolver.referee.judge import judge

_OPTIONS = {"game-type": "var", "tile-distribution": "ld", "board-layout": "bdn"}


@dataclass(frozen=True)
class Step:
    """An event, with the state of the game before it."""

    event: Event
    seat: int  # 0 or 1
    board: Board
    scores: tuple[int, int]  # by seat
    held: int  # how many tiles the player must have had
    points: int  # what the event adds to the player's total, as recorded
    totals_known: bool  # false where an unreadable line may have changed the player's total
    play: Play | None = None  # as the referee scores it
    withdrawn: "Step | None" = None  # the play that this event takes back
    error: Error | None = None  # why the event could not be played

    @property
    def rack(self) -> Rack | None:
        """The tiles that were written down, which may be too few or too many."""
        return None if self.event.rack == "UNKNOWN" else self._tiles(self.event.rack)

    @property
    def exchanged(self) -> Rack | None:
        """The tiles swapped, unless only their number was written down."""
        return self._tiles(self.event.move) if self.event.kind == "exchange" else None

    def _tiles(self, text: str) -> Rack | None:
        with suppress(InputError):
            return read_tiles(text, self.board.rules.alphabet) or None
        return None


class Replay:
    """Iterating gives the steps. After that, `board` and `scores` are the final ones."""

    def __init__(self, history: History, rules: Rules) -> None:
        pragmas = history.pragmas
        options = {short: pragmas[name] for name, short in _OPTIONS.items() if pragmas.get(name)}
        self.history, self.rules = history, with_options(rules, options)
        self.board = Board(self.rules)
        self.scores = [0, 0]
        self.to_move = 0
        self.nicknames = [history.nickname(0), history.nickname(1)]
        self._movers = {event.player for event in history.events if event.kind != "unreadable"}
        self._held = [self.rules.rack_size] * 2
        self._last_play: Step | None = None
        self._tiles_lost = False
        self._totals_known = [True, True]

    def __iter__(self) -> Iterator[Step]:
        for event in self.history.events:
            seat = self._seat(event)
            before = self.board, (self.scores[0], self.scores[1]), self._held[seat]
            points, play, withdrawn, error = event.score or 0, None, None, None
            try:
                if event.kind == "withdrawn":
                    withdrawn = self._withdraw(seat)
                    points = points or -withdrawn.points  # some programs write +0
                elif event.kind == "play":
                    play = self._play(event, seat)
                elif event.kind == "unreadable":
                    raise InputError(f"{quoted(event.move, 60)} is not an event")
            except Error as caught:
                error, self._tiles_lost = caught, True
            step = Step(
                event, seat, *before, points, self._totals_known[seat], play, withdrawn, error
            )
            if event.kind == "unreadable" or event.total is not None:
                self._totals_known[seat] = event.total is not None
            self.scores[seat] = self.scores[seat] + points if event.total is None else event.total
            if event.is_turn:
                self.to_move = 1 - seat
                self._last_play = step if event.kind == "play" else None
            yield step

    def _seat(self, event: Event) -> int:
        """A nickname that tells nothing leaves the order of play to go by."""
        if event.player in self._movers and event.player not in self.nicknames:
            for seat in (self.to_move, 1 - self.to_move):
                if self.nicknames[seat] not in self._movers:
                    self.nicknames[seat] = event.player
                    break
        if self.nicknames.count(event.player) == 1:
            return self.nicknames.index(event.player)
        return 1 - self.to_move if event.kind in ("withdrawn", "challenge", "out") else self.to_move

    def _play(self, event: Event, seat: int) -> Play:
        try:
            play = judge(self.board, read_move(event.move, self.board, typed=False))
        except IllegalPlay:
            if self._tiles_lost:  # likely the earlier line's fault, so do not pass it on
                self.board = self.board.with_tiles(salvage_move(event.move, self.board))
            raise
        in_bag = max(0, len(self.rules.bag) - len(self.board.tiles) - sum(self._held))
        self._held[seat] -= max(0, len(play.placed) - in_bag)
        self.board = play.after
        return play

    def _withdraw(self, seat: int) -> Step:
        step, self._last_play = self._last_play, None
        if step is None or step.seat != seat:
            raise IllegalPlay("there is no play of this player's to withdraw")
        self.board, self._held[seat] = step.board, step.held
        return step
