"""The premium squares of a pictured board: a known layout if the colours fit one, or its labels."""

from collections.abc import Iterable, Mapping
from itertools import compress
from typing import NamedTuple

import numpy as np

from cpsolver.game import Bools, Ints, Square
from cpsolver.game.rules import Layout
from .grid import Size
from .network import LABELS, NOTHING, OTHER, Appearance, Floats, have_one_colour

_MARKS = ".dtqDTQ"  # a plain square, and then in the order of LABELS
_EXPLAINED = 0.5  # the share of the variety in colour that a layout must explain, to fit
_FEW_STRAYS = 3
_LEAST_LABELLED = 0.04  # of the empty squares, on a board that has labels at all
_LEAST_DIFFERENCE = 9  # between colours, as a distance in YCbCr
_MOST_DIFFERENT = 0.3  # of a square. A neighbour's score may cover a corner


class Premiums(NamedTuple):
    """A layout, with the `strays`: empty squares that do not look like the others of their kind."""

    layout: Layout | None = None  # none, if it is no known one and has no labels
    strays: frozenset[Square] = frozenset()


def read_premiums(
    empty: Mapping[Square, Appearance], size: Size, known: Iterable[Layout]
) -> Premiums:
    """A known layout, if the colours fit it well. Otherwise what the labels say, if there are any.

    Labels that only leave out some premiums of a fitting layout show that those are covered.
    """
    if not empty:
        return Premiums()
    fitting = _by_colour(empty, known)
    if fitting.layout and len(fitting.strays) <= _FEW_STRAYS:
        return fitting
    marks, is_unsure = _by_labels(list(empty.values()))
    is_labelled = marks != 0
    agrees = fitting.layout and (marks == _marks_in(fitting.layout, empty))[is_labelled].all()
    if agrees or is_labelled.mean() < _LEAST_LABELLED:
        return fitting
    rows = np.full(size, _MARKS[0])
    for square, mark in zip(empty, marks.tolist(), strict=True):
        rows[square] = _MARKS[mark]
    strays = frozenset(compress(empty, _is_unlike_its_kind(empty.values(), marks) | is_unsure))
    return Premiums(tuple(map("".join, rows)), strays)


def _by_colour(empty: Mapping[Square, Appearance], known: Iterable[Layout]) -> Premiums:
    colours = np.array([each.colour for each in empty.values()])

    def variety(marks: Ints) -> float:
        return float(_from_usual(colours, marks).sum())

    layout = min(dict.fromkeys(known), key=lambda each: variety(_marks_in(each, empty)))
    marks = _marks_in(layout, empty)
    if variety(marks) >= (1 - _EXPLAINED) * variety(np.zeros_like(marks)):
        return Premiums()
    return Premiums(layout, frozenset(compress(empty, _is_unlike_its_kind(empty.values(), marks))))


def _by_labels(empty: list[Appearance]) -> tuple[Ints, Bools]:
    """Each square's mark, by a vote among the squares of its colour, and whether that is unsure."""
    own = np.array([[each.chance(NOTHING, OTHER), *map(each.chance, LABELS)] for each in empty])
    others = have_one_colour(empty) @ own - own
    votes = (own + 0.02) * (others + 0.02)
    return votes.argmax(axis=1), votes.max(axis=1) < 0.9 * votes.sum(axis=1)


def _marks_in(layout: Layout, squares: Iterable[Square]) -> Ints:
    return np.array([_MARKS.index(layout[row][column]) for row, column in squares])


def _is_unlike_its_kind(empty: Iterable[Appearance], marks: Ints) -> Bools:
    """For each square, whether much of it differs from what is usual for its mark."""
    differences = _from_usual(np.array([each.patches for each in empty]), marks)
    # JPEG and wood grain make every square differ a little, and some kinds more than others.
    usual = {mark: np.median(differences[marks == mark]) for mark in set(marks)}
    of_its_kind = np.array([[usual[mark]] for mark in marks])
    of_all = float(np.quantile(differences, 0.85))
    least = np.maximum(6 * of_its_kind, max(3 * of_all, _LEAST_DIFFERENCE))
    return np.asarray((differences > least).mean(axis=1) > _MOST_DIFFERENT)


def _from_usual(colours: Floats, marks: Ints) -> Floats:
    """How far each square's colours are from the median among the squares with its mark."""
    kinds, own = np.unique(marks, return_inverse=True)
    usual = np.array([np.median(colours[marks == kind], axis=0) for kind in kinds])
    return np.asarray(np.linalg.norm(colours - usual[own], axis=-1))
