"""Finding the board in a picture, by the lines between its squares.

A comb of equal steps is fitted to the long edges, across and down. The board is then the window of
the combs' lattice in which the squares are best outlined.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.game import Square
from .network import Box, Floats

Pixels = NDArray[np.uint8]
Size = tuple[int, int]  # rows and columns

_WORKING_PIXELS = 1_500_000
_NOISE, _FULL_CONTRAST = 1.5, 10  # of 255. The cap makes a faint line count as much as a letter
_TOOTH = 0.09  # of a step, on each side of a line: wide enough for both edges of a gap
_PHASES = 18
_LEAST_STEP, _STEP_PRECISION, _FEWEST_SQUARES = 8, 0.006, 4
_MOST_OBLONG = 1.2  # a square's longer side over its shorter


@dataclass(frozen=True)
class Grid:
    """Where a board lies in its picture, and how well each square is `outlined`, from 0 to 1."""

    box: Box
    outlined: Floats

    @property
    def size(self) -> Size:
        return len(self.outlined), len(self.outlined[0])

    @property
    def pitch(self) -> float:
        return (self.box.right - self.box.left) / self.size[1]

    @property
    def squares(self) -> dict[Square, Box]:
        ys = np.linspace(self.box.top, self.box.bottom, self.size[0] + 1).tolist()
        xs = np.linspace(self.box.left, self.box.right, self.size[1] + 1).tolist()
        return {
            Square(row, column): Box(xs[column], ys[row], xs[column + 1], ys[row + 1])
            for row, column in np.ndindex(self.size)
        }


class _Comb(NamedTuple):
    """Lines at equal steps along one axis, one of them at `origin`."""

    origin: float
    step: float

    def lines_within(self, length: int) -> Floats:
        """The lines of every square that lies in the picture, or is cut by very little."""
        slack = 0.2 * self.step
        return np.arange((self.origin + slack) % self.step - slack, length + slack, self.step)


def find_grid(picture: Image.Image, sizes: Collection[Size]) -> Grid:
    """The board, which must have one of these sizes."""
    scale = min(1, (_WORKING_PIXELS / (picture.width * picture.height)) ** 0.5)
    small = picture.resize(
        (max(1, round(picture.width * scale)), max(1, round(picture.height * scale))),
        Image.Resampling.BOX,
    )
    if min(small.size) < _FEWEST_SQUARES * limits.SQUARE_PIXELS:
        raise _no_board()
    # Each axis is worked on as if it ran across: the second is the picture, transposed.
    views = np.asarray(small), np.asarray(small.transpose(Image.Transpose.TRANSPOSE))
    combs = _best_combs(views, teeth=min(map(min, sizes)) + 1)
    xs, ys = (comb.lines_within(len(view[0])) for comb, view in zip(combs, views, strict=True))
    if min(len(xs), len(ys)) < 3:
        raise _no_board()
    outlined = (_sides_shown(views[0], xs, ys) + _sides_shown(views[1], ys, xs).T) / 2
    rows, columns = _board_in(outlined, sizes)
    xs, ys = xs[columns.start : columns.stop + 1], ys[rows.start : rows.stop + 1]
    left, right = _refitted(views[0], xs, ys) * picture.width / small.width
    top, bottom = _refitted(views[1], ys, xs) * picture.height / small.height
    grid = Grid(Box(left, top, right, bottom), outlined[rows, columns])
    if round(grid.pitch) < limits.SQUARE_PIXELS:
        raise InputError(
            f"the board's squares are {grid.pitch:.0f} pixels wide, and need"
            f" {limits.SQUARE_PIXELS}: use the screenshot at its full size"
        )
    return grid


def _no_board() -> InputError:
    return InputError(
        "no board was found in this picture: take a screenshot that shows the whole board,"
        " upright. A photograph of a real board cannot be read"
    )


def _edges(rows: Pixels | Floats) -> Floats:
    """How far each pixel's colour is from the one on its left, from 0 to 1."""
    steps = np.abs(np.diff(rows.astype(np.float32), axis=1, prepend=rows[:, :1]))
    largest = np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
    edges: Floats = np.clip((largest - _NOISE) / _FULL_CONTRAST, 0, 1)
    return edges


def _long_edges(view: Pixels) -> Floats:
    """At each x, how much upright edge there is. Averaging rows first weakens curves and noise."""
    bands = _edges(np.asarray(Image.fromarray(view).reduce((1, 6))))
    return np.asarray(np.minimum(bands[1:], bands[:-1]).sum(axis=0))


def _best_combs(views: tuple[Pixels, Pixels], teeth: int) -> tuple[_Comb, _Comb]:
    """The pair of combs, with nearly the same step, whose teeth lie on the most edge."""
    largest = min(views[0].shape[:2]) / _FEWEST_SQUARES
    steps = np.exp(np.arange(np.log(_LEAST_STEP), np.log(largest), _STEP_PRECISION))
    (across, lefts), (down, tops) = (_fits(_long_edges(view), steps, teeth) for view in views)
    is_square = np.abs(np.log(steps[:, None] / steps)) < np.log(_MOST_OBLONG)
    x, y = np.unravel_index(np.argmax((across[:, None] + down) * is_square), is_square.shape)
    return _Comb(lefts[x], steps[x]), _Comb(tops[y], steps[y])


