"""A rule set: the board, the tiles, the rack size, the bonus and the ending."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from cpsolver.errors import InputError
from .alphabet import Alphabet
from .rack import Rack
from .square import Place, Square

if TYPE_CHECKING:  # it loads NumPy
    from .leave_values import Leaves

Layout = tuple[str, ...]  # rows of the marks in PREMIUMS
Leftovers = Literal["double", "transfer", "none"]
Number = TypeVar("Number", bound=Any)  # a whole number, or an array of them

# What each mark of a layout multiplies: (the letter, the word).
PREMIUMS = {".": (1, 1), "d": (2, 1), "t": (3, 1), "q": (4, 1)}
PREMIUMS |= {"D": (1, 2), "T": (1, 3), "Q": (1, 4)}
PREMIUM_NAMES = {
    "Q": "quadruple word",
    "T": "triple word",
    "D": "double word",
    "q": "quadruple letter",
    "t": "triple letter",
    "d": "double letter",
}


class _FollowsRackSize(int):
    """A rule's number that was left at the rack size, and so follows it when that is replaced."""


_AS_THE_RACK = _FollowsRackSize()


@dataclass(frozen=True, repr=False)
class Rules:
    """Everything that a game depends on but its word list. `load_rules` makes one.

    Rules are equal if they say the same, whatever their name and wherever their files lie.
    """

    name: str = field(compare=False)
    layout: Layout
    start: Square
    alphabet: Alphabet
    rack_size: int
    bingo_bonus: int
    words: Path | None = field(default=None, compare=False)
    capitalised_words: bool = False
    spellings: tuple[tuple[str, str], ...] = ()
    leaves: "Leaves | None" = field(default=None, compare=False)
    most_tiles: int = _AS_THE_RACK  # the most that a turn may place, which earns the bonus
    exchange_limit: int = _AS_THE_RACK  # the fewest tiles that the bag must hold for an exchange
    scoreless_turns: int = 6  # this many in a row end the game
    language: str = field(default="english", compare=False)  # of its words, in small letters
    leftovers: Leftovers = "double"  # how the tiles left at the end count
    last_turns: int = 0  # if not 0, each player has this many turns once the bag is empty
    ends_at_zero: bool = True  # scoreless turns can end a game that stands at 0 to 0
    # If the user gave the `layout`, this is the rule set's own.
    usual_layout: Layout | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for name in ("most_tiles", "exchange_limit"):
            if isinstance(getattr(self, name), _FollowsRackSize):
                object.__setattr__(self, name, _FollowsRackSize(self.rack_size))
        if self.most_tiles > self.rack_size:
            raise InputError(f"most_tiles: cannot be more than the rack_size, {self.rack_size}")

    @cached_property
    def height(self) -> int:
        return len(self.layout)

    @cached_property
    def width(self) -> int:
        return len(self.layout[0])

    @property
    def size(self) -> tuple[int, int]:
        return self.height, self.width

    @cached_property
    def bag(self) -> Rack:
        """Every tile in the set."""
        return Rack(self.alphabet, self.alphabet.counts)

    @cached_property
    def squares(self) -> tuple[tuple[Square, ...], ...]:
        """Every square, by row and column."""
        columns = range(self.width)
        return tuple(tuple(Square(row, c) for c in columns) for row in range(self.height))

    @cached_property
    def digest(self) -> str:
        """A hash of the rules, by which fitted values and games name them.

        It leaves out what does not bear on those values: `ends_at_zero`, and the choice between
        `double` and `transfer`, which give the same spread.
        """
        tiles = self.alphabet
        content = (
            *(self.layout, tuple(self.start), self.rack_size, self.bingo_bonus),
            *(tiles.letters, tiles.smalls, tiles.counts, tiles.values, sorted(tiles.vowels)),
            *(self.most_tiles, self.exchange_limit, self.scoreless_turns),
            *(self.capitalised_words, self.spellings),
            *(["no leftovers"] if self.leftovers == "none" else []),
            *([self.last_turns] if self.last_turns else []),
        )
        return sha256(ascii(content).encode()).hexdigest()

    def number_of(self, square: Place) -> int:
        """A square's number, counting along the rows from 0."""
        return square[0] * self.width + square[1]

    @cached_property
    def by_number(self) -> tuple[Square, ...]:
        return tuple(chain.from_iterable(self.squares))

    def has(self, square: Place) -> bool:
        return 0 <= square[0] < self.height and 0 <= square[1] < self.width

    def premium(self, square: Square) -> tuple[int, int]:
        """What a square multiplies a new tile's letter by, and its words."""
        return PREMIUMS[self.layout[square[0]][square[1]]]

    def is_bingo(self, tiles: Number) -> Number:
        """1 if placing so many tiles earns the bonus, and otherwise 0."""
        return cast(Number, 1 * (tiles == self.most_tiles))

    def bonus(self, tiles: Number) -> Number:
        return cast(Number, self.bingo_bonus * self.is_bingo(tiles))

    def most_exchanged(self, bag_size: int) -> int:
        """How many tiles a turn may swap. The new ones are drawn before the old go back."""
        return min(bag_size, self.rack_size) if bag_size >= self.exchange_limit else 0

    @property
    def out_weight(self) -> int:
        """What each point on a rack costs its holder's spread, if the other player goes out."""
        return 0 if self.leftovers == "none" else 2

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"
