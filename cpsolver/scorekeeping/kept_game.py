"""A game that is kept on the page, and its variation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cpsolver.errors import InputError, quoted
from cpsolver.formats.wordlist import share_a_language
from cpsolver.game.game import with_item
from cpsolver.game.position import NO_TILE, RACK, RULES, Doubt, Position, doubts_except
from cpsolver.game.square import is_square
from cpsolver.game_record.record import GameRecord, usual_names
from .amending import Amendment, bonus_in, challenges_of, with_turn_amended
from .editing import without_last_turn
from .practice import Exercise, Opponent, without_racks_of
from .racks import with_past_rack

USUAL_LIST = ""


@dataclass(frozen=True)
class KeptGame:
    """A game on the page: its record, its word list, and any variation that is being tried.

    A variation has the game's first turns or, if it was set up by hand, a start of its own.
    """

    record: GameRecord
    variation: GameRecord | None = None  # while there is one, changes go to it
    branch: int = 0  # how many of the game's turns come before the variation
    title: str = ""
    word_list: str = USUAL_LIST  # the key of the list, as the page sends it
    ban: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    revision: int = 0  # counts the changes, so that two tabs cannot undo each other's
    doubts: tuple[Doubt, ...] = ()  # about the record's start, if that was read from a screenshot
    practice: Opponent | Exercise | None = None  # while there is any, cpsolver deals the tiles

    @property
    def current(self) -> GameRecord:
        return self.variation or self.record

    @property
    def label(self) -> str:
        names = self.record.names
        is_game = self.record.events or names != usual_names(len(names))
        return self.title or (" v ".join(names) if is_game else "Untitled board")

    def as_seen(self) -> "KeptGame":
        """Without the tiles of any opponent that cpsolver plays. Only this reaches the page."""
        if not isinstance(self.practice, Opponent):
            return self
        return replace(self, record=without_racks_of(self.practice.seat, self.record))

    def has_the_turns_of(self, other: "KeptGame") -> bool:
        is_same_line = (self.variation is None) == (other.variation is None)
        return is_same_line and self.current.events == other.current.events

    def drops_variation_of(self, earlier: "KeptGame") -> bool:
        """Whether turns that were tried, or a position that was set up, are now gone."""
        tried = earlier.variation
        if not tried or earlier._follows_the_game(tried):
            return False
        return not self.variation or _moves(self.variation)[: len(tried.turns)] != _moves(tried)

    def with_words_of(self, other: "KeptGame") -> "KeptGame":
        """With another game's word list, bans and allowed words, unless its language differs."""
        fits = share_a_language(self.record.rules, other.record.rules)
        other = other if fits else KeptGame(self.record)
        return replace(self, word_list=other.word_list, ban=other.ban, allow=other.allow)

    def without_doubt(self, name: str) -> "KeptGame":
        return replace(self, doubts=doubts_except(name, self.doubts))

    def without_doubts_changed_since(self, earlier: "KeptGame") -> "KeptGame":
        """What the user has typed over or cleared is no longer the screenshot's reading."""
        now, before = self.record.start, earlier.record.start
        if before.board.tiles and not now.board.tiles:
            return replace(self, doubts=())
        kept = (d for d in self.doubts if _reading(now, d.name) == _reading(before, d.name))
        return replace(self, doubts=tuple(kept))

    def continued(self, turns: int | None, record: GameRecord) -> "KeptGame":
        """Go on from so many turns with this record. Going on from the past makes a variation."""
        is_latest = turns is None or turns >= len(self.record.turns)
        if is_latest and not self.variation:
            return replace(self, record=record)
        return self.trying(turns, record)

    def trying(self, turns: int | None, record: GameRecord) -> "KeptGame":
        left = self.current.up_to(turns)
        if not self._follows_the_game(left):
            return replace(self, variation=record)
        branch = len(left.turns)
        if len(record.turns) == branch + 1:
            record = self._with_next_rack(record)
        return replace(self, variation=record, branch=branch)

    def without_variation(self) -> "KeptGame":
        return replace(self, variation=None, branch=0)

    @property
    def is_only_a_rack(self) -> bool:
        """Whether the variation is a turn of the game, with another rack and nothing played."""
        line = self.variation
        return bool(line and self._follows_the_game(line) and self.record.turns[len(line.turns) :])

    def with_rack_recorded(self) -> "KeptGame":
        """Write each rack that was typed in the variation into the game itself."""
        if not self.is_only_a_rack:
            raise InputError("there is no rack to write in")
        record, turn = self.record, len(self.current.turns)
        before = record.up_to(turn).written_racks
        for seat, rack in enumerate(self.current.written_racks):
            if rack and rack != before[seat]:
                record = with_past_rack(record, turn, seat, rack)
        return replace(self, record=record).without_variation()

    @property
    def is_only_a_turn(self) -> bool:
        """Whether the variation is one other turn, in place of one of the game's."""
        line, turn = self.variation, self.branch
        is_single = line and len(line.turns) == turn + 1 <= len(self.record.turns)
        return bool(line and is_single and self._follows_the_game(line.up_to(turn)))

    def with_turn_recorded(self) -> "KeptGame":
        """Put the variation's one turn in the game itself, which keeps its later turns."""
        if not self.is_only_a_turn:
            raise InputError("there is no single turn to write in")
        tried = self.current.turns[-1]
        bonus = bonus_in(challenges_of(self.record, self.branch))
        move = tried.play or f"-{tried.event.move}"
        amendment = Amendment(move, str(tried.true_rack), bonus=bonus if tried.play else 0)
        record = with_turn_amended(self.record, self.branch, amendment)
        return replace(self, record=record).without_variation()

    def taken_back(self) -> "KeptGame":
        """Take back one turn. A variation ends when it has no turn of its own left."""
        if not self.variation:
            return replace(self, record=without_last_turn(self.record))
        if self.is_only_a_rack:
            raise InputError("the variation has no turn of its own to take back")
        earlier = without_last_turn(self.variation)
        is_spent = self._follows_the_game(earlier)
        return self.without_variation() if is_spent else replace(self, variation=earlier)

    def _follows_the_game(self, line: GameRecord) -> bool:
        own, other = self.record.start, line.start
        is_same_start = (own.board, own.scores) == (other.board, other.scores)
        return is_same_start and line.events == self.record.events[: len(line.events)]

    def _with_next_rack(self, line: GameRecord) -> GameRecord:
        """In a variation, give the next player the rack that they held in the game."""
        for turn in self.record.turns[len(line.turns) :][:1]:
            if turn.seat == line.game.to_move and not line.written_racks[turn.seat]:
                rack = self.record.rack_after(len(line.turns))
                return line.with_racks(with_item(line.written_racks, turn.seat, rack))
        return line


def doubts_in(readings: Mapping[str, Sequence[str]]) -> tuple[Doubt, ...]:
    """Doubts as JSON has them."""
    for name, each in readings.items():
        if not (each and (name in (RACK, RULES) or is_square(name))):
            raise InputError(f"doubts: {quoted(name)} is no square with its readings")
    return tuple(Doubt(name, tuple(each)) for name, each in readings.items())


def _reading(start: Position, name: str) -> str | None:
    """What a position has for the subject of a doubt, or None for a square that it lacks."""
    if name in (RACK, RULES):
        return str(start.rack) if name == RACK else start.rules.name
    tile = start.board.tiles.get(square := start.board.square(name))
    return start.rules.alphabet.face(tile) if tile else NO_TILE if start.rules.has(square) else None


def _moves(record: GameRecord) -> list[tuple[str, str]]:
    return [(turn.event.kind, turn.event.move) for turn in record.turns]
