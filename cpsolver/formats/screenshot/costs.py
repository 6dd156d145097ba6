"""What each reading of a square costs, given how it looks: the negative log of its chance."""

from collections.abc import Sequence

import numpy as np

from cpsolver.game import Alphabet, Square, Tile
from .network import FACES, LETTERS, MARKED, NO_VALUE, VALUES, Appearance, Floats, have_one_colour
from .observation import Observation

Reading = Tile | None  # None is no tile
Costs = dict[Reading, float]

RACK_BLANK = Tile(0, blank=True)  # which stands for no letter yet

_LEAST_CHANCE = 1e-6  # of anything, however sure the network is
_OTHER_VALUE = 0.02  # the chance that a tile prints another value than the rules give it
_RARER = 2.5  # a cost: blanks are rarer on a board than among the network's examples
_COVERED = 7  # the cost of taking a blank on the rack for some other thing that has no letter
_LIKELIEST, _OUT_OF_REACH = 6, 10  # how many readings are kept, and within what cost of the best
_REAL, _BLANK = 0, 1
_POINTS = slice(VALUES.index("1"), VALUES.index("10") + 1)


def tile_costs(seen: Sequence[Appearance], alphabet: Alphabet, has_values: bool) -> Floats:
    """The cost of each reading as a tile: an array by square, by letter, and by _REAL or _BLANK.

    A reading is a letter together with its value, so a printed value counts against other letters.
    """
    faces = np.array([each.faces for each in seen]).reshape(-1, len(FACES))
    values = np.array([each.values for each in seen]).reshape(-1, len(VALUES))
    zero, no_value, marked = (values[:, [VALUES.index(each)]] for each in ("0", NO_VALUE, MARKED))
    shows_letter = faces[:, [LETTERS.index(letter) for letter in alphabet.letters]]
    shows_its_value = values[:, np.minimum(alphabet.values[:-1], VALUES.index("10"))]
    looks_real = shows_its_value + _OTHER_VALUE * values[:, _POINTS].sum(axis=1, keepdims=True)
    if has_values:
        looks_blank = zero + marked + no_value
    else:
        looks_real, looks_blank = looks_real + no_value, zero + marked + _OTHER_VALUE * no_value
    real, blank = _cost(looks_real), _cost(looks_blank) + _RARER
    return np.stack([_cost(shows_letter) + real, _cost(shows_letter) + blank], axis=2)


def board_costs(seen: Observation, alphabet: Alphabet) -> dict[Square, Costs]:
    """The likeliest readings of each square. One with the colour of tiles is likelier a tile."""
    squares = list(seen.squares.values())
    lettered, is_alike = np.array([each.lettered for each in squares]), have_one_colour(squares)
    lettered_of_its_colour = (is_alike @ lettered - lettered + 0.5) / is_alike.sum(axis=1)
    any_tile = _cost(lettered) + _cost(lettered_of_its_colour)
    no_tile = _cost(1 - lettered) + _cost(1 - lettered_of_its_colour)
    tiles = tile_costs(squares, alphabet, seen.has_values)
    # However badly the value reads, that is no sign that the square is empty.
    tiles += (any_tile - tiles.min(axis=(1, 2)))[:, None, None]
    return dict(zip(seen.squares, map(_likeliest, tiles, no_tile.tolist()), strict=True))


def rack_costs(seen: Observation, alphabet: Alphabet) -> list[Costs]:
    """The likeliest readings of each tile on the rack. One that has no letter is a blank."""
    found, costs = [], tile_costs(seen.rack.tiles, alphabet, seen.has_values)
    for each, tiles in zip(seen.rack.tiles, costs, strict=True):
        tiles[:, _BLANK] = np.inf
        tiles += _cost(np.array(each.lettered)) - tiles[:, _REAL].min()
        no_letter, no_points = np.array(1 - each.lettered), 1 - each.values[_POINTS].sum()
        tiles[RACK_BLANK.letter, _BLANK] = _cost(no_letter * no_points)
        found.append(_likeliest(tiles, no_tile=float(_cost(no_letter)) + _COVERED))
    return found


def _likeliest(tiles: Floats, no_tile: float) -> Costs:
    """The cheapest readings, the best first and at no cost. No tile is always one of them."""
    least = min(float(tiles.min()), no_tile)
    costs: Costs = {None: no_tile - least}
    for place in np.argsort(tiles, axis=None, kind="stable")[:_LIKELIEST].tolist():
        letter, kind = divmod(place, 2)
        if (cost := float(tiles[letter, kind]) - least) < _OUT_OF_REACH:
            costs[Tile(letter, kind == _BLANK)] = cost
    return dict(sorted(costs.items(), key=lambda item: item[1]))


def _cost(chances: Floats) -> Floats:
    return -np.log(np.maximum(chances, _LEAST_CHANCE))
