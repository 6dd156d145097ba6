"""The tiles that lie on a board."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cpsolver.game.alphabet import GAP, Tile
from cpsolver.game.frozen import FrozenDict, freeze
from cpsolver.game.notebook import Pictured
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules
from cpsolver.game.square import Square

Tiles = Mapping[Square, Tile]


@dataclass(frozen=True, repr=False)
class Board(Pictured):
    """A rule set's board, with the tile on each square that has one."""

    rules: Rules
    tiles: Tiles = field(default_factory=FrozenDict)

    def __post_init__(self) -> None:
        freeze(self, "tiles")

    def with_tiles(self, placed: Tiles) -> "Board":
        return Board(self.rules, {**self.tiles, **placed})

    def letter(self, square: Square | str) -> str | None:
        """What a square reads, in capitals, or None if it is empty."""
        tile = self.tiles.get(Square.named(square) if isinstance(square, str) else square)
        return None if tile is None else self.rules.alphabet.letters[tile.letter]

    @cached_property
    def letters(self) -> bytes:
        """Each square's letter, or GAP, by the square's number."""
        rows = [bytearray([GAP]) * self.rules.width for _ in self.rules.layout]
        for (row, column), (letter, _) in self.tiles.items():
            rows[row][column] = letter
        return b"".join(rows)

    @cached_property
    def spent(self) -> Rack:
        """The tiles of the set that lie on the board."""
        return Rack.spent_on(self.rules.alphabet, self.tiles.values())

    def __repr__(self) -> str:
        return f"<Board {self.rules.name}, {len(self.tiles)} tiles>"