def _fits(edges: Floats, steps: Floats, teeth: int) -> Floats:
    """For each step, the score of the best comb; and for each, where that comb's middle is."""
    places, totals = np.arange(len(edges) + 1) - 0.5, np.concatenate([[0], np.cumsum(edges)])
    phases, reach = np.arange(_PHASES) / _PHASES, np.array([-0.5, -_TOOTH, _TOOTH, 0.5])
    found = []
    for step in steps:
        lines = np.arange(-1, max(teeth, len(edges) / step + 1))[:, None] + phases
        start, near, far, end = np.interp(step * (lines + reach[:, None, None]), places, totals)
        above_usual = (far - near) - 2 * _TOOTH * (end - start)
        # The root favours many lines over a few strong ones.
        running = np.cumsum(np.sign(above_usual) * np.sqrt(np.abs(above_usual)), axis=0)
        scores = running[teeth:] - running[:-teeth]
        best = int(scores.argmax())
        found.append((scores.flat[best], step * lines[1 + teeth // 2 :].flat[best]))
    return np.array(found).T


def _sides_shown(view: Pixels, xs: Floats, ys: Floats) -> Floats:
    """For each square of the lattice, how clear the fainter of its left and right sides is."""
    step, last_x = xs[1] - xs[0], len(view[0]) - 1
    quarters = (ys[:-1, None] + (ys[1] - ys[0]) * np.array([0.25, 0.75])).round().astype(int)
    edges = _edges(np.array([view[top : bottom + 1].mean(axis=0) for top, bottom in quarters]))

    def beside(lines: Floats, first: float, last: float) -> Floats:
        offsets = np.arange(round(first * step), round(last * step) + 1)
        return edges[:, (lines.round().astype(int)[:, None] + offsets).clip(0, last_x)]

    sides = beside(xs, -0.13, 0.13).max(axis=2)
    is_cropped = (xs < 0.1 * step) | (xs > last_x - 0.1 * step)
    sides[:, is_cropped] = sides[:, 1:-1].mean(axis=1, keepdims=True)
    # Wood and photographs have edges everywhere, and those tell nothing.
    texture = np.quantile(beside(xs[:-1], 0.15, 0.85), 0.15, axis=2)
    return np.asarray(np.maximum(np.minimum(sides[:, :-1], sides[:, 1:]) - texture, 0))


def _board_in(outlined: Floats, sizes: Collection[Size]) -> tuple[slice, slice]:
    """The rows and columns of the lattice that are the board."""
    for height, width in sorted(sizes, reverse=True):
        if height <= len(outlined) and width <= len(outlined[0]):
            means = sliding_window_view(outlined, (height, width)).mean(axis=(2, 3))
            top, left = map(int, np.unravel_index(means.argmax(), means.shape))
            rows, columns = slice(top, top + height), slice(left, left + width)
            if _is_whole(outlined[:, columns], rows) and _is_whole(outlined[rows].T, columns):
                return rows, columns
    height, width = _extent(outlined), _extent(outlined.T)
    if min(height, width) <= _FEWEST_SQUARES:
        raise _no_board()
    known = " or ".join(f"{rows} by {columns}" for rows, columns in sorted(sizes))
    raise InputError(
        f"this shows about {height} by {width} squares, and the board should have {known}: zoom"
        " out, and close whatever covers it. If that is all of it, it needs rules of that size"
    )


def _is_whole(outlined: Floats, rows: slice) -> bool:
    """Whether each of these rows is outlined as a board's are, and the board does not go on."""
    each = outlined.mean(axis=1)
    usual, before, after = np.median(each[rows]), each[: rows.start][-2:], each[rows.stop :][:2]
    goes_on = max(before.sum(), after.sum()) / 2 > 0.85 * usual
    return bool(usual > 0.1 and each[rows].min() > 0.3 * usual and not goes_on)


def _extent(outlined: Floats) -> int:
    """The most rows on end that each have some well outlined squares side by side."""
    if len(outlined[0]) <= _FEWEST_SQUARES:
        return 0
    stretches = sliding_window_view(outlined, _FEWEST_SQUARES + 1, axis=1).mean(axis=2)
    runs = groupby(stretches.max(axis=1) > 0.6)
    return max((len(list(run)) for is_outlined, run in runs if is_outlined), default=0)


def _refitted(view: Pixels, xs: Floats, ys: Floats) -> Floats:
    """The board's first and last x, from a straight fit to the middle of each inner line."""
    edges = _long_edges(view[max(0, round(ys[0])) : round(ys[-1])])
    places, reach = np.arange(len(edges)), 0.14 * (xs[1] - xs[0]) + 0.5
    weights = np.clip(reach - np.abs(places - xs[1:-1, None]), 0, 1) * (np.square(edges) + 1e-9)
    shifts = weights @ places / weights.sum(axis=1) - xs[1:-1]
    # A board of one or two columns has too few lines for a slope.
    line = np.polyfit(xs[1:-1], shifts, 1) if len(shifts) > 1 else [0]
    return xs[[0, -1]] + np.polyval(line, xs[[0, -1]])
