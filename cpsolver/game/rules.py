"""A rule set: the board, the tiles, the rack size and the bonus."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cpsolver.game.alphabet import Alphabet
from cpsolver.game.rack import Rack
from cpsolver.game.square import Square

if TYPE_CHECKING:
    from cpsolver.game.leave_values import LeaveValues

# What each mark of a layout multiplies: (the letter, the word).
PREMIUMS = {
    ".": (1, 1),
    "d": (2, 1),
    "t": (3, 1),
    "q": (4, 1),
    "D": (1, 2),
    "T": (1, 3),
    "Q": (1, 4),
}
PREMIUM_NAMES = {
    "Q": "quadruple word",
    "T": "triple word",
    "D": "double word",
    "q": "quadruple letter",
    "t": "triple letter",
    "d": "double letter",
}


@dataclass(frozen=True, repr=False)
class Rules:
    """Everything that a game depends on but its word list. `load_rules` makes one."""

    name: str
    layout: tuple[str, ...]
    start: Square
    alphabet: Alphabet
    rack_size: int
    bingo_bonus: int
    words: Path | None = None
    capitalised_words: bool = False
    spellings: tuple[tuple[str, str], ...] = ()
    leaves: "LeaveValues | None" = field(default=None, compare=False)

    @cached_property
    def height(self) -> int:
        return len(self.layout)

    @cached_property
    def width(self) -> int:
        return len(self.layout[0])

    @cached_property
    def bag(self) -> Rack:
        """Every tile in the set."""
        return Rack(self.alphabet, self.alphabet.counts)

    @cached_property
    def squares(self) -> tuple[tuple[Square, ...], ...]:
        """Every square, by row and column."""
        columns = range(self.width)
        return tuple(tuple(Square(row, c) for c in columns) for row in range(self.height))

    def has(self, square: Square) -> bool:
        return 0 <= square[0] < self.height and 0 <= square[1] < self.width

    def premium(self, square: Square) -> tuple[int, int]:
        """What a square multiplies a new tile's letter by, and its words."""
        return PREMIUMS[self.layout[square[0]][square[1]]]

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"
