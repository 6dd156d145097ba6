"""`GameRecord`: the one model of a written game, for GCG files and for games kept on the page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile, zip_longest

from cpsolver.errors import located
from cpsolver.game import Position, Rack, Rules
from cpsolver.game.containers import FrozenDict, freeze
from cpsolver.game.game import Game, with_item
from cpsolver.game.position import SeenTurn
from .events import Event, ReplayStep, replay, tiles_in
from .known_racks import KnownRacks

_USUAL_NICKNAMES = ("first", "second", "third", "fourth")


@dataclass(frozen=True, repr=False)
class GameRecord:
    """What was written down of a game, mistakes and partial racks included. `load_game` makes one.

    Unlike a `Game`, it has no bag to draw from. With no events it is just a position.
    """

    start: Position
    names: tuple[str, ...]  # the players', by seat
    events: tuple[Event, ...] = ()
    last_racks: tuple[str, ...] = ()  # by seat, after the last event, as they were written
    nicknames: tuple[str, ...] = ()  # what GCG calls each seat; by default first, second, ...
    pragmas: Mapping[str, str] = field(default_factory=FrozenDict)  # title, lexicon, note, ...
    next_seat: int | None = None  # who moves next, if `up_to` has cut the record short
    file: str = field(default="the game", compare=False)  # its name in messages

    def __post_init__(self) -> None:
        seats = range(len(self.names))
        usual = (*_USUAL_NICKNAMES, *(f"player{seat + 1}" for seat in seats[4:]))
        nicknames = [given or usual[seat] for seat, given in zip_longest(seats, self.nicknames)]
        object.__setattr__(self, "nicknames", tuple(nicknames))
        object.__setattr__(self, "last_racks", self.last_racks or ("",) * len(seats))
        freeze(self, "pragmas")

    @classmethod
    def starting_at(cls, start: Position, names: tuple[str, ...]) -> "GameRecord":
        racks = str(start.rack), str(start.opponent or ""), *[""] * (len(names) - 2)
        opponent = start.opponent if start.empty_bag else None
        return cls(replace(start, opponent=opponent, held=0, has_ended=False), names, (), racks)

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def steps(self) -> list[ReplayStep]:
        """Each event, replayed by the referee."""
        return self._replay[0]

    @cached_property
    def turns(self) -> list[ReplayStep]:
        """The steps that are plays, exchanges or passes."""
        return [step for step in self.steps if step.event.is_turn]

    @property
    def has_ending(self) -> bool:
        """Whether the tiles left at the end have been scored."""
        return any(event.is_ending for event in self.events)

    @property
    def is_over(self) -> bool:
        return self.has_ending or bool(self.turns and self.game.is_over)

    @property
    def is_final(self) -> bool:
        """Whether the game is over, and its totals wait for no ending."""
        has_none = self.rules.leftovers == "none" or not any(self.game.held)
        return self.has_ending or (self.is_over and has_none)

    @cached_property
    def written_racks(self) -> tuple[Rack, ...]:
        """The `last_racks` as tiles. One that cannot be a rack counts as not written."""
        racks = (tiles_in(text, self.rules) for text in self.last_racks)
        nothing, size = Rack.of(self.rules.alphabet), self.rules.rack_size
        return tuple(rack if rack and len(rack) <= size else nothing for rack in racks)

    def seats_called(self, name: str) -> tuple[int, ...]:
        """The seats of the players with this name or nickname, however it is typed."""
        pairs = enumerate(zip(self.names, self.nicknames, strict=True))
        return tuple(seat for seat, names in pairs if _folded(name) in map(_folded, names))

    def event_number(self, turn: int) -> int:
        """Where a turn stands among the events. Both count from 0."""
        return [number for number, event in enumerate(self.events) if event.is_turn][turn]

    def with_racks(self, racks: Iterable[Rack]) -> "GameRecord":
        return replace(self, last_racks=tuple(map(str, racks)))

    def under(self, rules: Rules) -> "GameRecord":
        """With equal rules that have another name, word list or leave values."""
        return replace(self, start=self.start.under(rules))

    @cached_property
    def game(self) -> Game:
        """The game now, with the written racks. With the bag empty, one rack implies the other."""
        game = self._replay[1]
        game = game if self.next_seat is None else replace(game, to_move=self.next_seat)
        if self.start.empty_bag:
            return game
        racks = self.written_racks
        unknown = tuple(max(0, n - len(rack)) for n, rack in zip(game.held, racks, strict=True))
        rest = self.rules.bag - sum(racks, game.board.spent)
        if self.events and not game.bag and sum(unknown) == max(unknown) == len(rest):
            seat = unknown.index(len(rest))
            racks, unknown = with_item(racks, seat, racks[seat] + rest), (0,) * len(racks)
        return replace(game, racks=racks, unknown=unknown)

    @cached_property
    def position(self) -> Position:
        """The position now, with both racks as they are written."""
        game, is_puzzle = self.game, self.start.empty_bag
        other = game.racks[1 - game.to_move] if len(game.racks) == 2 else None
        seen = replace(game.position, opponent=other, empty_bag=is_puzzle, has_ended=self.is_over)
        seen = replace(seen, other_turns=self._other_turns(len(self.turns), game.to_move))
        return seen if self.events else replace(seen, held=0)

    def position_after(self, turns: int) -> Position:
        """What the mover saw after so many turns, with the rack as the whole record proves it."""
        is_last = turns == len(self.turns)
        game = self._replay[1] if is_last else self.turns[turns].game
        seen = replace(
            game.position,
            rack=self._known_racks.rack(turns, game.to_move),
            empty_bag=self.start.empty_bag,
            list_name=self.start.list_name,
            has_ended=is_last and self.is_over,
            other_turns=self._other_turns(turns, game.to_move),
        )
        if self.start.empty_bag:
            return replace(seen, opponent=game.position.unseen)
        shown = self._known_racks.shown(turns, (game.to_move + 1) % len(game.racks))
        if turns:
            is_all_there = len(game.racks) == 2 and not (game.bag or seen.unknown)
            shown = seen.unseen if shown and is_all_there else shown - (shown - seen.unseen)
        return replace(seen, opponent=shown)

    def rack_after(self, turns: int) -> Rack:
        """The mover's rack: the whole of it if the record proves that, or else as written."""
        step = self.turns[turns]
        return self._known_racks.whole_rack(turns, step.seat) or step.true_rack

    def up_to(self, turns: int | None) -> "GameRecord":
        """The record cut short after so many turns, with what the mover then knew of the racks."""
        if turns is None or turns >= len(self.turns):
            return self
        step = self.turns[turns]
        shown = tuple(self._known_racks.shown(turns, seat) for seat in range(len(self.names)))
        racks = with_item(shown, step.seat, self.rack_after(turns))
        events = self.events[: self.event_number(turns)]
        earlier = replace(self, events=events, next_seat=step.seat)
        return earlier.with_racks(step.game.racks if self.start.empty_bag else racks)

    def with_proven_racks(self) -> "GameRecord":
        """With what the turns prove added to the last racks: a whole rack, or withdrawn tiles."""
        known, now = self._known_racks, len(self.turns)
        return self.with_racks(
            known.whole_rack(now, seat) or written or known.shown(now, seat)
            for seat, written in enumerate(self.written_racks)
        )

    def check_playable(self, turns: int | None = None) -> None:
        """Raise the error of the first event that cannot be played, before a turn or anywhere."""
        for step in self.steps:
            if turns in range(len(self.turns)) and step is self.turns[turns or 0]:
                return
            if step.error:
                with located(line=step.event.line):
                    raise step.error

    def _other_turns(self, turns: int, mover: int) -> tuple[SeenTurn, ...]:
        """The other player's last two turns, the latest first, while the players took turns."""
        steps = self.turns[:turns][:-4:-2] if len(self.names) == 2 else []
        sound = takewhile(lambda step: step.seat != mover and not step.error, steps)
        return tuple(step.seen for step in sound)

    @cached_property
    def _replay(self) -> tuple[list[ReplayStep], Game]:
        return replay(self.start, self.events)

    @cached_property
    def _known_racks(self) -> KnownRacks:
        return KnownRacks(self.start, *self._replay, self.written_racks)

    def __repr__(self) -> str:
        return f"<GameRecord {' v '.join(self.names)}, {len(self.turns)} turns>"


def usual_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))


def _folded(name: str) -> str:
    """GCG writes the spaces of a nickname as underscores."""
    return " ".join(name.replace("_", " ").casefold().split())
