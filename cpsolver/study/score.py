"""Scoring one play."""

from dataclasses import replace

from cpsolver.arguments import checked
from cpsolver.formats.positions import make_move
from cpsolver.game.board import Board
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.referee.judge import judge, tiles_added


@checked
def score(before: Position | Board, play: str | Play | Position | Board) -> Play:
    """Score a move such as "8H QUIZ", or the difference between two boards.

    The placement is checked and raises IllegalPlay. The words and the rack are not checked.
    """
    board = _board(before)
    if isinstance(play, str | Play):
        scored = make_move(board, play)
    else:
        scored = judge(board, tiles_added(board, _board(play)))
    if isinstance(before, Board) or not before.rack:
        return scored
    return replace(scored, leave=before.rack - scored.spent)


def _board(source: Position | Board) -> Board:
    return source if isinstance(source, Board) else source.board
