"""Finding the rack: the best row of square outlines below the board that hold letters."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from .grid import Grid
from .network import LETTERS, OTHER, Appearance, Box, Floats, look_at, tiles_show_values

_PITCH = 20  # pixels to a square of the board, while the rack is looked for
_BELOW, _BESIDE = 9, 1  # how many squares from the board it may lie
_WIDTHS = range(round(0.8 * _PITCH), round(2.7 * _PITCH))
_SHAPES = (0.9, 1, 1.1)  # a tile's height over its width
_FULL_CONTRASTS = (40, 13)  # of 255. Faint outlines are tried only if clear ones give no rack
_GAP = 1.7  # in tiles' widths, from one tile's left to the next one's
_ROWS_TRIED, _BOXES_TRIED = 4, 16
_SAME_COLOUR = 28  # a distance in YCbCr. A tile's shine shifts its median as its letter varies


class SeenRack(NamedTuple):
    """What each tile of the rack shows, from left to right, and whether one may be missing."""

    tiles: list[Appearance]
    has_gap: bool


class _Row(NamedTuple):
    """A place and a size for the rack's tiles, with how clear a box's sides are at each x."""

    score: float
    top: int
    width: int
    height: int
    clearness: Floats

    def is_like(self, other: "_Row") -> bool:
        shifts = self.top - other.top, self.height - other.height, self.width - other.width
        return max(map(abs, shifts)) <= 0.12 * self.height


class _Candidate(NamedTuple):
    """A box in a row that may be a tile."""

    left: int
    width: int
    clearness: float
    seen: Appearance

    @property
    def sureness(self) -> float:
        """How sure it is to be a tile with a letter."""
        return self.clearness * float(self.seen.faces[: len(LETTERS)].max())


def find_rack(picture: Image.Image, grid: Grid, has_values: bool) -> SeenRack:
    """The rack, which has no tiles if it is not found.

    If the board's tiles have values, so must the rack's, which the letters on a button do not.
    """
    areas = (_Area(picture, grid, contrast) for contrast in _FULL_CONTRASTS)
    best = next(filter(None, (_best_row_in(area, has_values) for area in areas)), [])
    best.sort(key=lambda tile: tile.left)
    has_gap = any(after.left - tile.left > _GAP * tile.width for tile, after in pairwise(best))
    return SeenRack([tile.seen for tile in best], has_gap)


def _best_row_in(area: "_Area", has_values: bool) -> list[_Candidate]:
    rows: list[_Row] = []
    for row in sorted(area.rows(), key=lambda row: -row.score):
        if len(rows) < _ROWS_TRIED and not any(map(row.is_like, rows)):
            rows.append(row)
    racks = [_tiles_among(area.candidates(row)) for row in rows]
    if has_values:
        racks = [tiles for tiles in racks if tiles_show_values(tile.seen for tile in tiles)]
    return max(racks, key=lambda tiles: sum(tile.sureness**2 for tile in tiles), default=[])


def _tiles_among(candidates: list[_Candidate]) -> list[_Candidate]:
    """The surest letters that do not overlap. Any other box of their colour may be a blank."""
    by_sureness = sorted(candidates, key=lambda each: (-round(each.sureness, 1), -each.clearness))
    if not by_sureness or by_sureness[0].sureness < 0.5:
        return []
    tiles = by_sureness[:1]
    for each in by_sureness[1:]:
        distance = min(abs(each.left - tile.left) for tile in tiles) / each.width
        # A sign may be the ? on a blank, but away from the tiles it is a button.
        has_room = distance > 0.88 and (distance < _GAP or each.seen.chance(OTHER) < 0.5)
        # A premium may show through a tile, or the tile be chosen.
        leeway = 2 if each.seen.lettered > 0.9 else 1
        is_alike = _colour_difference(each.seen, tiles[0].seen) < leeway * _SAME_COLOUR
        if has_room and is_alike and each.clearness > 0.5 * tiles[0].clearness:
            tiles.append(each)
    return tiles


def _colour_difference(one: Appearance, other: Appearance) -> float:
    return float(np.linalg.norm([one.colour - other.colour, one.rim - other.rim], axis=1).min())


class _Area:
    """The part of a picture in which the rack may lie, at a scale of its own."""

    def __init__(self, picture: Image.Image, grid: Grid, full_contrast: int) -> None:
        board, pitch = grid.box, grid.pitch
        self._picture, self._scale = picture, pitch / _PITCH
        self._box = left, top, right, bottom = Box(
            max(0, board.left - _BESIDE * pitch),
            min(picture.height - 1, board.bottom - 0.1 * pitch),
            min(picture.width, board.right + _BESIDE * pitch),
            min(picture.height, board.bottom + _BELOW * pitch),
        )
        size = round((right - left) / self._scale), max(1, round((bottom - top) / self._scale))
        small = picture.resize(size, Image.Resampling.BOX, self._box)
        pixels = np.asarray(small.convert("YCbCr"), np.float32) / full_contrast
        self._upright, self._level = _edge_sums(pixels), _edge_sums(pixels.transpose(1, 0, 2))

    def rows(self) -> Iterator[_Row]:
        """For each size of tile, the height at which such boxes are clearest."""
        for width in _WIDTHS:
            for height in sorted({round(width * shape) for shape in _SHAPES}):
                upright = _both_sides(self._upright, width, height)
                level = _both_sides(self._level, height, width).transpose(0, 2, 1)
                clearness = np.sqrt((upright * level).max(axis=0))
                if clearness.size:
                    places = np.arange(0, len(clearness[0]), width)
                    scores = (np.maximum.reduceat(clearness, places, axis=1) ** 6).sum(axis=1)
                    top = int(scores.argmax())
                    yield _Row(width * float(scores[top]), top, width, height, clearness[top])

    def candidates(self, row: _Row) -> list[_Candidate]:
        """The boxes that are clearer than those just beside them, as the network sees them."""
        around = sliding_window_view(np.pad(row.clearness, 2), 5)
        peaks = np.flatnonzero((around.argmax(axis=1) == 2) & (row.clearness > 0.3))
        lefts = sorted(peaks.tolist(), key=lambda left: -row.clearness[left])[:_BOXES_TRIED]
        x, y, scale = self._box.left, self._box.top + self._scale * row.top, self._scale
        boxes = [
            Box(x + scale * left, y, x + scale * (left + row.width), y + scale * row.height)
            for left in lefts
        ]
        seen = zip(lefts, look_at(self._picture, boxes), strict=True)
        return [
            _Candidate(left, row.width, float(row.clearness[left]), each) for left, each in seen
        ]


def _edge_sums(pixels: Floats) -> Floats:
    """The edges that get lighter to the right, and those that get darker, each summed downwards.

    The border of the picture may be the side of a tile, so it counts as a faint edge.
    """
    steps = np.diff(pixels, axis=1)
    size, lighter = np.minimum(np.linalg.norm(steps, axis=2), 1), steps[..., 0]
    # A tile has one kind on its left and the other on its right. A change of hue alone is both.
    edges = size - 0.6 * np.clip([-lighter, lighter], 0, 1)
    edges = np.pad(edges, ((0, 0), (0, 0), (2, 2)), constant_values=0.4)
    # An edge may be a pixel out, though one that is in its place counts for more.
    widened = np.maximum(edges[..., 1:-1], 0.85 * np.maximum(edges[..., :-2], edges[..., 2:]))
    return np.pad(widened, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)


def _both_sides(sums: Floats, width: int, height: int) -> Floats:
    """At each top left corner, the fainter upright side of a light box, and that of a dark one."""
    corner, tops = height // 7, max(0, len(sums[0]) - height)
    sides = sums[:, height - corner :][:, :tops] - sums[:, corner:][:, :tops]
    sides /= height - 2 * corner
    return np.minimum(sides[..., :-width], sides[::-1, :, width:])
