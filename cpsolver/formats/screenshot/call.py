"""The public call `read`: the steps from a picture to a position, in order."""

from collections.abc import Iterable
from functools import partial

from cpsolver import limits
from cpsolver.arguments import public
from cpsolver.errors import InputError, Origin, located, log_warnings, warnings_to
from cpsolver.formats.files import InputFile, StrPath
from cpsolver.formats.layouts import with_layout
from cpsolver.formats.rules import RulesLike, chosen_rules, load_rules
from cpsolver.formats.wordlist import WordLists, WordsLike
from cpsolver.game import Board, Lexicon, Position, Rules
from cpsolver.game.results import Screenshot
from .costs import Costs, board_costs, rack_costs
from .doubts import doubted_rack, doubted_rules, doubted_squares, misfits
from .fixes import Fixes, read_fixes
from .network import LETTERS
from .observation import Observation, observe
from .picture import decoded
from .presets import likeliest_presets
from .settling import Illegible, Settled, Spot, WordsIfAny, rack_in, settle, tiles_in


@public
def read(
    picture: StrPath | bytes,
    *,
    fix: str | Iterable[str] = (),
    rules: RulesLike = None,
    words: WordsLike = None,
    encoding: str | None = None,
) -> Screenshot:
    """The position in a screenshot: a PNG, JPEG or WebP file, or its content.

    Without `rules`, they are the preset that it shows. Each `fix`, such as "H8=E", settles a
    square. A picture with no whole board raises InputError.
    """
    chosen, lists = chosen_rules(rules, encoding), WordLists(words, encoding)
    if isinstance(picture, bytes):
        return read_screenshot(picture, None, chosen, lists, fix)
    file = InputFile(picture)
    return read_screenshot(file.read_bytes(limits.SCREENSHOT_BYTES), file.name, chosen, lists, fix)


def read_screenshot(
    content: bytes,
    name: str | None,
    chosen: Rules | None,
    lists: WordLists,
    fix: str | Iterable[str],
) -> Screenshot:
    if chosen and (unknown := [each for each in chosen.alphabet.letters if each not in LETTERS]):
        raise InputError(
            f"no picture can be read in these letters of the rules: {' '.join(unknown)}"
        )
    with located(name):
        picture = decoded(content)
        seen = observe(picture, chosen)
    presets = {} if chosen else likeliest_presets(seen)
    rules = chosen or load_rules(next(iter(presets)))
    fixes = read_fixes([fix] if isinstance(fix, str) else fix, rules)
    words = partial(_lexicon, lists, rules)
    with located(name):
        settled = _settled(seen, rules, fixes, words)

    board = Board(_with_premiums(rules, seen, fixes), tiles_in(settled.readings))
    rack, doubts = fixes.rack, doubted_squares(seen, board, settled, fixes)
    if rack is None:
        rack = rack_in(settled.readings, rules.alphabet)
        doubts += doubted_rack(seen, board, rack, settled)
    if not chosen:
        doubts += doubted_rules(seen, board, presets, words)
    position = Position(board, rack, origin=Origin(name), doubts=tuple(doubts))
    (left, top, right, bottom), (width, height) = seen.grid.box, picture.size
    box = left / width, top / height, right / width, bottom / height
    return Screenshot(position, box, log_warnings(misfits(seen, rules), position.origin))


def _settled(seen: Observation, rules: Rules, fixes: Fixes, words: WordsIfAny) -> Settled:
    costs: dict[Spot, Costs] = {}
    costs.update(board_costs(seen, rules.alphabet).items())
    costs.update((square, {tile: 0}) for square, tile in fixes.tiles.items())
    if fixes.rack is None:
        costs.update(enumerate(rack_costs(seen, rules.alphabet)[: rules.rack_size]))
    try:
        return settle(
            costs, rules, words, fixed=[each for each in fixes.tiles if fixes.tiles[each]]
        )
    except Illegible:
        raise InputError(
            "too much of this picture is unclear, or does not fit the tiles of its rules",
            argument="rules",
            advice="use a sharp, upright screenshot, and name its game with `rules=`",
        ) from None


def _lexicon(lists: WordLists, rules: Rules) -> Lexicon | None:
    with warnings_to(lambda _: None):  # they are for the call that goes on to use the list
        return lists.for_rules(rules) if lists.has_one_for(rules) else None


def _with_premiums(rules: Rules, seen: Observation, fixes: Fixes) -> Rules:
    rows = [list(row) for row in seen.layout or rules.layout]
    for (row, column), mark in fixes.premiums.items():
        rows[row][column] = mark
    layout = tuple(map("".join, rows))
    return rules if layout == rules.layout else with_layout(rules, "/".join(layout))
