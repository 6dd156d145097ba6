"""Every cross word that a last turn can form: one tile completes it, between legal parts."""

from bisect import bisect
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from cpsolver.game.alphabet import Alphabet
from cpsolver.game.lexicon import Letters, Lexicon
from cpsolver.game.rules import Rules
from cpsolver.game.square import Square
from cpsolver.puzzles.record.puzzle import Cross, Puzzle, cross_weights
from cpsolver.runtime.clock import Clock
from cpsolver.solver.arrays import Bools, Ints


class Hooks:
    """One entry in each array for each cross word, and for each letter on its own.

    letter: the tile placed
    before, after: how many tiles lie on each side of it
    counts, value: how many of each letter those are, and their face value
    blanked: the face value that the word must lose to blanks, even with the set to itself
    """

    def __init__(self, rules: Rules, lexicon: Lexicon, clock: Clock) -> None:
        self.rules, alphabet = rules, rules.alphabet
        groups = [(np.arange(alphabet.blank, dtype=np.uint8)[:, None], 0)]
        for length, shelf in lexicon.shelves.items():
            for place in range(length if length <= max(rules.height, rules.width) else 0):
                clock.check()
                words = shelf.words[_are_legal(lexicon, shelf.words[:, :place])]
                words = words[_are_legal(lexicon, words[:, place + 1 :])]
                groups.append((words[blanks_for(words, alphabet)[0] <= rules.bag.blanks], place))
        sizes = [len(words) for words, _ in groups]
        self._groups, self._firsts = groups, [0, *accumulate(sizes)]
        self.letter: Letters = np.hstack([words[:, place] for words, place in groups])
        self.before: Ints = np.repeat([place for _, place in groups], sizes)
        self.after: Ints = (
            np.repeat([words.shape[1] for words, _ in groups], sizes) - self.before - 1
        )
        self.crossed: Bools = self.before + self.after > 0
        self.counts = np.vstack(
            [letter_counts(w, alphabet) for w, _ in clock.while_running(groups)]
        )
        self.counts[np.arange(len(self.letter)), self.letter] -= 1
        self.value: Ints = self.counts @ np.array(alphabet.values[:-1])
        blanked = [blanks_for(words, alphabet)[1] for words, _ in clock.while_running(groups)]
        self.blanked: Ints = np.hstack(blanked)
        self._best: dict[object, Ints] = {}

    def cross(self, number: int) -> Cross:
        group = bisect(self._firsts, number) - 1
        words, place = self._groups[group]
        return Cross(words[number - self._firsts[group]].tobytes(), place)

    def fitting(self, square: Square, down: bool) -> Bools:
        """Those that stay on the board when they cross a main word at this square."""
        line, lines = (square.column, self.rules.width) if down else (square.row, self.rules.height)
        return (self.before <= line) & (self.after < lines - line)

    def points(self, square: Square, chosen: Ints) -> Ints:
        """What they score at a square, with no blanks."""
        for_placed, for_others = cross_weights(self.rules, square)
        placed = np.array(self.rules.alphabet.values)[self.letter[chosen]]
        points = for_placed * placed + for_others * self.value[chosen]
        return np.asarray(points * self.crossed[chosen])

    def best(self, square: Square, down: bool) -> Ints:
        """By letter: the most that a cross word can score at a square."""
        for_placed, for_others = cross_weights(self.rules, square)
        if (key := (down, square[down], for_placed, for_others)) not in self._best:
            chosen = np.flatnonzero(self.fitting(square, down))
            points = self.points(square, chosen) - for_others * self.blanked[chosen]
            best = np.zeros(self.rules.alphabet.blank, np.int64)
            np.maximum.at(best, self.letter[chosen], points)
            self._best[key] = best
        return self._best[key]


_latest: dict[tuple[Rules, Lexicon], Hooks] = {}


def hooks_of(puzzle: Puzzle, clock: Clock) -> Hooks:
    """The last ones made are kept, since a worker needs them for task after task."""
    if (hooks := _latest.get(key := (puzzle.rules, puzzle.lexicon))) is None:
        _latest.clear()
        hooks = _latest[key] = Hooks(*key, clock)
    return hooks


def letter_counts(words: Letters, alphabet: Alphabet) -> NDArray[np.int8]:
    counts = np.zeros((len(words), alphabet.blank), np.int8)
    for column in words.T:
        counts[np.arange(len(words)), column] += 1
    return counts


def blanks_for(words: Letters, alphabet: Alphabet) -> tuple[Ints, Ints]:
    """By word: the blanks that it needs, and the face value of the letters that they stand for."""
    short = np.maximum(letter_counts(words, alphabet) - np.array(alphabet.counts[:-1]), 0)
    return short.sum(axis=1), short @ np.array(alphabet.values[:-1])


def _are_legal(lexicon: Lexicon, runs: Letters) -> Bools:
    """Which of these runs can lie on a board by themselves."""
    length = runs.shape[1]
    if length < 2 or length not in lexicon.shelves:
        return np.full(len(runs), length < 2)
    known, asked = (
        np.ascontiguousarray(rows).view(f"S{length}").ravel()
        for rows in (lexicon.shelves[length].words, runs)
    )
    return np.asarray(known[np.searchsorted(known, asked).clip(max=len(known) - 1)] == asked)
