"""Which words a handful of tiles can make, found for a whole shelf at once."""

from collections.abc import Sequence
from itertools import accumulate
from operator import and_, or_

from cpsolver.game.alphabet import GAP
from cpsolver.game.lexicon import Lexicon, Shelf, WordSet


class Anagrams:
    """The words that some tiles can complete: `held` of each letter, and `wild` of any."""

    def __init__(self, lexicon: Lexicon, held: Sequence[int], wild: int) -> None:
        self._lexicon, self._wild = lexicon, wild
        self._real = [(letter, n) for letter, n in enumerate(held) if n]
        self._not_held = bytes(range(256)).translate(None, bytes(dict(self._real)))
        self._known: dict[tuple[int, int, bytes], WordSet] = {}

    def words(self, pattern: bytes) -> WordSet:
        """Those that fit a pattern, with these tiles in its gaps."""
        if not (words := self._lexicon.matching(pattern)):
            return 0
        key = len(pattern), pattern.count(GAP) - self._wild, pattern.translate(None, self._not_held)
        if (affordable := self._known.get(key)) is None:
            affordable = self._known[key] = self._using(self._lexicon.shelves[key[0]], *key[1:])
        return words & affordable

    def _using(self, shelf: Shelf, needed: int, through: bytes) -> WordSet:
        """The words that use so many of the real tiles that wild ones can make up the rest.

        Asking of each real tile whether a word uses it costs no more with blanks than without.
        """
        if needed <= 0:
            return shelf.everything
        uses: list[WordSet] = []  # for each real tile, the words that use it
        more_than = shelf.more_than
        for letter, held in self._real:
            on_board = through.count(letter) if through else 0
            uses += more_than[letter][on_board : on_board + held]
        if len(uses) < needed:
            return 0
        # After r rounds, found[n] has the words that use r of the first r + n tiles.
        found = [shelf.everything] * (len(uses) - needed + 1)
        for used in range(needed):
            found = list(accumulate(map(and_, found, uses[used:]), or_))
        return found[-1]
