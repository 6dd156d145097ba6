"""All that can be seen in a picture before its tiles are chosen: the grid, squares and premiums."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from cpsolver.errors import InputError
from cpsolver.formats.rulefile import plain_presets
from cpsolver.game import Rules, Square
from cpsolver.game.rules import Layout
from .grid import Grid, find_grid
from .network import Appearance, look_at, tiles_show_values
from .premiums import read_premiums
from .rack import SeenRack, find_rack

_MOST_COVERED = 6


@dataclass(frozen=True)
class Observation:
    """What the network saw on each square and on the rack, and what the empty squares show."""

    grid: Grid
    squares: Mapping[Square, Appearance]
    rack: SeenRack
    layout: Layout | None  # if the premiums could be read
    covered: Set[Square]  # squares with no letter that look as if something lay over them

    @cached_property
    def tiles(self) -> list[Appearance]:
        return [each for each in (*self.squares.values(), *self.rack.tiles) if each.lettered > 0.5]

    @cached_property
    def has_values(self) -> bool:
        return tiles_show_values(self.tiles)


def observe(picture: Image.Image, chosen: Rules | None) -> Observation:
    """Look at a whole board, of the size that the chosen rules have, or else any preset."""
    grid = find_grid(picture, {rules.size for rules in ([chosen] if chosen else plain_presets())})
    known = [rules for rules in (chosen, *plain_presets()) if rules and rules.size == grid.size]
    boxes = grid.squares
    squares = dict(zip(boxes, look_at(picture, list(boxes.values())), strict=True))
    empty = {square: each for square, each in squares.items() if each.lettered < 0.5}
    empty.pop(known[0].start, None)  # it has a look of its own
    layout, strays = read_premiums(empty, grid.size, [rules.layout for rules in known])
    if len(covered := _covered(empty, grid, strays)) > _MOST_COVERED:
        first, last = (Square(*map(end, zip(*covered, strict=True))) for end in (min, max))
        raise InputError(
            f"the board is partly hidden, cut off or unclear, between {first} and {last}: close"
            " whatever covers it, and take another screenshot of all of it"
        )
    is_started = len(empty) < len(squares) - 1
    rack = find_rack(picture, grid, is_started and tiles_show_values(squares.values()))
    return Observation(grid, squares, rack, layout, covered)


def _covered(empty: Mapping[Square, Appearance], grid: Grid, strays: Set[Square]) -> set[Square]:
    """The strays, the squares with no outline, and any beside them that lack part of theirs."""
    usual = np.median(grid.outlined)
    covered = {*strays, *(each for each in empty if grid.outlined[each] < 0.2 * usual)}
    faint = {each for each in empty if grid.outlined[each] < 0.65 * usual}
    while beside := {near for each in covered for near in each.neighbours} & faint - covered:
        covered |= beside
    return covered
