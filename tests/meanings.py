"""What each term means, said again for the oracle's plays, and random questions that use them."""

import re
from fnmatch import fnmatchcase
from fractions import Fraction

from tests import oracle
from tests.games import VOWELS, kept


def opens(game, board, play):
    def reached(tiles, row, column):
        return any(
            (r == row or c == column) and abs(r - row) + abs(c - column) <= game.most_tiles
            for r, c in tiles
        )

    return sum(
        oracle.WORD_PREMIUMS.get(mark, 1) - 1
        for square, mark in game.squares.items()
        if square not in play and reached(play, *square) and not reached(board, *square)
    )


def meanings(game, board, rack, play):
    words, left = oracle.words_formed(board, play), kept(rack, play)
    main = "".join((board | play)[square] for square in words[0]).upper()
    return {
        "score": game.score(board, play),
        "tiles": len(play),
        "blanks": oracle.spent(play)["?"],
        "length": len(main),
        "words": len(words),
        "bingo": int(len(play) == game.most_tiles),
        "kept_value": sum(game.values.get(tile, 0) for tile in left.elements()),
        "kept_tiles": left.total(),
        "kept_vowels": sum(left[vowel] for vowel in VOWELS),
        "opens": opens(game, board, play),
        "uses('A')": oracle.spent(play)["A"],
        "covers('C2')": int((1, 2) in play),
        "matches('*A?')": int(fnmatchcase(main, "*A?")),
    }


TERMS = (
    *("score", "tiles", "blanks", "length", "words", "bingo", "kept_value", "kept_vowels"),
    "kept_tiles",
    *("opens", "uses('A')", "covers('C2')", "matches('*A?')"),
)


def random_sum(rng, terms=TERMS):
    weights = ["1", "1", "-1", "2", "-3", "0.5", "-0.1", "12.25"]
    return " + ".join(
        f"{rng.choice(weights)} * {term}" for term in rng.sample(terms, rng.randint(1, 3))
    )


def random_condition(rng, depth=1):
    if depth and rng.random() < 0.4:
        left, right = random_condition(rng, depth - 1), random_condition(rng, depth - 1)
        return f"{rng.choice(['', 'not '])}({left} {rng.choice(['and', 'or'])} {right})"
    operator = rng.choice(["<", "<=", "==", "!=", ">=", ">"])
    left = random_sum(rng) if rng.random() < 0.4 else rng.choice(TERMS)
    return f"{left} {operator} {rng.randint(0, 3)}"


def evaluate(expression, values):
    """Python itself is the oracle for expressions."""
    text = re.sub(r"\d+\.\d+", r"Fraction('\g<0>')", expression)
    for term in sorted(values, key=len, reverse=True):
        text = text.replace(term, str(values[term]))
    return eval(text, {"Fraction": Fraction})
