"""Word tables: the words that fit a slot's pattern, its cross words and the rack."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cpsolver.engine.arrays import Bools, Ints
from cpsolver.engine.slots import Slots
from cpsolver.engine.supply import Supply
from cpsolver.game.lexicon import GAP, Lexicon, Shelf, WordSet, members

_GAP = bytes([GAP])


@dataclass(frozen=True)
class Table:
    """Words in slots, grouped by slot. Blanks are not placed yet: that is left to the solver."""

    supply: Supply
    slot: Ints  # by word
    word: Ints  # where it begins in the lexicon's text
    letters: Ints  # one row for each tile placed, one column for each word

    def __len__(self) -> int:
        return len(self.slot)

    def __getitem__(self, chosen: Ints | Bools | slice) -> "Table":
        return Table(self.supply, self.slot[chosen], self.word[chosen], self.letters[:, chosen])

    @cached_property
    def short(self) -> Bools:
        """The copies of a letter beyond the real tiles in the supply. Each takes a blank."""
        letters = self.letters.astype(np.uint8)
        earlier = np.tri(len(letters), k=-1, dtype=bool)[:, :, None]
        copies = ((letters[:, None] == letters) & earlier).sum(axis=1, dtype=np.uint8)
        return np.asarray(copies >= self.supply.counts[self.letters])

    @cached_property
    def spare_blanks(self) -> Ints:
        """By word: the blanks that it does not need."""
        return np.asarray(self.supply.blanks - self.short.sum(axis=0))

    def by_slot(self) -> Iterator[tuple[int, slice]]:
        """Each slot's number, and where its words are."""
        starts = np.flatnonzero(np.diff(self.slot, prepend=-1)).tolist()
        for start, end in zip(starts, [*starts[1:], len(self)], strict=False):
            yield int(self.slot[start]), slice(start, end)


class Tables:
    """Narrows the lexicon to a position's slots, on demand."""

    def __init__(self, slots: Slots, lexicon: Lexicon, supply: Supply) -> None:
        self.slots, self.lexicon, self.supply = slots, lexicon, supply
        self._starts: list[int] = slots.starts.tolist()
        self._lengths: list[int] = slots.length.tolist()
        self._real = [(letter, n) for letter, n in enumerate(supply.known.counts[:-1]) if n]
        self._wild = supply.known.blanks + supply.free
        self._affordable: dict[tuple[int, bytes], WordSet] = {}

    def words(self, slot: int) -> WordSet:
        start, length = self._starts[slot], self._lengths[slot]
        if (shelf := self.lexicon.shelves.get(length)) is None:
            return 0
        pattern = self.slots.cells[start : start + length]
        key = length, pattern.replace(_GAP, b"")
        if (words := self._affordable.get(key)) is None:
            words = self._affordable[key] = self._within_rack(shelf, *key)
        cross_checks = self.slots.cross_checks
        for cell, letter, sets in zip(range(start, start + length), pattern, shelf.at, strict=True):
            if not words:
                break
            if letter != GAP:
                words &= sets[letter]
            elif cell in cross_checks:
                allowed = 0
                for hook in cross_checks[cell]:
                    allowed |= sets[hook]
                words &= allowed
        return words

    def count(self) -> int:
        """How many words all the slots have together."""
        return sum(self.words(slot).bit_count() for slot in range(len(self.slots)))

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
            return Table(self.supply, nothing, nothing, self.slots.places[:, :0])
        sizes = list(map(len, found))
        by_word = np.array(numbers).repeat(sizes)
        word = np.array(offsets).repeat(sizes) + np.concatenate(found) * self.slots.length[by_word]
        letters = self.lexicon.text[word + self.slots.places.take(by_word, axis=1)]
        letters = np.where(self.slots.filled.take(by_word, axis=1), letters, self.supply.padding)
        table = Table(self.supply, by_word, word, letters.astype(np.int64))
        return table[table.spare_blanks >= 0] if self.supply.free else table

    def _within_rack(self, shelf: Shelf, length: int, through: bytes) -> WordSet:
        """The words that use so many of the rack's real tiles that blanks can make up the rest.

        Asking of each real tile whether a word uses it costs no more with blanks than without.
        """
        needed = length - len(through) - self._wild
        if needed <= 0:
            return shelf.everything
        uses: list[WordSet] = []
        for letter, held in self._real:
            on_board = through.count(letter)
            uses += shelf.more_than[letter][on_board : on_board + held]
        if (spare := len(uses) - needed) < 0:
            return 0
        # at_least[n]: the words that use n of the tiles so far, while n can still reach `needed`.
        at_least = [shelf.everything] + [0] * needed
        for seen, using in enumerate(uses, 1):
            for n in range(min(seen, needed), max(0, seen - spare - 1), -1):
                more = at_least[n - 1] & using
                at_least[n] = at_least[n] | more if n < seen else more
        return at_least[needed]
