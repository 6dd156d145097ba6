"""The best play of a rack, found by searching only the spans whose bounds are high enough."""

from typing import Annotated

from cpsolver import limits
from cpsolver.lookahead.bits import lowest_bit
from cpsolver.lookahead.board import CELLS, NO_CROSS_WORD, PackedBoard
from cpsolver.lookahead.compiling import Array, Byte, Short, compiled, inlined
from cpsolver.lookahead.packed import AS_BLANK, NO_TILE, PackedPlay
from .anagrams import MOST_BLANK_KEYS, AnagramIndex, bucket_of, may_hold
from .spans import Span, bound_with, list_spans
from .subracks import MINUS_INFINITY, SUBSETS, RackSubsets, Subrack


class ChosenTurn:
    """The turn that a playout takes: a play or, with no tiles placed, an exchange or a pass."""

    play: PackedPlay
    objective: int  # its weighted score plus its weighted leave
    leave: int  # the worth of the tiles that it keeps
    given_up: int  # a bit mask of the rack's tiles that it places or exchanges


class AnagramHit:
    """A bucket of the anagram index that may hold a word for one subset of the rack."""

    subrack: Short
    bucket: Short


class MoveGenBuffers:
    """The working memory of the search for a rack's best play, allocated once."""

    best: ChosenTurn
    weight: int  # the weight of the score in the objective
    rack: RackSubsets
    # These three have an entry for each tile placed in the word that is being tried.
    cells: Annotated[Array[Short], limits.PLAYOUT_RACK]
    tiles: Annotated[Array[Byte], limits.PLAYOUT_RACK]
    times: Annotated[Array[int], limits.PLAYOUT_RACK]  # how many times its value counts
    promising: Annotated[Array[Short], SUBSETS]  # the subracks that might beat `best` in this span
    hits: Annotated[Array[AnagramHit], 2 * MOST_BLANK_KEYS]
    due: Annotated[Array[Short], CELLS * limits.PLAYOUT_RACK]  # the spans to search in this round
    waiting: Annotated[Array[Short], CELLS * limits.PLAYOUT_RACK]  # the spans for later rounds
    fitting: Annotated[Array[int], CELLS]  # for each anchor, a mask of the rack's tiles that fit
    spans: Annotated[Array[Span], CELLS * limits.PLAYOUT_RACK]


@compiled
def choose(
    buffers: MoveGenBuffers, board: PackedBoard, anagrams: AnagramIndex, most_exchanged: int
) -> None:
    """Find the `best` turn for a rack whose subsets are listed. It passes only if it must."""
    _start_with_an_exchange(buffers.best, buffers.rack, most_exchanged)
    improve(buffers, board, anagrams)


@inlined
def improve(buffers: MoveGenBuffers, board: PackedBoard, anagrams: AnagramIndex) -> None:
    """Replace the `best` turn by the best play that beats its objective, if any does."""
    best, rack, spans, waiting = buffers.best, buffers.rack, buffers.spans, buffers.waiting
    weight = buffers.weight
    count = list_spans(board, anagrams, rack, weight, best.objective, buffers.fitting, spans)
    top = MINUS_INFINITY
    for number in range(count):
        waiting[number], top = number, max(top, spans[number].bound)
    # Take the spans in rounds of falling bounds. That is quicker than a sort, and nearly as good.
    while count:
        threshold = top - (top - max(best.objective, top - 64 * abs(weight))) // 2
        top, left, due = MINUS_INFINITY, 0, 0
        for place in range(count):
            bound = spans[waiting[place]].bound
            buffers.due[due] = waiting[left] = waiting[place]
            due += bound >= threshold
            left += (best.objective < bound) & (bound < threshold)
            top = max(top, bound if bound < threshold else MINUS_INFINITY)
        for place in range(due):
            if spans[buffers.due[place]].bound > best.objective:
                _search_span(buffers, board, anagrams, spans[buffers.due[place]])
        count = left if top > best.objective else 0


@compiled
def _start_with_an_exchange(best: ChosenTurn, rack: RackSubsets, most: int) -> None:
    best.play.length = best.play.score = best.given_up = 0
    best.objective, best.leave = MINUS_INFINITY // 2, rack.subracks[0].leave
    for size in range(1, min(most, rack.length) + 1):
        for number in range(rack.groups[size].first, rack.groups[size].end):
            subrack = rack.subracks[number]
            if subrack.worth > best.objective:
                best.objective, best.leave = subrack.worth, subrack.leave
                best.given_up = subrack.tiles


