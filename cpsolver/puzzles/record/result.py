"""What the hunt for a record gives: a game that the referee has replayed, and a bound."""

from dataclasses import dataclass, field
from typing import Literal

from cpsolver.errors import IllegalPlay
from cpsolver.formats.gcg_writing import gcg_of
from cpsolver.formats.rulefile import load_rules
from cpsolver.game.board import Board
from cpsolver.game.play import Play
from cpsolver.game.position import opening
from cpsolver.puzzles.record.dealing import as_turns, dealt
from cpsolver.puzzles.record.puzzle import Placements, Puzzle
from cpsolver.referee.judge import judge, word_fault


@dataclass(frozen=True)
class Record:
    """The last play of `game` scores `score`, and no turn of any game scores more than `bound`.

    The status is `optimal` only when the two meet; if both are 0 with no game, no such turn exists.
    The plays come from one tile set, but no racks are dealt. `dealable` says whether two players
    could make them. If not, their game would end too soon, and its best turn may score less.
    """

    status: Literal["optimal", "time_limit"]
    score: int
    bound: int
    seconds: float
    game: tuple[Play, ...]
    dealable: bool | None = field(init=False)  # None with no game
    word_list: str = ""  # which one was used

    def __post_init__(self) -> None:
        object.__setattr__(self, "dealable", bool(dealt(tuple(self.game))) if self.game else None)

    @property
    def gcg(self) -> str:
        """The game as GCG, with any passes that dealing it needs. A rack is the tiles placed."""
        turns = as_turns(tuple(self.game))
        return gcg_of(opening(self.game[0].board.rules if self.game else load_rules()), turns)

    def _repr_svg_(self) -> str | None:
        return self.game[-1]._repr_svg_() if self.game else None


def replayed(puzzle: Puzzle, game: Placements) -> tuple[Play, ...]:
    """The scored plays, or IllegalPlay unless they are legal, in the list and from one tile set."""
    board, plays = Board(puzzle.rules), []
    for placed in game:
        plays.append(play := judge(board, placed))
        board = play.after
        if fault := word_fault(play, puzzle.lexicon):
            raise IllegalPlay(fault)
        if extra := board.spent - puzzle.rules.bag:
            raise IllegalPlay(f"the game takes more tiles than the set holds: {extra}")
    if game and puzzle.tiles not in (None, len(game[-1])):
        raise IllegalPlay(f"the last play does not have {puzzle.tiles} tiles")
    return tuple(plays)
