"""What the player to move can see."""

from dataclasses import dataclass, replace

from cpsolver.errors import InputError
from cpsolver.game.board import Board
from cpsolver.game.play import Play
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules


@dataclass(frozen=True)
class Position:
    """A board and the mover's rack, which is empty where it is not known."""

    board: Board
    rack: Rack
    scores: tuple[int, int] = (0, 0)  # the mover's first
    options: str = ""  # the CGP options that changed the rules, to be written again
    opponent: Rack | None = None  # the part of the other rack that is known

    def __post_init__(self) -> None:
        if not (isinstance(self.board, Board) and isinstance(self.rack, Rack)):
            raise InputError("a Position takes a Board and a Rack: for text, call position()")

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def unseen(self) -> Rack:
        """The tiles in the bag or on the opponent's rack."""
        return self.rules.bag - self.board.spent - self.rack

    @property
    def bag_size(self) -> int:
        """The unseen tiles, less a full rack for the opponent."""
        return max(0, len(self.unseen) - self.rules.rack_size)

    def ends_with(self, play: Play) -> bool:
        """Whether a play goes out, which ends the game."""
        held = replace(self, rack=play.rack or self.rack)
        return bool(play.placed) and not held.rack - play.spent and not held.bag_size

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()
