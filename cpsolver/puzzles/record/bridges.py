"""A board on its way to being one piece: a skeleton, and words that bridge its gaps."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cpsolver.game.board import Board
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.game.square import Place, Square
from cpsolver.puzzles.record.puzzle import Puzzle, Skeleton, Spelling, board_of
from cpsolver.referee.graph import groups
from cpsolver.referee.runs import unlisted_runs
from cpsolver.solver.arrays import Bools
from cpsolver.solver.candidates.of_position import Candidates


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
        return board_of(self.puzzle.rules, self.spelling)

    @cached_property
    def pieces(self) -> list[list[Place]]:
        """The smallest first. The start square counts as a piece while it is empty."""
        pieces = sorted(map(sorted, groups(self.spelling)), key=len)
        start = self.puzzle.rules.start
        return pieces if start in self.spelling else [[start], *pieces]

    def without(self, squares: set[Square]) -> "Draft":
        kept = tuple([bridge for bridge in self.bridges if squares.isdisjoint(bridge)])
        return Draft(self.puzzle, self.skeleton, kept)

    @cached_property
    def broken(self) -> list[list[Square]]:
        """The runs that are not words. Cross words side by side can make some."""
        return unlisted_runs(self.board, self.puzzle.lexicon)

    def mended(self) -> "Draft | None":
        """Without the bridges that break a word or overdraw the set, if the skeleton does not."""
        rules = self.puzzle.rules
        faults = {square for run in self.broken for square in run}
        if overdrawn := self.skeleton.spare(rules, self.spelling) is None:
            tiles = self.skeleton.final_tiles(rules, self.spelling)
            faults |= {square for square, tile in tiles.items() if tile.blank}
        if len((smaller := self.without(faults)).bridges) < len(self.bridges):
            return smaller.mended()
        return None if overdrawn else self

    def extended(self, run: list[Square], dice: random.Random) -> "Draft | None":
        """With a broken run made into a word."""
        down = run[0].column == run[1].column
        return self._with_word([self._marked([run[0].step(down, -1), run[-1].step(down)])], dice)

    def joined(self, piece: int, dice: random.Random) -> "Draft | None":
        """With a piece joined to another by a bridge, or else by a stub and a bridge."""
        if (draft := self._bridged(piece, dice)) is None and (
            stub := self._with_word([self._touching([self.pieces[piece]])], dice)
        ):
            tip = next(iter(stub.bridges[-1]))
            return stub._bridged(next(n for n, each in enumerate(stub.pieces) if tip in each), dice)
        return draft

    def _bridged(self, piece: int, dice: random.Random) -> "Draft | None":
        own, others = self.pieces[piece], self.pieces[:piece] + self.pieces[piece + 1 :]
        return self._with_word([self._touching([own]), self._touching(others)], dice)

    @cached_property
    def _candidates(self) -> Candidates:
        """With all the spare tiles for a rack."""
        rules = self.puzzle.rules
        spare = self.skeleton.spare(rules, self.spelling) or Rack.of(rules.alphabet)
        return Candidates(Position(self.board, spare), self.puzzle.lexicon)

    def _with_word(self, areas: list[Bools], dice: random.Random) -> "Draft | None":
        """With one more word, which places a tile in each area. A short one is likelier."""
        candidates, squares = self._candidates, self._candidates.slots.squares
        useful = ~self._marked(self.skeleton.clear)[squares].any(axis=0)
        for area in areas:
            useful &= area[squares].any(axis=0)
        numbers, sizes = np.flatnonzero(useful).tolist(), candidates.slots.tiles.tolist()
        numbers.sort(key=lambda number: sizes[number] + 4 * dice.random())
        table = candidates.tables.table(numbers, enough=1)
        if not len(table):
            return None
        word = dice.randrange(len(table))
        slot = candidates.slots[int(table.slot[word])]
        bridge = dict(zip(slot.squares, table.letters[:, word].tolist(), strict=False))
        return Draft(self.puzzle, self.skeleton, (*self.bridges, bridge))

    def _marked(self, squares: Iterable[Place]) -> Bools:
        """By the number of a square, with one more for the padding of short slots."""
        rules = self.puzzle.rules
        marks = np.zeros(rules.height * rules.width + 1, bool)
        marks[[rules.number_of(square) for square in squares if rules.has(square)]] = True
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
