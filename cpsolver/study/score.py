"""Scoring one play."""

from dataclasses import replace

from cpsolver.arguments import checked
from cpsolver.errors import log
from cpsolver.formats.positions import make_move
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.board import Board
from cpsolver.game.play import Play, expect_score
from cpsolver.game.position import Position
from cpsolver.referee.judge import judge, tiles_added
from cpsolver.referee.oddities import play_oddities


@checked
def score(
    before: Position | Board,
    play: str | Play | Position | Board,
    *,
    words: WordsLike = None,
    expect: int | None = None,
    encoding: str | None = None,
) -> Play:
    """Score a move such as "8H QUIZ", or the difference between two boards.

    A wrong placement, or a score other than `expect`, raises IllegalPlay. Tiles that the rack or
    the set lacks are only `warnings`, and so are words outside the list, if one is given.
    """
    board = _board(before)
    if isinstance(play, str | Play):
        scored = make_move(board, play)
    else:
        scored = judge(board, tiles_added(board, _board(play)))
    rack = before.rack if isinstance(before, Position) else None
    lexicon = None if words is None else load_words(words, board.rules, encoding=encoding)
    warnings = tuple(play_oddities(scored, rack, lexicon))
    for warning in warnings:
        log.warning("%s", warning)
    expect_score(scored, expect)
    return replace(scored, leave=rack - scored.spent if rack else None, warnings=warnings)


def _board(source: Position | Board) -> Board:
    return source if isinstance(source, Board) else source.board
