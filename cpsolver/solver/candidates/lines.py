"""The board as one long line: every row, then every column, with walls between.

Each square appears twice, once in each direction, so across and down need no separate code.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cpsolver.game.alphabet import GAP
from cpsolver.game.board import Board
from cpsolver.game.lexicon import Letters
from cpsolver.game.rules import PREMIUMS
from cpsolver.solver.arrays import Bools, Ints


class Layout(NamedTuple):
    """What does not change during a game. A square's number counts along the rows from 0."""

    square: Ints  # by cell; a wall has the number after the last square's
    wall: Bools
    twin: Ints  # by cell: the same square in the other direction
    first_down: int  # the first cell of the columns
    letter_premium: Ints  # by square
    word_premium: Ints


class Lines:
    """The board's cells, and for each gap (an empty cell or a wall) the tiles around it."""

    def __init__(self, board: Board) -> None:
        rules = board.rules
        self.layout = layout = layout_of(rules.layout)
        letters = np.frombuffer(board.letters + bytes([GAP]), np.uint8)
        self.cells: Letters = letters[layout.square]
        values = np.zeros(GAP + 1, np.int64)
        values[: len(rules.alphabet.values)] = rules.alphabet.values
        by_square = values[letters]
        by_square[[rules.number_of(at) for at, tile in board.tiles.items() if tile.blank]] = 0
        self.value_so_far: Ints = by_square[layout.square].cumsum()

        gaps = np.flatnonzero(self.cells == GAP)
        self.gaps: Ints = gaps[1:-1]
        # A tile put in a gap joins the tiles from `starts` up to, but not including, `ends`.
        self.starts: Ints = gaps[:-2] + 1
        self.ends: Ints = gaps[2:]
        self.walls: Bools = layout.wall[self.gaps]
        self.squares: Ints = layout.square[self.gaps]
        self.twins: Ints = np.searchsorted(self.gaps, layout.twin[self.gaps])

    def value(self, starts: Ints, ends: Ints) -> Ints:
        """The face value of the tiles in runs of cells."""
        return self.value_so_far[ends - 1] - self.value_so_far[starts - 1]


@lru_cache(maxsize=16)
def layout_of(rows: tuple[str, ...]) -> Layout:
    premiums = np.array([*(PREMIUMS[mark] for row in rows for mark in row), (1, 1)])
    wall = len(premiums) - 1
    grid = np.arange(wall).reshape(len(rows), -1)
    across, down = (
        np.pad(lines, ((0, 0), (0, 1)), constant_values=wall).ravel() for lines in (grid, grid.T)
    )
    square = np.concatenate([[wall], across, down, [wall]])
    pairs = np.argsort(square, kind="stable")[: 2 * wall].reshape(-1, 2)
    twin = np.zeros_like(square)
    twin[pairs] = pairs[:, ::-1]
    return Layout(square, square == wall, twin, 1 + len(across), premiums[:, 0], premiums[:, 1])
