"""The runs of tiles on a whole board, whoever played them.

The graph finds the words of a play. A search looks at thousands of boards, so this scans instead.
"""

import re

from cpsolver.game.alphabet import GAP
from cpsolver.game.board import Board
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.square import Square

_RUN = re.compile(b"[^%c]{2,}" % GAP)


def runs_on(board: Board) -> list[list[Square]]:
    """The squares of each run of two tiles or more, across and then down."""
    squares, height = board.rules.squares, board.rules.height
    return [
        [
            squares[line][n] if line < height else squares[n][line - height]
            for n in range(*run.span())
        ]
        for line, text in enumerate(_lines(board))
        for run in _RUN.finditer(text)
    ]


def unlisted_runs(board: Board, lexicon: Lexicon) -> list[list[Square]]:
    listed = list(map(lexicon.holds, _RUN.findall(bytes([GAP]).join(_lines(board)))))
    if all(listed):
        return []
    return [run for run, is_listed in zip(runs_on(board), listed, strict=True) if not is_listed]


def _lines(board: Board) -> list[bytes]:
    letters, width = board.letters, board.rules.width
    rows = [letters[start : start + width] for start in range(0, len(letters), width)]
    return rows + [letters[column::width] for column in range(width)]
