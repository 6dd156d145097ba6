"""A game as it was written down, which may be wrong."""

from dataclasses import dataclass, field
from typing import Literal

from cpsolver import limits

EventKind = Literal[
    "play", "pass", "exchange", "withdrawn", "challenge", "out", "leftovers", "time", "unreadable"
]


@dataclass(frozen=True)
class Event:
    """One line. `move` is a play's square and word, or the tiles exchanged or left at the end."""

    player: str
    kind: EventKind
    rack: str = ""
    move: str = ""
    score: int | None = None
    total: int | None = None
    note: str = ""
    line: int = field(default=0, compare=False)

    @property
    def is_turn(self) -> bool:
        return self.kind in ("play", "pass", "exchange")

    @property
    def is_ending(self) -> bool:
        return self.kind in ("out", "leftovers")


@dataclass(frozen=True)
class History:
    """The events, and the pragmas (player1, title, rack2, ...) by name.

    The pragma `note` is the one that comes before the first event.
    """

    events: tuple[Event, ...]
    pragmas: dict[str, str] = field(default_factory=dict)

    @property
    def players(self) -> int:
        """As many as the pragmas name, or as take their turns in a ring."""
        named = [n for n in range(1, limits.PLAYERS + 1) if f"player{n}" in self.pragmas]
        movers = [event.player for event in self.events if event.is_turn]
        ring = len(set(movers))
        # Until it has come round, a further nickname may be a slip for a named one.
        is_ring = movers[ring:] == movers[:-ring] and (len(movers) > ring or not named)
        return max(2, *named, ring if is_ring and ring <= limits.PLAYERS else 0)

    @property
    def incomplete_rack(self) -> str:
        """That of a turn which was begun and not finished."""
        return known(next(iter(self.pragmas.get("incomplete", "").split()), ""))

    def nickname(self, seat: int) -> str | None:
        """The player in a seat, if a pragma names one."""
        return next(iter(self.pragmas.get(f"player{seat + 1}", "").split()), None)

    def full_name(self, seat: int) -> str | None:
        names = self.pragmas.get(f"player{seat + 1}", "").split(maxsplit=1)
        return names[-1] if names else None

    def last_rack(self, seat: int) -> str:
        """The tiles held after the last event, if a pragma gives them."""
        return known(self.pragmas.get(f"rack{seat + 1}", ""))


def known(rack: str) -> str:
    """Nothing, for what programs write in place of a rack that they do not know."""
    return "" if rack.upper() in ("UNKNOWN", "_") else rack
