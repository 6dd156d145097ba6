"""A board on its way to being one piece: a skeleton, and words that bridge its gaps."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cpsolver.engine.arrays import Bools
from cpsolver.engine.turn import Turn
from cpsolver.game.alphabet import Tile
from cpsolver.game.board import Board
from cpsolver.game.position import Position
from cpsolver.game.square import Square
from cpsolver.referee.graph import Place, groups
from cpsolver.referee.oddities import unlisted_words
from cpsolver.tasks.record.puzzle import Puzzle, Skeleton, Spelling


@dataclass(frozen=True)
class Draft:
    puzzle: Puzzle
    skeleton: Skeleton
    bridges: tuple[Spelling, ...] = ()

    @cached_property
    def spelling(self) -> Spelling:
        connectors = {at: letter for bridge in self.bridges for at, letter in bridge.items()}
        return connectors | self.skeleton.before

    @cached_property
    def board(self) -> Board:
        return Board(self.puzzle.rules, {at: Tile(letter) for at, letter in self.spelling.items()})

    @cached_property
    def pieces(self) -> list[list[Place]]:
        """The smallest first. The start square counts as a piece while it is empty."""
        pieces = sorted(map(sorted, groups(self.spelling)), key=len)
        start = self.puzzle.rules.start
        return pieces if start in self.spelling else [[start], *pieces]

    def without(self, squares: set[Square]) -> "Draft":
        kept = tuple([bridge for bridge in self.bridges if squares.isdisjoint(bridge)])
        return Draft(self.puzzle, self.skeleton, kept)

    def mended(self) -> "Draft | None":
        """Without the bridges that break a word or overdraw the set; None if that is not enough."""
        draft, rules = self, self.puzzle.rules
        while True:
            faults = {
                at for word in unlisted_words(draft.board, self.puzzle.lexicon) for at in word
            }
            if not faults and self.skeleton.spare(rules, draft.spelling) is None:
                tiles = self.skeleton.tiles(rules, draft.spelling)
                faults = {square for square, tile in tiles.items() if tile.blank}
            if not faults:
                return draft
            if len((smaller := draft.without(faults)).bridges) == len(draft.bridges):
                return None
            draft = smaller

    def with_word(self, piece: int, joining: bool, dice: random.Random) -> "Draft | None":
        """With one more word that touches a piece and, if `joining`, another. Short is likelier."""
        rules, spare = self.puzzle.rules, self.skeleton.spare(self.puzzle.rules, self.spelling)
        if not spare or not self.spelling:
            return None
        turn = Turn(Position(self.board, spare), self.puzzle.lexicon)
        squares = turn.slots.squares
        own, others = self.pieces[piece], self.pieces[:piece] + self.pieces[piece + 1 :]
        useful = self._touching([own])[squares].any(axis=0)
        useful &= ~self._marked([at for at in self.skeleton.clear if rules.has(at)])[squares].any(
            axis=0
        )
        if joining:
            useful &= self._touching(others)[squares].any(axis=0)
        numbers, sizes = np.flatnonzero(useful).tolist(), turn.slots.tiles.tolist()
        numbers.sort(key=lambda number: sizes[number] + 4 * dice.random())
        table = turn.tables.table(numbers, enough=1)
        if not len(table):
            return None
        word = dice.randrange(len(table))
        slot = turn.slots[int(table.slot[word])]
        bridge = dict(zip(slot.squares, table.letters[:, word].tolist(), strict=False))
        return Draft(self.puzzle, self.skeleton, (*self.bridges, bridge))

    def _marked(self, squares: Iterable[Place]) -> Bools:
        """By the number of a square, with one more for the padding of short slots."""
        width = self.puzzle.rules.width
        marks = np.zeros(width * self.puzzle.rules.height + 1, bool)
        marks[[row * width + column for row, column in squares]] = True
        return marks

    def _touching(self, pieces: list[list[Place]]) -> Bools:
        rules = self.puzzle.rules
        squares = [square for piece in pieces for square in piece]
        marks = self._marked(squares)
        grid = marks[:-1].reshape(rules.height, rules.width)
        tiles = grid.copy()
        tiles[rules.start] &= rules.start in self.spelling  # the start must be covered, not passed
        grid[1:] |= tiles[:-1]
        grid[:-1] |= tiles[1:]
        grid[:, 1:] |= tiles[:, :-1]
        grid[:, :-1] |= tiles[:, 1:]
        return marks
