"""What the hunt for a record gives: a game that the referee has replayed, and a bound."""

from dataclasses import dataclass, field
from itertools import cycle
from typing import Literal

from cpsolver.errors import IllegalPlay
from cpsolver.formats.gcg import gcg_move, write_gcg
from cpsolver.game.board import Board
from cpsolver.game.history import Event, History, Kind
from cpsolver.game.play import Play
from cpsolver.puzzles.record.dealing import dealt
from cpsolver.puzzles.record.puzzle import Game, Puzzle
from cpsolver.referee.judge import judge, unlisted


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

    def __post_init__(self) -> None:
        object.__setattr__(self, "dealable", bool(dealt(self.game)) if self.game else None)

    @property
    def gcg(self) -> str:
        """The game as GCG, with any passes that dealing it needs. A rack is the tiles placed."""
        totals = {"first": 0, "second": 0}
        events = []
        for player, play in zip(cycle(list(totals)), dealt(self.game) or self.game):
            totals[player] += play.score
            kind: Kind = "play" if play.placed else "pass"
            move = gcg_move(play) if play.placed else ""
            events.append(Event(player, kind, str(play.spent), move, play.score, totals[player]))
        pragmas = {"character-encoding": "UTF-8", "player1": "first", "player2": "second"}
        return write_gcg(History(tuple(events), pragmas))

    def _repr_svg_(self) -> str | None:
        return self.game[-1]._repr_svg_() if self.game else None


def replayed(puzzle: Puzzle, game: Game) -> tuple[Play, ...]:
    """The scored plays, or IllegalPlay unless they are legal, in the list and from one tile set."""
    board, plays = Board(puzzle.rules), []
    for placed in game:
        plays.append(play := judge(board, placed))
        board = play.after
        if words := unlisted(play, puzzle.lexicon):
            raise IllegalPlay(f"{words[0]} is not in the word list")
        if extra := board.spent - puzzle.rules.bag:
            raise IllegalPlay(f"the game takes more tiles than the set holds: {extra}")
    if game and puzzle.tiles not in (None, len(game[-1])):
        raise IllegalPlay(f"the last play does not have {puzzle.tiles} tiles")
    return tuple(plays)
