"""A cache of the plays in each row and column. A play changes few of them, so most are reused."""

from cpsolver.lookahead.bits import hashed, prefetch
from cpsolver.lookahead.compiling import compiled
from cpsolver.lookahead.generator import plays_along
from cpsolver.lookahead.packed import can_play, kind_of
from .pruning import goes_out, worth_of
from .state import NO_PLAY, LinePlays, SearchRack, SearchState


@compiled
def find_plays(state: SearchState, rack: SearchRack) -> None:
    for line in range(state.board.lines):  # so that the waits for memory overlap
        prefetch(state.lines[_key(state, line, rack.key) & (len(state.lines) - 1)])
    for line in range(state.board.lines):
        key = _key(state, line, rack.key)
        if rack.lines[line].key != key:
            place = key & (len(state.lines) - 1)
            if state.lines[place].key == key:
                rack.lines[line] = state.lines[place]
            else:
                _generate(state, rack, line, rack.lines[line])
                rack.lines[line].key = key
                state.lines[place] = rack.lines[line]


@compiled
def _key(state: SearchState, line: int, rack: int) -> int:
    return state.board.line_keys[line] ^ (hashed(rack) + line)


@compiled
def _generate(state: SearchState, rack: SearchRack, line: int, found: LinePlays) -> None:
    buffers, plays, end = state.buffers, state.plays, state.buffers.plays
    key = _key(state, line, rack.earlier_key)
    of_more_tiles = state.lines[key & (len(state.lines) - 1)]
    if of_more_tiles.key == key:  # filtering the larger rack's plays is far quicker
        for number in range(of_more_tiles.first, of_more_tiles.end):
            if end < len(plays) and can_play(rack, plays[number]):
                plays[end] = plays[number]
                end += 1
    else:
        end = plays_along(line, state.board, state.words, rack, buffers.prefixes, plays, end)
    found.first, found.end, found.playable = buffers.plays, end, 0
    found.best_out = found.best_other = NO_PLAY
    buffers.plays = end
    buffers.is_full |= buffers.plays == len(plays)
    for number in range(found.first, found.end):
        play = plays[number]
        if goes_out(buffers, play, rack):
            found.best_out = max(found.best_out, play.score)
        else:
            found.best_other = max(found.best_other, worth_of(buffers, play))
        for place in range(play.length):
            found.playable |= 1 << (kind_of(play.tiles[place]) & 63)
