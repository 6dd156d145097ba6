"""A position: what the player to move can see."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cpsolver.arguments import check_range
from cpsolver.errors import NOWHERE, InputError, Origin
from .board import Board
from .ending import has_ended, last_turns_in_all, most_scoreless, one_turn_later
from .play import Play
from .rack import Rack
from .rules import Rules

PHASES = OPENING, MIDDLE, LATE, ENDGAME = "opening", "middle game", "pre-endgame", "endgame"
RACK, RULES, NO_TILE = "rack", "rules", "."


class Doubt(NamedTuple):
    """A part of a screenshot that may have been misread: a square such as H8, `rack` or `rules`."""

    name: str
    readings: tuple[str, ...]  # the one that is used, and then any that are nearly as likely

    @property
    def looks_covered(self) -> bool:
        return self.readings == (NO_TILE,)


def doubts_except(name: str, doubts: tuple[Doubt, ...]) -> tuple[Doubt, ...]:
    return tuple(doubt for doubt in doubts if doubt.name != name)


class SeenTurn(NamedTuple):
    """A turn as the opponent saw it, who is shown neither the tiles kept nor those exchanged."""

    play: Play  # with no tiles, unless some were laid
    in_bag: int  # before the turn
    exchanged: int = 0  # how many tiles

    @classmethod
    def of(cls, play: Play, in_bag: int) -> "SeenTurn":
        shown = Play(play.board, play.placed, play.words, play.bonus)
        return cls(shown, in_bag, len(play.exchanged or ()))

    @property
    def kept(self) -> int:
        """How many tiles of a full rack it kept."""
        return self.play.board.rules.rack_size - len(self.play.placed) - self.exchanged

    @property
    def notation(self) -> str:
        return f"-{self.exchanged}" if self.exchanged else self.play.notation


@dataclass(frozen=True)
class Position:
    """A board, the mover's rack (empty if unknown), the scores and any other known tiles."""

    board: Board
    rack: Rack
    scores: tuple[int, ...] = (0, 0)  # one for each player in turn, from the mover
    options: str = field(default="", compare=False)  # the rule options that its CGP stated
    opponent: Rack | None = None  # the part of the other rack that is known
    scoreless_turns: int = 0  # how many of the latest turns laid no tiles
    empty_bag: bool = False  # only the two racks are left, whatever the board lacks
    list_name: str = field(default="", compare=False)  # the word list that its text names
    origin: Origin = field(default=NOWHERE, compare=False, repr=False)
    # These two are known only for a position that was taken from a game.
    held: int = field(default=0, compare=False)  # how many tiles the mover has, known or not
    has_ended: bool = field(default=False, compare=False)
    # Under rules with last turns, once the bag is empty: all players' together, if that is known.
    turns_left: int | None = None
    doubts: tuple[Doubt, ...] = field(default=(), compare=False)  # if it is from a screenshot
    # In a game for two: the other player's last turn and the one before, as far as they are known.
    other_turns: tuple[SeenTurn, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "scores", tuple(self.scores))
        object.__setattr__(self, "opponent", self.opponent or None)
        if self.turns_left is not None and not self.is_in_last_turns:
            object.__setattr__(self, "turns_left", None)
        if self.turns_left is not None:
            most = last_turns_in_all(self.rules, len(self.scores)) or 0
            check_range("turns left", self.turns_left, 0, most)

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def unseen(self) -> Rack:
        """The tiles in the bag or on another rack."""
        if self.empty_bag:
            return self.opponent or Rack.of(self.rules.alphabet)
        return self.rules.bag - self.board.spent - self.rack

    @property
    def hidden(self) -> Rack:
        """The unseen tiles that are not known to be on the other rack."""
        return self.unseen - self.opponent if self.opponent else self.unseen

    @property
    def unknown(self) -> int:
        """How many of the mover's tiles are missing from `rack`, as in many a recorded game."""
        return 0 if self.empty_bag else max(0, self.held - len(self.rack))

    @property
    def bag_size(self) -> int:
        """The unseen tiles, less the mover's unknown ones and a full rack for each other player."""
        on_racks = self.unknown + self.rules.rack_size * (len(self.scores) - 1)
        return max(0, len(self.unseen) - on_racks)

    @property
    def is_in_last_turns(self) -> bool:
        """Whether the rules have last turns, and the racks hold all that is off the board."""
        on_racks = self.rules.rack_size * len(self.scores)
        return self.rules.last_turns > 0 and len(self.rack) + len(self.unseen) <= on_racks

    def known_turns_left(self) -> int | None:
        """`turns_left`, for an answer that depends on it. It is None only if there is no limit."""
        if self.turns_left is None and self.is_in_last_turns:
            most = last_turns_in_all(self.rules, len(self.scores))
            raise InputError(
                "the bag is empty, and it is not known how many of the game's last turns are left",
                argument="turns_left",
                advice=f"give `turns_left=`, from 1 if this turn is the last, to {most} if the turn"
                " before it emptied the bag",
            )
        return self.turns_left

    def under(self, rules: Rules) -> "Position":
        """With equal rules that have another name, word list or leave values."""
        return replace(self, board=replace(self.board, rules=rules))

    def ends_with(self, play: Play) -> bool:
        """Whether a play ends the game: by going out, or as its last turn or last scoreless one."""
        before = replace(self, rack=play.rack or self.rack)
        keeps_tiles = before.rack - play.spent or before.unknown
        goes_out = bool(play.placed) and not keeps_tiles and not before.bag_size
        scoreless = scoreless_after(self.scoreless_turns, play)
        turns_left = one_turn_later(self.known_turns_left())
        return has_ended(self.rules, self.scores, scoreless, goes_out, turns_left)

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


def opening(rules: Rules) -> Position:
    """The position before any tile is drawn."""
    return Position(Board(rules), Rack.of(rules.alphabet))


def check_not_over(position: Position) -> None:
    if position.scoreless_turns >= most_scoreless(position.rules, position.scores):
        raise InputError(f"the game is over, after {position.scoreless_turns} scoreless turns")
    if position.has_ended:
        raise InputError("the game is over: pick one of its turns with `turn=`")
    if position.turns_left == 0:
        raise InputError("the game is over, since no turns are left")


def scoreless_after(scoreless_turns: int, play: Play) -> int:
    """A play that lays tiles is no scoreless turn, even if it scores 0."""
    return 0 if play.placed else scoreless_turns + 1


def phase_of(in_bag: int, rules: Rules) -> str:
    """The opening takes the first third of the bag, and the pre-endgame the last two racks."""
    if in_bag <= 0:
        return ENDGAME
    if in_bag <= 2 * rules.rack_size:
        return LATE
    return OPENING if 3 * in_bag > 2 * (len(rules.bag) - 2 * rules.rack_size) else MIDDLE
