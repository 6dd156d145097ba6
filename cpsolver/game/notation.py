"""Reading moves and racks as players type them. `Play.notation` and `str(rack)` write them."""

import re
from collections import Counter
from collections.abc import Iterable

from cpsolver.errors import IllegalPlay, InputError, Origin, concerning, log, place, quoted
from .alphabet import BLANK, Alphabet, Tile, bracketed
from .board import Board, Tiles
from .play import Play
from .rack import Rack
from .rules import Rules
from .square import Square, is_square

RackLike = str | Rack | Iterable[str]

_WORD = re.compile(r"(?:[^()]|\([^()]+\))+")
# A word after "swap" could be a square, as in the play "SWAP 8H".
_NO_PLAY = re.compile(r"^(?:pass$|ex\.(?=\S)|(?:exchange|swap)\s+(?![a-z]+\d|\d+[a-z]))", re.I)
_JOINED = re.compile(r"^([0-9]+[a-z]+|[a-z]+[0-9]+)\.(?=\S+$)", re.I)

# For each square: its tile, if that is named, and whether it is said to be there already.
_Steps = list[tuple[Tile | None, bool]]


def read_tiles(text: str, alphabet: Alphabet) -> Rack:
    """Any number of tiles in any case. A blank is ?, _ or *."""
    return Rack.of(alphabet, kinds_in(text, alphabet))


def kinds_in(text: str, alphabet: Alphabet) -> list[int]:
    """The same, in their order."""
    faces = (face for face in alphabet.split_tiles(text) if face != "," and not face.isspace())
    return [kind_on_a_rack(face, alphabet) for face in faces]


def kind_on_a_rack(face: str, alphabet: Alphabet) -> int:
    return alphabet.kind(BLANK if face in "_*" else face)


def read_rack(tiles: RackLike, rules: Rules, name: str = "the rack") -> Rack:
    if isinstance(tiles, str | Rack):
        text = str(tiles)
    else:
        long = rules.alphabet.long_letters
        faces = Counter(tiles).elements()  # a mapping gives how many there are of each
        text = "".join([bracketed(face) if face.upper() in long else face for face in faces])
    with concerning(f"{name} {quoted(text)}"):
        rack = read_tiles(text, rules.alphabet)
    if len(rack) > rules.rack_size:
        size = rules.rack_size
        raise InputError(f"{name} {quoted(text)} has {len(rack)} tiles, and a rack holds {size}")
    return rack


def read_other_rack(
    text: str, rules: Rules, origin: Origin, name: str = "the other rack"
) -> Rack | None:
    """Read a rack that may never be needed, so that a bad one is only a warning."""
    try:
        return read_rack(text, rules) if text else None
    except InputError as error:
        log.warning("%s%s is passed over: %s", place(*origin), name, error)
        return None


def in_usual_form(move: str | Play) -> str:
    """A turn as "8G CAT", "-QV" or "-", from the engines' 8G.CAT, ex.QV or pass, or from words."""
    text = move if isinstance(move, str) else move.notation
    return _JOINED.sub(r"\1 ", _NO_PLAY.sub("-", text.strip()))


def read_move(text: str, board: Board, *, typed: bool = True, rack: Rack | None = None) -> Tiles:
    """The tiles that a move such as 8G (FOR)E adds to a board.

    Small letters are blanks, except in a `typed` word that has no capitals at all, or that is only
    capitalised. A typed move follows the board's own labels.
    """
    start, down, word = _fields(text)
    if typed and board.lettered_rows:
        start, down = start.mirrored, not down
    placed = _lay(board, start, down, _read_word(word, board.rules.alphabet, typed))
    if typed and word.isalpha() and word.istitle() and not _has_blanks(word, placed, board, rack):
        return _without_blanks(placed)
    return placed


def read_laid_move(text: str, board: Board, *, typed: bool = True) -> Tiles:
    """The tiles that a move added, on a board that has them now. The others must be marked."""
    start, down, word = _fields(text)
    if typed and board.lettered_rows:
        start, down = start.mirrored, not down
    steps = _read_word(word, board.rules.alphabet, typed)
    if missing := _lay(board, start, down, steps):
        raise IllegalPlay(f"{board.name(min(missing))} holds no tile")
    squares = (start.step(down, n) for n, (_, is_old) in enumerate(steps) if not is_old)
    return {square: board.tiles[square] for square in squares}


def salvage_move(text: str, board: Board) -> Tiles:
    """Those tiles of an illegal recorded move that fall on empty squares of the board."""
    start, down, word = _fields(text)
    steps = _read_word(word, board.rules.alphabet, typed=False)
    tiles = {start.step(down, distance): tile for distance, (tile, _) in enumerate(steps) if tile}
    return {at: tile for at, tile in tiles.items() if board.rules.has(at) and at not in board.tiles}


def _has_blanks(word: str, placed: Tiles, board: Board, rack: Rack | None) -> bool:
    """Whether the small letters of a word such as Cat are blanks. Phones capitalise any word so."""
    alphabet = board.rules.alphabet
    spent = Rack.spent_on(alphabet, placed.values())
    if not spent.blanks or (rack and spent.is_within(rack)):
        return True
    if rack and Rack.spent_on(alphabet, _without_blanks(placed).values()).is_within(rack):
        return False
    smalls = len(alphabet.split(word)) - 1
    if smalls > board.rules.bag.blanks or spent.blanks > (board.rules.bag - board.spent).blanks:
        return False
    raise InputError(
        f"the small letters of {quoted(word)} may or may not be blanks: write it in capitals, with"
        " each blank as in [?A]"
    )


def _without_blanks(placed: Tiles) -> Tiles:
    return {square: Tile(tile.letter) for square, tile in placed.items()}


def _fields(text: str) -> tuple[Square, bool, str]:
    fields = in_usual_form(text).split()
    coordinates = [field for field in fields if is_square(field)]
    if len(fields) != 2 or len(coordinates) != 1:
        raise InputError(
            f"{quoted(text)} is not a move: write a square and a word,"
            " as in '8H QUIZ' (across) or 'H8 QUIZ' (down)"
        )
    [coordinate] = coordinates
    fields.remove(coordinate)
    return Square.named(coordinate), not coordinate[0].isdigit(), fields[0]


def _read_word(word: str, alphabet: Alphabet, typed: bool) -> _Steps:
    if not _WORD.fullmatch(word):
        raise InputError(f"the brackets in {quoted(word)} do not pair up")
    parts = enumerate(re.split("[()]", word.replace("…", "...")))
    faces = [(face, bool(number % 2)) for number, part in parts for face in alphabet.split(part)]
    named = [face for face, _ in faces if face != "."]
    tiles = iter(alphabet.typed(named) if typed else map(alphabet.tile, named))
    return [(None, True) if face == "." else (next(tiles), old) for face, old in faces]


def _lay(board: Board, start: Square, down: bool, steps: _Steps) -> Tiles:
    placed = {}
    for distance, (tile, said_old) in enumerate(steps):
        square = start.step(down, distance)
        if not board.rules.has(square):
            raise IllegalPlay(f"the word runs off the board at {board.name(square)}")
        if old := board.tiles.get(square):
            if tile and tile.letter != old.letter:
                raise IllegalPlay(f"{board.name(square)} already holds {board.letter(square)}")
        elif said_old or tile is None:
            raise IllegalPlay(f"the word runs through {board.name(square)}, which holds no tile")
        else:
            placed[square] = tile
    return placed
