"""Which words a handful of tiles can make, found for a whole shelf at once."""

from collections.abc import Sequence

from cpsolver.game.alphabet import GAP
from cpsolver.game.lexicon import Lexicon, WordSet


class Anagrams:
    """The words that some tiles can complete: `held` of each letter, and `wild` of any.

    Asking of each real tile whether a word uses it costs no more with blanks than without.
    """

    def __init__(self, lexicon: Lexicon, held: Sequence[int], wild: int) -> None:
        self._lexicon, self._wild = lexicon, wild
        self._real = [(letter, n) for letter, n in enumerate(held) if n]
        self._real.sort(key=lambda tile: lexicon.frequency[tile[0]])  # so that sets empty early
        self._not_held = bytes(range(256)).translate(None, bytes(dict(self._real)))
        self._roughly: dict[tuple[int, int], WordSet] = {}
        self._known: dict[tuple[int, bytes], _Ladder] = {}

    def words(self, pattern: bytes) -> WordSet:
        """Those that fit a pattern, with these tiles in its gaps."""
        if not (words := self._lexicon.matching(pattern)):
            return 0
        length, needed = key = len(pattern), pattern.count(GAP) - self._wild
        if needed <= 0:
            return words
        # First let a letter on the board pass for a tile: few words are left, and most often none.
        if (roughly := self._roughly.get(key)) is None:
            roughly = self._roughly[key] = self._ladder(length, b"").using(needed)
        if not (words := words & roughly):
            return 0
        through = pattern.translate(None, self._not_held)
        return words & self._ladder(length, through).using(needed) if through else words

    def _ladder(self, length: int, through: bytes) -> "_Ladder":
        if (ladder := self._known.get(key := (length, through))) is None:
            shelf, uses = self._lexicon.shelves[length], []
            for letter, held in self._real:
                on_board = through.count(letter)
                uses += shelf.more_than[letter][on_board : on_board + held]
            ladder = self._known[key] = _Ladder(shelf.everything, uses)
        return ladder


class _Ladder:
    """The words that use all of some tiles, all but one, all but two, and so on."""

    def __init__(self, everything: WordSet, uses: list[WordSet]) -> None:
        self._everything, self._uses = everything, uses  # for each tile, the words that use it
        self._rungs: list[WordSet] = []
        self._last: list[WordSet] = [0] * len(uses)  # the last rung, for the tiles before each

    def using(self, tiles: int) -> WordSet:
        spare = len(self._uses) - tiles
        while len(self._rungs) <= spare:
            skipped, words = len(self._rungs), self._everything
            rung = [words] * skipped
            for uses, if_skipped in zip(self._uses[skipped:], self._last[skipped:], strict=True):
                rung.append(words)
                words = uses if words is self._everything else words & uses
                words = words | if_skipped if if_skipped else words
            self._last = rung
            self._rungs.append(words)
        return self._rungs[spare] if spare >= 0 else 0
