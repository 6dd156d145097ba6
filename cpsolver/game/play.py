"""A play, with the words that it forms and how their scores add up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from cpsolver.errors import IllegalPlay
from .alphabet import Tile
from .board import Board, ShownAsPicture, Tiles
from .containers import FrozenDict, freeze
from .rack import Rack
from .square import Square

BUILT_IN = "built_in_"  # before the name of a built-in term that a user's term hides


class Word(NamedTuple):
    """A word formed. `values` and `letter_premiums` have an entry for each tile."""

    text: str
    score: int
    start: Square
    down: bool
    tiles: tuple[Tile, ...]
    values: tuple[int, ...]
    letter_premiums: tuple[int, ...]
    word_premium: int

    @property
    def squares(self) -> list[Square]:
        return [self.start.step(self.down, i) for i in range(len(self.tiles))]

    @property
    def letters(self) -> bytes:
        """The word as a lexicon holds it."""
        return bytes([tile.letter for tile in self.tiles])

    @property
    def arithmetic(self) -> str:
        """The sum behind the score, such as (3x2 + 1 + 1) x 2."""
        parts = zip(self.values, self.letter_premiums, strict=True)
        letters = " + ".join(f"{value}x{n}" if n > 1 else str(value) for value, n in parts)
        return f"({letters}) x {self.word_premium}" if self.word_premium > 1 else letters


@dataclass(frozen=True, slots=True, repr=False)
class Play(ShownAsPicture):
    """Tiles placed on `board`, or an exchange, or with neither a pass. The main word is first."""

    board: Board
    placed: Tiles = field(default_factory=FrozenDict)
    words: tuple[Word, ...] = ()
    bonus: int = 0
    leave: Rack | None = None
    exchanged: Rack | None = None
    objective: tuple[int | float, ...] = ()  # the value of each objective that was asked
    terms: Mapping[str, int] = field(default_factory=FrozenDict)
    rack: Rack | None = None  # set where the solver chose the rack
    reply: "Play | None" = None
    warnings: tuple[str, ...] = field(default=(), compare=False)  # set by `score`
    word_list: str = field(default="", compare=False)  # the one that `score` checked it against
    rank: int | None = None  # set by `score`: 1 more than the number of better plays

    def __post_init__(self) -> None:
        freeze(self, "placed", "terms")

    @property
    def score(self) -> int:
        return sum([word.score for word in self.words]) + self.bonus

    @property
    def after(self) -> Board:
        """The board once the play is made."""
        return self.board.with_tiles(self.placed) if self.placed else self.board

    @property
    def spent(self) -> Rack:
        """The tiles that are placed."""
        return Rack.spent_on(self.board.rules.alphabet, self.placed.values())

    @property
    def given_up(self) -> Rack:
        """The tiles that leave the rack, for the board or for the bag."""
        return self.exchanged or self.spent

    @property
    def tiles_moved(self) -> tuple[Tiles, Rack | None]:
        """The tiles placed, and those exchanged. Two plays with the same are the same turn."""
        return self.placed, self.exchanged or None

    @property
    def notation(self) -> str:
        """The play as players write it: 8G (FOR)E, or -QV for an exchange."""
        return self._headed_by(self.board.coordinate)

    @property
    def standard_notation(self) -> str:
        """The same with lettered columns, as files have it, however the board is labelled."""
        return self._headed_by(Square.coordinate)

    def _headed_by(self, coordinate: Callable[[Square, bool], str]) -> str:
        if not self.words:
            return f"-{self.exchanged or ''}"
        main, spell = self.words[0], self.board.rules.alphabet.spell
        text = ""
        squares = zip(main.squares, main.tiles, strict=True)
        for is_new, run in groupby(squares, lambda pair: pair[0] in self.placed):
            letters = spell([tile for _, tile in run])
            text += letters if is_new else f"({letters})"
        return f"{coordinate(main.start, main.down)} {text}"

    @property
    def arithmetic(self) -> str:
        """The whole sum on one line."""
        parts = [f"{word.text} {word.arithmetic} = {word.score}" for word in self.words]
        return "; ".join(parts + [f"bonus {self.bonus}"] * bool(self.bonus))

    def __repr__(self) -> str:
        return f"<Play {self.notation} {self.score}>"


def expect_score(play: Play, claimed: int | None) -> None:
    if claimed is not None and claimed - play.score:
        raise IllegalPlay(f"the play scores {play.score}, not {claimed}")


def terms_besides_score(play: Play) -> dict[str, int]:
    """A play's terms, without the one that only repeats its score."""
    score = BUILT_IN + "score" if BUILT_IN + "score" in play.terms else "score"
    return {name: value for name, value in play.terms.items() if name != score}