@inlined
def _search_span(
    buffers: MoveGenBuffers, board: PackedBoard, anagrams: AnagramIndex, span: Span
) -> None:
    """Try each subrack in a span. The loops avoid branches, so that memory reads can overlap."""
    subracks, length_index, hits = buffers.rack.subracks, anagrams.length_indexes[span.length], 0
    promising = _list_promising(buffers, span)
    for place in range(promising):
        subrack = subracks[buffers.promising[place]]
        first = anagrams.blank_starts[subrack.blanks]
        end = anagrams.blank_starts[subrack.blanks + 1]
        for blanks_at in range(first, end):
            key, hit = span.key + subrack.key + anagrams.blank_keys[blanks_at], buffers.hits[hits]
            hit.subrack, hit.bucket = buffers.promising[place], bucket_of(length_index, key)
            hits += may_hold(anagrams, hit.bucket, key)
        if first == end:
            last = length_index.first_bucket + length_index.last_bucket
            _try_words(buffers, board, anagrams, span, subrack, length_index.first_bucket, last)
        if place == promising - 1 or hits > MOST_BLANK_KEYS:
            for number in range(hits):
                hit = buffers.hits[number]
                subrack, bucket = subracks[hit.subrack], hit.bucket
                _try_words(buffers, board, anagrams, span, subrack, bucket, bucket)
            hits = 0


@compiled
def _list_promising(buffers: MoveGenBuffers, span: Span) -> int:
    """List the subracks that might beat the best play in a span, and count them."""
    group, count = buffers.rack.groups[span.tiles], 0
    for number in range(group.first, group.end):
        subrack, buffers.promising[count] = buffers.rack.subracks[number], number
        count += (
            (subrack.tiles & span.needs != 0)
            & (subrack.may_spell | (span.length > span.tiles))
            & (bound_with(span, subrack, buffers.weight) > buffers.best.objective)
        )
    return count


@inlined
def _try_words(
    buffers: MoveGenBuffers,
    board: PackedBoard,
    anagrams: AnagramIndex,
    span: Span,
    subrack: Subrack,
    first_bucket: int,
    last_bucket: int,
) -> None:
    word, end = anagrams.starts[first_bucket], anagrams.starts[last_bucket + 1]
    while word < end:
        if _fits(buffers, board, anagrams.text, word, span):
            _try_tiles(buffers, board, span, subrack)
        word += span.length


@compiled
def _fits(
    buffers: MoveGenBuffers, board: PackedBoard, text: Array[int], word: int, span: Span
) -> bool:
    """Whether a word agrees with the board's tiles and cross words. Its new letters are noted."""
    placed = 0
    for place in range(span.length):
        cell, letter = board.cells[span.start + place], text[word + place]
        if cell.tile < NO_TILE:
            if cell.tile % AS_BLANK != letter:
                return False
        elif cell.fits[letter >> 6] >> (letter & 63) & 1:
            buffers.cells[placed], buffers.tiles[placed] = span.start + place, letter
            crossed = cell.word_premium if cell.cross_value != NO_CROSS_WORD else 0
            buffers.times[placed] = cell.letter_premium * (span.premium + crossed)
            placed += 1
        else:
            return False
    return True


@compiled
def _try_tiles(buffers: MoveGenBuffers, board: PackedBoard, span: Span, subrack: Subrack) -> None:
    """Spell the noted letters with a subrack. Real tiles go first to where they gain the most."""
    unused, unfilled, score = subrack.tiles, (1 << span.tiles) - 1, span.points
    while unfilled:
        place = lowest_bit(unfilled)
        for other in range(place + 1, span.tiles if subrack.blanks else 0):
            gain = buffers.weight * (buffers.times[other] - buffers.times[place])
            if unfilled >> other & 1 and gain > 0:
                place = other
        real = unused & buffers.rack.places[buffers.tiles[place]]
        tiles = real if real else unused & buffers.rack.blanks
        if not tiles:
            return
        buffers.tiles[place] += 0 if real else AS_BLANK
        score += board.values[buffers.tiles[place]] * buffers.times[place]
        unused, unfilled = unused ^ 1 << lowest_bit(tiles), unfilled ^ 1 << place
    if buffers.weight * score + subrack.worth > buffers.best.objective:
        _keep(buffers, span, subrack, score)


@compiled
def _keep(buffers: MoveGenBuffers, span: Span, subrack: Subrack, score: int) -> None:
    best, play = buffers.best, buffers.best.play
    best.objective = buffers.weight * score + subrack.worth
    best.leave, best.given_up = subrack.leave, subrack.tiles
    play.score, play.first, play.length, play.places = score, buffers.cells[0], span.tiles, 0
    for place in range(span.tiles):
        play.tiles[place] = buffers.tiles[place]
        play.places |= 1 << (buffers.cells[place] - play.first)
