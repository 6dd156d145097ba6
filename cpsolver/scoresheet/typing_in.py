"""Tiles that are typed onto the board, one key after another."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

from cpsolver.errors import IllegalPlay, InputError
from cpsolver.formats.word_spelling import respelled
from cpsolver.game.alphabet import BLANK, Alphabet, Tile
from cpsolver.game.board import Board, Tiles
from cpsolver.game.game import Game
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules
from cpsolver.game.square import Square


class Typed(NamedTuple):
    tiles: Tiles
    cursor: Square  # where the next would go


def typed_over(board: Board, start: Square, down: bool, text: str, was: str) -> Typed:
    """The whole board, once the `text` from a square has taken the place of what it `was`."""
    squares = list(_line(board.rules, start, down))
    typed = _along(squares, read_keys(text, board.rules))
    rubbed_out = squares[len(typed.tiles) : len(read_keys(was, board.rules))]
    tiles = {square: tile for square, tile in board.tiles.items() if square not in rubbed_out}
    for square, tile in typed.tiles.items():
        if tiles.get(square) != Tile(tile.letter, blank=True):  # typing through a blank keeps it
            tiles[square] = tile
    return typed._replace(tiles=tiles)


def typed_play(game: Game, start: Square, down: bool, text: str) -> Typed:
    """The mover's tiles, on the empty squares from one on. A blank serves if the rack needs it."""
    squares = [each for each in _line(game.rules, start, down) if each not in game.board.tiles]
    rack, tiles = game.racks[game.to_move], []
    is_whole = not game.unknown[game.to_move]
    for tile in read_keys(text, game.rules):
        needs_blank = is_whole and rack.blanks and not rack.counts[tile.letter]
        tiles.append(Tile(tile.letter, blank=True) if needs_blank else tile)
        rack -= Rack.spent_on(rack.alphabet, tiles[-1:])
    return _along(squares, tiles) if squares or tiles else Typed({}, start)


def read_keys(text: str, rules: Rules) -> list[Tile]:
    """Case does not count, and ? makes the next tile a blank. One that is half typed waits."""
    alphabet = rules.alphabet
    capitals = dict(zip(alphabet.smalls, alphabet.letters, strict=True))
    keys = respelled(unicodedata.normalize("NFC", text), rules)
    text = "".join([capitals.get(key, key.upper()) for key in keys])
    try:
        return _tiles(text, alphabet)
    except InputError:
        begun = [re.escape(each[:n]) for each in alphabet.long_letters for n in range(1, len(each))]
        unfinished = "|".join([r"\[[^\]]*", *begun])
        return _tiles(re.sub(f"(?:{unfinished})$", "", text), alphabet)


def _tiles(text: str, alphabet: Alphabet) -> list[Tile]:
    faces = alphabet.split(text)
    return [
        Tile(alphabet.tile(face).letter, blank=before == BLANK or BLANK in face)
        for before, face in zip(["", *faces], faces, strict=False)
        if face != BLANK
    ]


def _line(rules: Rules, start: Square, down: bool) -> Iterator[Square]:
    return takewhile(rules.has, (start.step(down, distance) for distance in count()))


def _along(squares: list[Square], tiles: list[Tile]) -> Typed:
    if len(tiles) > len(squares):
        raise IllegalPlay("the word runs off the board")
    return Typed(
        dict(zip(squares, tiles, strict=False)), squares[min(len(tiles), len(squares) - 1)]
    )
