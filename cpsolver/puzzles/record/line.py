"""The ways to fill one row or column, given what each of its squares can hold."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from cpsolver.game.alphabet import GAP
from cpsolver.game.lexicon import Lexicon, WordSet
from cpsolver.game.rack import Rack
from cpsolver.solver.candidates.anagrams import Anagrams

SquareDomain = (
    int  # a bit for each letter that a square can hold, and a last one if it can be empty
)
LineDomains = tuple[SquareDomain, ...]


class Stretch(NamedTuple):
    """Tiles from `start` up to an empty square or the edge at `end`: none, one, or a word."""

    start: int
    end: int
    words: WordSet


class LineFiller:
    """Fills lines from some spare tiles. A line's `pattern` has the letters that lie there."""

    def __init__(self, lexicon: Lexicon, spare: Rack) -> None:
        self.lexicon, self.spare = lexicon, spare
        self.empty: SquareDomain = 1 << lexicon.alphabet.blank
        self.any_letter: SquareDomain = (
            self.empty - 1 if spare.blanks else sum({1 << n for n in spare})
        )
        self._anagrams = Anagrams(lexicon, spare.counts[:-1], spare.blanks)
        self.narrowed = lru_cache(maxsize=50_000)(self._narrowed)

    def runs(
        self, pattern: bytes, domains: LineDomains, with_needless: bool = True
    ) -> list[Stretch]:
        """The runs that are part of some way to fill the whole line.

        A word is needless if all its squares can be empty: each letter could also stand alone.
        """
        size, runs, starts = len(domains), [], {0}
        for start in range(size + 1):
            wanted = with_needless
            for end in range(start, size + 1) if start in starts else ():
                if end == size or domains[end] & self.empty:
                    words = self._words(pattern[start:end], domains[start:end]) if wanted else 0
                    if words or end - start < 2:
                        runs.append(Stretch(start, end, words))
                        starts.add(end + 1)
                else:
                    wanted = True
                if end < size and not domains[end] & ~self.empty:
                    break
        finishing = {size + 1}
        for run in reversed(runs):
            if run.end + 1 in finishing:
                finishing.add(run.start)
        return [run for run in runs if run.end + 1 in finishing]

    def _narrowed(self, pattern: bytes, domains: LineDomains) -> LineDomains:
        """Without what no run has a use for."""
        useful = [0] * (len(domains) + 1)
        runs = self.runs(pattern, domains, with_needless=False)
        for start, end, words in sorted(runs, key=lambda run: run.end - run.start):
            useful[end] |= self.empty
            for place in range(start, end):
                if (unproven := domains[place] & ~useful[place] & ~self.empty) and words:
                    at = self.lexicon.shelves[end - start].at[place - start]
                    unproven = sum([1 << letter for letter in bits(unproven) if words & at[letter]])
                useful[place] |= unproven
        return tuple(useful[:-1])

    def _words(self, pattern: bytes, domains: LineDomains) -> WordSet:
        words = self._anagrams.words(pattern) if len(pattern) > 1 else 0
        for place, domain in enumerate(domains):
            if words and pattern[place] == GAP and self.any_letter & ~domain:
                at = self.lexicon.shelves[len(pattern)].at[place]
                words &= reduce(or_, [at[letter] for letter in bits(domain & ~self.empty)])
        return words


@lru_cache(maxsize=10_000)
def bits(domain: SquareDomain) -> list[int]:
    return [bit for bit in range(domain.bit_length()) if domain >> bit & 1]
