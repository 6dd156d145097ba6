"""What is strange about a position, though puzzles and real games have it."""

import re

from cpsolver.game.board import Board
from cpsolver.game.lexicon import GAP, Lexicon
from cpsolver.game.position import Position

_WORD = re.compile(b"[^%c]{2,}" % GAP)


def oddities(position: Position, lexicon: Lexicon | None) -> list[str]:
    found = []
    if extra := position.board.spent + position.rack - position.rules.bag:
        found.append(f"the position has more tiles than the set holds: {extra} too many")
    if lexicon is not None and (words := _unlisted(position.board, lexicon)):
        found.append(f"on the board but not in the word list: {', '.join(words)}")
    return found


def _unlisted(board: Board, lexicon: Lexicon) -> list[str]:
    stride = board.rules.width + 1
    rows = bytearray([GAP]) * (stride * (board.rules.height + 1))
    for (row, column), tile in board.tiles.items():
        rows[row * stride + column] = tile.letter
    lines = b"".join([rows, *(rows[column::stride] for column in range(stride))])
    return [lexicon.spell(word) for word in _WORD.findall(lines) if not lexicon.holds(word)]
