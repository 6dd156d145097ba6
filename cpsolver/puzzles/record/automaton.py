"""A minimal automaton that accepts the ways to fill one line."""

from collections import defaultdict
from functools import cache
from itertools import count, groupby
from typing import NamedTuple

from cpsolver.game.lexicon import members
from cpsolver.puzzles.record.line import LineDomains, LineFiller, Stretch, bits


class Automaton(NamedTuple):
    start: int
    finals: list[int]
    transitions: list[tuple[int, int, int]]  # from a state, on a letter or an empty square


def line_automaton(filler: LineFiller, domains: LineDomains, runs: list[Stretch]) -> Automaton:
    """A state is a square and the endings that the word under way can have, so equals merge."""
    starting: dict[int, list[bytes]] = defaultdict(list)
    for start, end, words in runs:
        if words:
            starting[start] += map(bytes, filler.lexicon.shelves[end - start].words[members(words)])
        elif start < end:
            starting[start] += [bytes([letter]) for letter in bits(domains[start] & ~filler.empty)]
        else:
            starting[start].append(b"")
    [empty], final, numbers = bits(filler.empty), 0, count(1)
    transitions: list[tuple[int, int, int]] = []

    @cache
    def between_words(place: int) -> int:
        return state(place, tuple(sorted(starting[place])))

    @cache
    def state(place: int, endings: tuple[bytes, ...]) -> int:
        if place == len(domains):
            return final
        number = next(numbers)
        for first, group in groupby(endings, lambda ending: ending[:1]):
            if first:
                following = state(place + 1, tuple([ending[1:] for ending in group]))
                transitions.append((number, first[0], following))
            else:
                transitions.append((number, empty, between_words(place + 1)))
        return number

    return Automaton(between_words(0), [final], transitions)
