"""CP-SAT's choice of a reading, against trying every one."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import cpsolver
from cpsolver.formats.screenshot.settling import NEARLY_AS_GOOD, Illegible, settle
from cpsolver.game import Square, Tile
from tests.games import rules_of, small_game

ENGLISH = cpsolver.load_rules()


def is_possible(readings, rules):
    tiles = {spot: tile for spot, tile in readings.items() if tile}
    kinds = Counter(rules.alphabet.blank if tile.blank else tile.letter for tile in tiles.values())
    squares = [spot for spot in tiles if isinstance(spot, Square)]
    reached = squares[:1]
    for row, column in reached:
        reached += [
            each
            for each in squares
            if abs(each.row - row) + abs(each.column - column) == 1 and each not in reached
        ]
    is_in_set = all(count <= rules.alphabet.counts[kind] for kind, count in kinds.items())
    return is_in_set and len(reached) == len(squares) != 1


@pytest.mark.parametrize("seed", range(60))
def test_the_best_reading_and_the_doubts_are_those_of_brute_force(seed):
    random, rules = Random(seed), rules_of(small_game(seed, copies=(1, 3)))
    tiles = [Tile(n, blank) for n in range(rules.alphabet.blank) for blank in (False, True)]
    costs = {}
    for spot in [*random.sample([Square(r, c) for r in range(2) for c in range(4)], 6), 0]:
        readings = random.sample(tiles, 2)
        readings.insert(random.choice([0, 1, 2, 2, 2]), None)
        prices = [0, *sorted(random.randrange(1, 1200) / 100 for _ in range(2))]
        costs[spot] = dict(zip(readings, prices, strict=True))

    def total(readings):
        return round(sum(costs[spot][reading] for spot, reading in readings.items()), 2)

    every = (dict(zip(costs, each, strict=True)) for each in product(*costs.values()))
    possible = [each for each in every if is_possible(each, rules)]
    best, runners_up = settle(costs, rules, lambda: None)
    assert best in possible and total(best) == min(map(total, possible))
    close = [each for each in possible if total(each) <= total(best) + NEARLY_AS_GOOD + 1e-6]
    differing = {spot for each in close for spot in each if each[spot] != best[spot]}
    overruled = {spot for spot in best if costs[spot][best[spot]] > NEARLY_AS_GOOD}
    assert runners_up.keys() == differing | overruled
    assert all(runners_up[spot] != best[spot] for spot in runners_up)


def settled(squares, words=None, fixed=()):
    """`squares` has the costs of each square's letters. Gives the best ones, and the doubts."""
    tile = ENGLISH.alphabet.tile
    costs = {
        Square.named(name): {tile(face): cost for face, cost in each.items()} | {None: 14}
        for name, each in squares.items()
    }
    costs |= {Square.named(name): {tile(*squares[name]): 0} for name in fixed}
    lexicon = words and cpsolver.load_words(words)
    best, runners_up = settle(costs, ENGLISH, lambda: lexicon, list(map(Square.named, fixed)))
    faces = (ENGLISH.alphabet.face(best[each]) if best[each] else "." for each in costs)
    return "".join(faces), sorted(map(str, runners_up))


@pytest.mark.parametrize(
    ("cost_of_o", "words", "expected"),
    [
        (1, None, ("CQT", ["H8"])),
        (1, ["COT"], ("COT", ["H8"])),
        (0, ["COT"], ("COT", ["H8"])),
        (1, ["CQT"], ("CQT", [])),
        (1, ["COT", "CQT"], ("CQT", ["H8"])),
        (4, ["COT"], ("CQT", ["H8"])),
        (5, ["COT"], ("CQT", [])),
    ],
)
def test_the_list_only_leans_on_a_letter_that_is_unclear(cost_of_o, words, expected):
    squares = {"G8": {"C": 0}, "H8": {"Q": 0, "O": cost_of_o}, "I8": {"T": 0}}
    assert settled(squares, words) == expected


def test_not_even_two_words_change_a_clear_letter():
    squares = {"G8": {"C": 0}, "H8": {"Q": 0, "O": 5}, "I8": {"T": 0}, "H9": {"X": 0}}
    assert settled(squares, ["COT", "OX"]) == ("CQTX", [])


def test_a_third_blank_is_the_least_sure_one_and_is_in_doubt():
    squares = {"G8": {"c": 0, "C": 12}, "H8": {"a": 0, "A": 5}, "I8": {"t": 0, "T": 13}}
    assert settled(squares) == ("cAt", ["H8"])


def test_a_fix_frees_its_tile_for_another_square_and_always_stands():
    assert settled({"G8": {"Z": 0}, "H8": {"Z": 0, "N": 2}}, fixed=["G8"]) == ("ZN", [])
    assert settled({"A1": {"Z": 0}, "H8": {"Z": 0}}, fixed=["A1", "H8"]) == ("ZZ", [])


def test_too_many_doubts_are_no_reading():
    with pytest.raises(Illegible):
        settled({f"{c}{r}": {"E": 0, "A": 1, "I": 1, "O": 1} for c in "ABCDEFG" for r in "1234"})
