"""Telling which game a picture shows, by its premiums and its tiles' letters and values."""

from collections.abc import Sequence

from cpsolver.formats.rulefile import DEFAULT, plain_presets
from cpsolver.game import Rules
from .costs import tile_costs
from .network import FACES, LETTERS, VALUES, Appearance
from .observation import Observation

_RANDOM_BOARDS = "wordfeud"  # the one app whose premiums may lie anywhere
_OTHER_LANGUAGE = 4.5  # in cost: a little more than one value that is printed wrong
_OTHER_BOARD = 8
_CLEAR = 0.99


def likeliest_presets(seen: Observation) -> dict[str, float]:
    """The presets that may fit, best first, each with its cost above that of the first."""
    same_size = [rules for rules in plain_presets() if rules.size == seen.grid.size]
    layout = seen.layout or same_size[0].layout

    def cost(rules: Rules) -> float:
        tiles = tile_costs(seen.tiles, rules.alphabet, seen.has_values).min(axis=(1, 2)).sum()
        board = _OTHER_BOARD * (rules.layout != layout and not has_random_boards(rules))
        return float(tiles) + board + _OTHER_LANGUAGE * (rules.language != DEFAULT)

    same_board = [rules for rules in same_size if rules.layout == layout]
    costs = {rules.name: cost(rules) for rules in same_board or same_size}
    return {
        name: costs[name] - min(costs.values()) for name in sorted(costs, key=costs.__getitem__)
    }


def has_random_boards(rules: Rules) -> bool:
    return rules.name.startswith(_RANDOM_BOARDS)


def foreign_tiles(tiles: Sequence[Appearance], rules: Rules) -> list[str]:
    """The tiles that clearly show a letter or a value that the rules lack, written as Ą5 or Q8."""
    own = set(zip(rules.alphabet.letters, map(str, rules.alphabet.values), strict=False))
    clear = (tile for tile in tiles if min(tile.faces.max(), tile.values.max()) > _CLEAR)
    shown = {(FACES[tile.faces.argmax()], VALUES[tile.values.argmax()]) for tile in clear}
    real = {
        (face, value) for face, value in shown if face in LETTERS and value.isdigit() and int(value)
    }
    return sorted(face + value for face, value in real - own)
