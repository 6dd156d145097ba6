"""The runs of tiles on a whole board, whoever played them.

The graph finds the words of a play. A search looks at thousands of boards, so this scans instead.
"""

import re
from collections.abc import Callable

from cpsolver.game.alphabet import GAP
from cpsolver.game.board import Board
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.square import Square

_RUN = re.compile(b"[^%c]{2,}" % GAP)


def runs_on(board: Board, skip: Callable[[bytes], bool] = lambda _: False) -> list[list[Square]]:
    """The squares of each run of two tiles or more, across and then down."""
    letters, width, squares = board.letters, board.rules.width, board.rules.squares
    rows = [letters[start : start + width] for start in range(0, len(letters), width)]
    return [
        [squares[n][line] if down else squares[line][n] for n in range(*run.span())]
        for down, lines in enumerate([rows, [letters[column::width] for column in range(width)]])
        for line, text in enumerate(lines)
        for run in _RUN.finditer(text)
        if not skip(run[0])
    ]


def unlisted_runs(board: Board, lexicon: Lexicon) -> list[list[Square]]:
    return runs_on(board, skip=lexicon.holds)
