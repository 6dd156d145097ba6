"""Word tables: the words that fit a slot's pattern, its cross words and the rack."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import compress, pairwise
from operator import or_

import numpy as np

from cpsolver.game.lexicon import Lexicon, WordSet, members
from cpsolver.solver.arrays import Bools, Ints
from cpsolver.solver.candidates.anagrams import Anagrams
from cpsolver.solver.candidates.slots import Slots
from cpsolver.solver.candidates.tile_pool import TilePool


@dataclass(frozen=True, eq=False)
class Table:
    """Words in slots, grouped by slot. Blanks are not placed yet: that is left to the solver."""

    pool: TilePool
    slot: Ints  # by word
    word: Ints  # where it begins in the lexicon's text
    letters: Ints  # one row for each tile placed, one column for each word

    def __len__(self) -> int:
        return len(self.slot)

    def __getitem__(self, chosen: Ints | Bools | slice) -> "Table":
        numbers = np.arange(len(self))[chosen]
        # Indexing would lay the rows across each other in memory, and slow every later step.
        part = Table(
            self.pool, self.slot[numbers], self.word[numbers], self.letters.take(numbers, 1)
        )
        if "short" in vars(self):
            vars(part)["short"] = self.short.take(numbers, 1)
        return part

    @cached_property
    def short(self) -> Bools:
        """The copies of a letter beyond the real tiles in the pool. Each takes a blank."""
        letters = self.letters.astype(np.uint8)
        earlier = np.zeros_like(letters)
        for apart in range(1, len(letters)):
            earlier[apart:] += letters[apart:] == letters[:-apart]
        return np.asarray(earlier >= np.minimum(self.pool.counts, 255).astype(np.uint8)[letters])

    @cached_property
    def spare_blanks(self) -> Ints:
        """By word: the blanks that it does not need."""
        return np.asarray(self.pool.blanks - self.short.sum(axis=0))

    def by_slot(self) -> Iterator[tuple[int, slice]]:
        """Each slot's number, and where its words are."""
        ends = [*((self.slot[1:] != self.slot[:-1]).nonzero()[0] + 1).tolist(), len(self)]
        for start, end in pairwise([0, *ends] if len(self) else []):
            yield self.slot.item(start), slice(start, end)


class Tables:
    """Narrows the lexicon to a position's slots, on demand."""

    def __init__(self, slots: Slots, lexicon: Lexicon, pool: TilePool) -> None:
        self.slots, self.lexicon, self.pool = slots, lexicon, pool
        self._starts: list[int] = slots.starts.tolist()
        self._lengths: list[int] = slots.length.tolist()
        self._anagrams = Anagrams(lexicon, pool.known.counts[:-1], pool.known.blanks + pool.free)

    def words(self, slot: int) -> WordSet:
        start, length = self._starts[slot], self._lengths[slot]
        if not (words := self._anagrams.words(self.slots.cells[start : start + length])):
            return 0
        hooks = self.slots.hooks[start : start + length]
        if any(hooks):
            shelf = self.lexicon.shelves[length]
            for sets, letters in compress(zip(shelf.at, hooks, strict=True), hooks):
                if not (words := words & reduce(or_, map(sets.__getitem__, letters))):
                    break
        return words

    def table(self, slots: Iterable[int], enough: float = np.inf) -> Table:
        """The words of these slots. No further slot is taken once there are `enough`."""
        numbers, offsets, found, total = [], [], [], 0
        for slot in slots:
            if words := self.words(slot):
                numbers.append(slot)
                offsets.append(self.lexicon.shelves[self._lengths[slot]].offset)
                found.append(members(words))
                if (total := total + len(found[-1])) >= enough:
                    break
        if not found:
            nothing = np.zeros(0, np.int64)
            return Table(self.pool, nothing, nothing, self.slots.places[:, :0])
        sizes = list(map(len, found))
        by_word = np.array(numbers).repeat(sizes)
        word = np.array(offsets).repeat(sizes) + np.concatenate(found) * self.slots.length[by_word]
        letters = self.lexicon.text[word + self.slots.places.take(by_word, axis=1)]
        letters = np.where(self.slots.filled.take(by_word, axis=1), letters, self.pool.padding)
        table = Table(self.pool, by_word, word, letters.astype(np.int64))
        if self.pool.free and not (can_be_made := table.spare_blanks >= 0).all():
            return table[can_be_made]
        return table
