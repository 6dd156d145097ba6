"""What is strange about a position, though puzzles and real games have it."""

import re

from cpsolver.game.alphabet import GAP
from cpsolver.game.board import Board
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.game.square import Square

_WORD = re.compile(b"[^%c]{2,}" % GAP)


def oddities(position: Position, lexicon: Lexicon | None) -> list[str]:
    found = []
    if extra := position.board.spent + position.rack - position.rules.bag:
        found.append(f"the position has more tiles than the set holds: {extra} too many")
    board = position.board
    if lexicon is not None and (runs := unlisted_words(board, lexicon)):
        words = [lexicon.spell(board.tiles[square].letter for square in run) for run in runs]
        found.append(f"on the board but not in the word list: {', '.join(words)}")
    return found


def unlisted_words(board: Board, lexicon: Lexicon) -> list[list[Square]]:
    """The squares of each word on a board that the list lacks."""
    letters, width, squares = board.letters, board.rules.width, board.rules.squares
    rows = [letters[start : start + width] for start in range(0, len(letters), width)]
    return [
        [squares[n][line] if down else squares[line][n] for n in range(*word.span())]
        for down, lines in enumerate([rows, [letters[column::width] for column in range(width)]])
        for line, text in enumerate(lines)
        for word in _WORD.finditer(text)
        if not lexicon.holds(word[0])
    ]
