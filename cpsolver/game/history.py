"""A game as it was written down, which may be wrong."""

from dataclasses import dataclass, field
from typing import Literal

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


@dataclass(frozen=True)
class History:
    """The events, and the pragmas (player1, title, rack2, ...) by name."""

    events: tuple[Event, ...]
    pragmas: dict[str, str] = field(default_factory=dict)

    def nickname(self, seat: int) -> str | None:
        """The player in seat 0 or 1, if a pragma names one."""
        return next(iter(self.pragmas.get(f"player{seat + 1}", "").split()), None)

    def full_name(self, seat: int) -> str | None:
        names = self.pragmas.get(f"player{seat + 1}", "").split(maxsplit=1)
        return names[-1] if names else None

    def last_rack(self, seat: int) -> str:
        """The tiles held after the last event, if a pragma gives them."""
        return self.pragmas.get(f"rack{seat + 1}", "")
