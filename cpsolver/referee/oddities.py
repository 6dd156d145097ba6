"""What is strange about a position, though puzzles and real games have it."""

import re

from cpsolver.game.alphabet import GAP
from cpsolver.game.board import Board
from cpsolver.game.lexicon import Lexicon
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
    letters, width = board.letters, board.rules.width
    rows = [letters[start : start + width] for start in range(0, len(letters), width)]
    lines = bytes([GAP]).join(rows + [letters[column::width] for column in range(width)])
    return [lexicon.spell(word) for word in _WORD.findall(lines) if not lexicon.holds(word)]
