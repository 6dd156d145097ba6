"""What the user should look at, once a picture has been read."""

from collections.abc import Iterator, Mapping

from cpsolver.formats.rulefile import DEFAULT
from cpsolver.game import Board, Position, Rack, Rules, Square
from cpsolver.game.position import NO_TILE, RACK, RULES, Doubt
from cpsolver.referee.graph import runs_on, unlisted_runs
from .costs import Reading
from .fixes import Fixes
from .observation import Observation
from .presets import foreign_tiles, has_random_boards
from .settling import NEARLY_AS_GOOD, Settled, WordsIfAny, rack_in

_MARGIN_IF_UNLISTED = 10  # a cost, within which another language may fit words that English lacks
_RULES_OFFERED = 4


def doubted_squares(seen: Observation, board: Board, settled: Settled, fixes: Fixes) -> list[Doubt]:
    def written(tile: Reading) -> str:
        return board.rules.alphabet.face(tile) if tile else NO_TILE

    covered = seen.covered - board.tiles.keys() - fixes.tiles.keys()
    readings: dict[Square, tuple[str, ...]] = dict.fromkeys(covered, (NO_TILE,))
    for spot, other in settled.runners_up.items():
        # On an empty board, what looks like a tile on the start square is the app's logo.
        if isinstance(spot, Square) and (board.tiles or spot != board.rules.start):
            readings[spot] = written(board.tiles.get(spot)), written(other)
    return [Doubt(str(square), each) for square, each in sorted(readings.items())]


def doubted_rack(seen: Observation, board: Board, rack: Rack, settled: Settled) -> list[Doubt]:
    """A short rack may be partly hidden or on the board, if it has a gap or the bag has tiles."""
    size, alphabet = board.rules.rack_size, board.rules.alphabet
    others = ({spot: tile} for spot, tile in settled.runners_up.items() if isinstance(spot, int))
    racks = [rack, *(rack_in(settled.readings | other, alphabet) for other in others)]
    should_be_full = not rack or seen.rack.has_gap or Position(board, rack).bag_size > 0
    if (len(rack) < size and should_be_full) or len(seen.rack.tiles) > size or len(racks) > 1:
        return [Doubt(RACK, tuple(dict.fromkeys(map(str, racks))))]
    return []


def doubted_rules(
    seen: Observation, board: Board, presets: Mapping[str, float], words: WordsIfAny
) -> list[Doubt]:
    """`presets` are those that may fit, each with its cost above that of the first."""
    close = [name for name, cost in presets.items() if cost < NEARLY_AS_GOOD]
    within_reach = [name for name, cost in presets.items() if cost < _MARGIN_IF_UNLISTED]
    if within_reach != close and board.rules.language == DEFAULT and _is_unlisted(board, words):
        close = within_reach
    if len(close) > 1 or any(misfits(seen, board.rules)):
        return [Doubt(RULES, tuple(close[:_RULES_OFFERED]))]
    return []


def misfits(seen: Observation, rules: Rules) -> Iterator[str]:
    """Warnings that the picture may show another game than these rules."""
    if not seen.layout:
        yield f"the premiums cannot be read, so those of {rules.name} are used"
    elif seen.layout != (rules.usual_layout or rules.layout) and not has_random_boards(rules):
        yield f"the premiums are not those of {rules.name}, and are used as the picture has them"
    if not seen.has_values:
        yield "the tiles show no values, so a blank may pass for a letter: mark one with `fix=`"
    if len(foreign := foreign_tiles(seen.tiles, rules)) > 1:
        yield f"{rules.name} lacks these tiles, so scores may be wrong: {' '.join(foreign)}"


def _is_unlisted(board: Board, words: WordsIfAny) -> bool:
    """Whether most of the board is in words that the list lacks."""
    unlisted = unlisted_runs(board, lexicon) if board.tiles and (lexicon := words()) else []
    return 2 * sum(map(len, unlisted)) > sum(map(len, runs_on(board)))
