"""Tiles and plays, as the page draws them."""

from cpsolver.game.board import Tiles
from cpsolver.game.play import Play
from cpsolver.game.rules import Rules
from cpsolver.web.menu import Json


def tiles_view(rules: Rules, tiles: Tiles) -> list[Json]:
    alphabet = rules.alphabet
    return [
        {
            "square": str(square),
            "letter": alphabet.letters[tile.letter],
            "value": alphabet.value(tile),
            "blank": tile.blank,
        }
        for square, tile in tiles.items()
    ]


def play_view(play: Play) -> Json:
    other = f"exchange {play.exchanged}" if play.exchanged else "pass"
    return {
        "move": play.standard_notation,
        "name": play.notation if play.placed else other,
        "score": play.score,
        "leave": str(play.leave or ""),
        "tiles": tiles_view(play.board.rules, play.placed),
        "words": [[word.text, word.arithmetic, word.score] for word in play.words],
        "bonus": play.bonus,
    }
