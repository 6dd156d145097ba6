"""Scoring one play."""

from dataclasses import replace

from cpsolver.arguments import checked
from cpsolver.errors import log
from cpsolver.formats.positions import make_move
from cpsolver.formats.wordlist import WordLists, WordsLike, source_of
from cpsolver.game.board import Board
from cpsolver.game.play import Play, expect_score
from cpsolver.game.position import Position, opening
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
    position, lexicon = before if isinstance(before, Position) else opening(board.rules), None
    if words is not None and source_of(words, board.rules) is not None:
        lexicon = WordLists(words, encoding).for_position(position)
    elif words is not None and position.list_name:
        log.warning(
            "%s is not loaded, so no word is checked: give it with `words=`", position.list_name
        )
    warnings = tuple(play_oddities(scored, rack, lexicon))
    for warning in warnings:
        log.warning("%s", warning)
    expect_score(scored, expect)
    leave, word_list = rack - scored.spent if rack else None, getattr(lexicon, "name", "")
    return replace(scored, leave=leave, warnings=warnings, word_list=word_list)


def _board(source: Position | Board) -> Board:
    return source if isinstance(source, Board) else source.board
