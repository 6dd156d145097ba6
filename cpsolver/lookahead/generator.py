"""The move generator: a rack's plays along one line, found by walking the word graph."""

from typing import Annotated

from cpsolver import limits
from .bits import lowest_bit
from .board import NO_CROSS_WORD, PackedBoard, tile_key
from .compiling import Array, compiled
from .packed import AS_BLANK, BLANK_KIND, NO_TILE, PackedPlay, PackedRack, key_of, kind_of
from .word_graph import DEAD_END, ROOT, WordGraph, child_of


class Prefix:
    """The start of a word that the generator is building, with its score so far."""

    cell: int  # the next empty cell
    node: int  # where its letters lead in the trie
    points: int  # of the main word, before its premium
    premium: int  # the main word's premium so far
    cross_points: int
    is_joined: bool  # it touches the board's tiles
    untried: Annotated[Array[int], 4]  # a bit mask of the tiles still to try in the cell
    tile: int  # the one that is being tried


Prefixes = Annotated[Array[Prefix], limits.RACK_SIZE + 1]  # by the number of tiles placed


@compiled
def plays_along(
    line: int,
    board: PackedBoard,
    words: WordGraph,
    rack: PackedRack,
    prefixes: Prefixes,
    plays: Array[PackedPlay],
    count: int,
) -> int:
    """Append to `plays`, which holds `count`, until it is full. Return the new count."""
    if rack.length == 1 and not _has_room_for_one_tile(line, board, rack):
        return count
    cells, first = board.cells, board.line_starts[line]
    most = min(rack.length, board.most_tiles)
    needed = most + 1  # how many tiles a word from here must place to join the board
    for start in range(board.line_starts[line + 1] - 2, first - 1, -1):
        cell = cells[start]
        if cell.tile < NO_TILE:
            needed = 0
        elif cell.is_anchor:
            needed = 1 if has_a_fit(rack, cell.fits[0], cell.fits[1]) else most + 1
        else:
            needed += 1
        if needed <= most and cells[start - 1].tile >= NO_TILE:
            empty = prefixes[0]
            empty.cell, empty.node, empty.is_joined = start, ROOT, False
            empty.points, empty.premium, empty.cross_points = 0, 1, 0
            _pass_over_tiles(board, words, empty)
            count = _plays_from(board, words, rack, prefixes, plays, count)
    return count


@compiled
def has_a_fit(rack: PackedRack, low: int, high: int) -> bool:
    """Whether the rack has a tile for any letter of a set, which is given as its two halves."""
    if rack.counts[BLANK_KIND]:
        return low | high != 0
    return low & rack.letters[0] | high & rack.letters[1] != 0


@compiled
def _has_room_for_one_tile(line: int, board: PackedBoard, rack: PackedRack) -> bool:
    """The two cross checks of a square say if a single tile can go there, with no word graph."""
    for number in range(board.line_starts[line], board.line_starts[line + 1] - 1):
        cell, twin = board.cells[number], board.cells[board.cells[number].twin]
        is_beside_a_tile = cell.tile == NO_TILE and twin.cross_value != NO_CROSS_WORD
        if is_beside_a_tile and has_a_fit(
            rack, cell.fits[0] & twin.fits[0], cell.fits[1] & twin.fits[1]
        ):
            return True
    return False


@compiled
def _plays_from(
    board: PackedBoard,
    words: WordGraph,
    rack: PackedRack,
    prefixes: Prefixes,
    plays: Array[PackedPlay],
    count: int,
) -> int:
    placed = 0 if _offer_tiles(board, words, rack, prefixes[0]) else -1
    while placed >= 0:
        prefix, longer = prefixes[placed], prefixes[placed + 1]
        if not _try_next_tile(rack, prefix):
            placed -= 1
            continue
        _extend(board, words, prefix, longer)
        is_play = longer.is_joined and words[longer.node].is_word and count < len(plays)
        if is_play and (placed or not _is_listed_across(board, prefix.cell)):
            _pack(board, prefixes, placed + 1, plays[count])
            count += 1
        if placed + 1 < min(rack.length, board.most_tiles) and count < len(plays):
            placed += _offer_tiles(board, words, rack, longer)
    return count


@compiled
def _offer_tiles(board: PackedBoard, words: WordGraph, rack: PackedRack, prefix: Prefix) -> bool:
    """Set `untried` to the tiles that may follow a prefix. Return whether there are any."""
    cell, offered = board.cells[prefix.cell], 0
    for half in range(2):
        letters = words[prefix.node].letters[half] & cell.fits[half]  # nothing fits in a wall
        prefix.untried[half] = letters & rack.letters[half]
        prefix.untried[half + 2] = letters if rack.counts[BLANK_KIND] else 0
        offered |= prefix.untried[half] | prefix.untried[half + 2]
    prefix.tile = NO_TILE
    return offered != 0


@compiled
def _try_next_tile(rack: PackedRack, prefix: Prefix) -> bool:
    if prefix.tile != NO_TILE:
        rack.counts[kind_of(prefix.tile)] += 1
    for part in range(4):
        while prefix.untried[part]:
            bit = lowest_bit(prefix.untried[part])
            prefix.untried[part] ^= 1 << bit
            prefix.tile = part << 6 | bit
            if rack.counts[kind_of(prefix.tile)]:
                rack.counts[kind_of(prefix.tile)] -= 1
                return True
    return False


@compiled
def _extend(board: PackedBoard, words: WordGraph, prefix: Prefix, longer: Prefix) -> None:
    cell = board.cells[prefix.cell]
    points = board.values[prefix.tile] * cell.letter_premium
    longer.cell = prefix.cell + 1
    longer.node = child_of(words, prefix.node, prefix.tile % AS_BLANK)
    longer.points = prefix.points + points
    longer.premium = prefix.premium * cell.word_premium
    longer.cross_points = prefix.cross_points
    if cell.cross_value != NO_CROSS_WORD:
        longer.cross_points += (cell.cross_value + points) * cell.word_premium
    longer.is_joined = prefix.is_joined or cell.is_anchor
    _pass_over_tiles(board, words, longer)


@compiled
def _pass_over_tiles(board: PackedBoard, words: WordGraph, prefix: Prefix) -> None:
    while board.cells[prefix.cell].tile < NO_TILE and prefix.node != DEAD_END:
        tile = board.cells[prefix.cell].tile
        prefix.node = child_of(words, prefix.node, tile % AS_BLANK)
        prefix.points += board.values[tile]
        prefix.is_joined = True
        prefix.cell += 1


@compiled
def _is_listed_across(board: PackedBoard, cell: int) -> bool:
    """One tile that forms two words is one play, so it is listed only in its row."""
    return board.cells[cell].line >= board.rows and board.cells[cell].cross_value != NO_CROSS_WORD


@compiled
def _pack(board: PackedBoard, prefixes: Prefixes, size: int, play: PackedPlay) -> None:
    word = prefixes[size]
    play.score = word.points * word.premium + word.cross_points
    play.score += board.bonus if size == board.most_tiles else 0
    play.first, play.length = prefixes[0].cell, size
    play.key = play.spent = play.places = play.value = 0
    for number in range(size):
        cell, tile = prefixes[number].cell, prefixes[number].tile
        play.tiles[number] = tile
        play.places |= 1 << (cell - play.first)
        play.key ^= tile_key(board, cell, tile)
        play.spent += key_of(kind_of(tile))
        play.value += board.values[tile]
