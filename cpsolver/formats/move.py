"""Moves and racks as players type them. `Play.notation` and `str(rack)` write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from cpsolver.errors import IllegalPlay, InputError, Origin, log, place, quoted
from cpsolver.game.alphabet import BLANK, Alphabet, Tile, bracketed
from cpsolver.game.board import Board, Tiles
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules
from cpsolver.game.square import Square, is_square

RackLike = str | Rack | Iterable[str]

_RACK_TILE = re.compile(r"\[[^\[\]]*\]|[^\s,]")
_WORD = re.compile(r"(?:[^()]|\([^()]+\))+")

# For each square: its tile, if that is named, and whether it is said to be there already.
_Steps = list[tuple[Tile | None, bool]]


def read_tiles(text: str, alphabet: Alphabet) -> Rack:
    """Any number of tiles in any case. A blank is ?, _ or *."""
    faces = _RACK_TILE.findall(unicodedata.normalize("NFC", text))
    return Rack.of(alphabet, (alphabet.kind(BLANK if face in "_*" else face) for face in faces))


def read_rack(tiles: RackLike, rules: Rules, name: str = "the rack") -> Rack:
    if isinstance(tiles, str | Rack):
        text = str(tiles)
    else:
        long = rules.alphabet.long_letters
        faces = Counter(tiles).elements()  # a mapping gives how many there are of each
        text = "".join([bracketed(face) if face.upper() in long else face for face in faces])
    try:
        rack = read_tiles(text, rules.alphabet)
    except InputError as error:
        raise InputError(f"{name} {quoted(text)}: {error}") from None
    if len(rack) > rules.rack_size:
        size = rules.rack_size
        raise InputError(f"{name} {quoted(text)} has {len(rack)} tiles, and a rack holds {size}")
    return rack


def read_other_rack(text: str, rules: Rules, origin: Origin) -> Rack | None:
    """A file's second rack. Most questions do not need it, so a bad one is only a warning."""
    try:
        return read_rack(text, rules) if text else None
    except InputError as error:
        log.warning("%sthe other rack is passed over: %s", place(*origin), error)
        return None


def read_move(text: str, board: Board, *, typed: bool = True) -> Tiles:
    """The tiles that a move such as 8G (FOR)E adds to a board.

    Small letters are blanks, except in a `typed` word that has no capitals at all.
    """
    return _lay(board, *_read(text, board.rules.alphabet, typed))


def salvage_move(text: str, board: Board) -> Tiles:
    """The tiles of a recorded move that fit on a board, though the move as a whole does not."""
    start, down, steps = _read(text, board.rules.alphabet, typed=False)
    tiles = {start.step(down, distance): tile for distance, (tile, _) in enumerate(steps) if tile}
    return {at: tile for at, tile in tiles.items() if board.rules.has(at) and at not in board.tiles}


def _read(text: str, alphabet: Alphabet, typed: bool) -> tuple[Square, bool, _Steps]:
    fields = text.split()
    coordinates = [field for field in fields if is_square(field)]
    if len(fields) != 2 or len(coordinates) != 1:
        raise InputError(
            f"{quoted(text)} is not a move: write a square and a word,"
            " as in '8H QUIZ' (across) or 'H8 QUIZ' (down)"
        )
    [coordinate] = coordinates
    fields.remove(coordinate)
    steps = _read_word(fields[0], alphabet)
    if typed and all(tile is None or tile.blank for tile, _ in steps):
        steps = [(tile and Tile(tile.letter), old) for tile, old in steps]
    return Square.named(coordinate), not coordinate[0].isdigit(), steps


def _read_word(word: str, alphabet: Alphabet) -> _Steps:
    if not _WORD.fullmatch(word):
        raise InputError(f"the brackets in {quoted(word)} do not pair up")
    return [
        (None, True) if face == "." else (alphabet.tile(face), bool(number % 2))
        for number, part in enumerate(re.split("[()]", word.replace("…", "...")))
        for face in alphabet.split(part)
    ]


def _lay(board: Board, start: Square, down: bool, steps: _Steps) -> Tiles:
    placed = {}
    for distance, (tile, said_old) in enumerate(steps):
        square = start.step(down, distance)
        if not board.rules.has(square):
            raise IllegalPlay(f"the word runs off the board at {square}")
        if old := board.tiles.get(square):
            if tile and tile.letter != old.letter:
                raise IllegalPlay(f"{square} already holds {board.letter(square)}")
        elif said_old or tile is None:
            raise IllegalPlay(f"the word runs through {square}, which holds no tile")
        else:
            placed[square] = tile
    return placed
