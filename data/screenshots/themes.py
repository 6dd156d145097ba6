"""Random looks for an app: colours, shapes, fonts, and how it shows values, blanks and labels."""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

Colour = tuple[int, int, int]
BlankStyle = Literal["zero", "no value", "disc", "ring", "diamond", "frame", "small letter"]

_BLANK_STYLES: Mapping[BlankStyle, int] = {
    "zero": 8,
    "no value": 8,
    "disc": 5,
    "ring": 2,
    "diamond": 1,
    "frame": 1,
    "small letter": 1,
}
# How labels are written, with what they call double, triple and quadruple, a letter and a word.
_LABELS = (
    *[("{}{}", "2 3 4", names) for names in ["L W"] * 5 + ["L M", "B W", "L P", "B O"]],
    *[("{}{}", "D T Q", names) for names in ["L W"] * 5 + ["B W", "L P", "B O"]],
    *[("{1}{0}", "D T Q", "L M"), ("{}{}S", "2 3 4", "L W"), ("{}{}S", "D T Q", "L W")],
    *[("{}x{}", "2 3 4", "L W"), ("{1}x{0}", "2 3 4", "L W"), ("{}x\n{}S", "2 3 4", "L W")],
    *[("{}x\n{}", "2 3 4", "letter word"), ("{}×\n{}", "2 3 4", "letter word")] * 2,
    *[("{}x\n{}", "2 3 4", "LETTER WORD"), ("{}X\n{}", "2 3 4", "Letter Word")],
    *[("{}\n{}\nSCORE", "DOUBLE TRIPLE QUAD", "LETTER WORD")] * 2,
    *[("{}\n{}", "DOUBLE TRIPLE QUAD", "LETTER WORD")],
    *[("{}\n{}", "Double Triple Quad", "Letter Word")],
    ("{1}\nCOMPTE\n{0}", "DOUBLE TRIPLE QUAD", "LETTRE MOT"),
)  # fmt: skip


@dataclass(frozen=True)
class Paint:
    """The colour of a surface, and of what is written on it."""

    ground: Colour
    ink: Colour


@dataclass(frozen=True)
class Finish:
    """How a surface departs from a flat colour."""

    gloss: float  # how much lighter its top is than its bottom
    grain: float  # as of wood
    is_sideways: bool  # both are turned by a right angle


@dataclass(frozen=True)
class Theme:
    """The look of one app. Lengths are shares of a square's side."""

    background: Colour  # which shows between the squares
    squares: Mapping[str, Paint]  # by the marks of a layout
    square_gap: float
    square_radius: float
    square_finish: Finish
    labels: Mapping[str, str]  # none, if only the colours tell the premiums
    label_font: Path
    label_width: float
    label_spacing: float  # from line to line, in capitals' heights

    tile: Paint
    last_play: Paint
    tile_gap: float  # with none, the tiles of a word run together
    tile_radius: float
    outline: Colour | None
    bevel: float  # the height of a darker edge along the bottom
    finish: Finish
    transparency: float  # how much of the square shows through a tile

    letter_font: Path
    letter_height: float
    letter_stretch: float
    letter_centre: tuple[float, float]
    letter_shadow: float
    letter_tilt: float  # the most, in degrees
    value_font: Path
    value_height: float  # 0 if no values are printed
    value_corner: tuple[int, int]  # 0 for the left or the top, 1 for the right or the bottom
    value_inset: tuple[float, float]
    blank: BlankStyle
    blank_ink: Colour | None
    blank_margin: float  # around the shape that marks it
    blank_tilt: float


def random_theme(random: Random, letter_font: Path, other_font: Path) -> Theme:
    uniform = random.uniform

    def sometimes(chance: float, low: float, high: float) -> float:
        return uniform(low, high) if random.random() < chance else 0

    def finish(chance: float) -> Finish:
        gloss, grain = sometimes(chance, -0.2, 0.2), sometimes(chance / 2, 0.02, 0.12)
        return Finish(gloss, grain, random.random() < 0.25)

    plain = _paint(random, saturation=0.25)
    squares = {".": plain} | {mark: _paint(random, contrast=35) for mark in "dtqDTQ"}
    tile = _paint(random)
    corner = random.choices([(1, 1), (1, 0), (0, 0), (0, 1)], [10, 9, 1, 1])[0]
    away = [
        random.triangular(-0.04, most, 0.02) * (1 - 2 * side)
        for most, side in zip((0.2, 0.17), corner, strict=True)
    ]
    tile_gap = sometimes(0.7, 0.01, 0.06)
    return Theme(
        background=_contrasting(random, plain.ground, 10, random.choice([30, 60, 255])),
        squares=squares,
        square_gap=uniform(0.008, random.choice([0.025, 0.06])),
        square_radius=sometimes(0.6, 0.03, 0.25),
        square_finish=finish(0.25),
        labels=_labels(*random.choice(_LABELS)) if random.random() < 0.85 else {},
        label_font=other_font,
        label_width=uniform(0.48, 0.97),
        label_spacing=uniform(1.15, 1.75),
        tile=tile,
        last_play=_paint(random),
        tile_gap=tile_gap,
        tile_radius=sometimes(0.8, 0.03, random.choice([0.15, 0.15, 0.36])),
        outline=_contrasting(random, tile.ground, 15, 150) if random.random() < 0.3 else None,
        bevel=sometimes(0.35, 0.03, 0.11),
        finish=finish(0.45),
        transparency=sometimes(0.2, 0.05, 0.22),
        letter_font=letter_font,
        letter_height=random.triangular(0.32, 0.76, 0.5),
        letter_stretch=uniform(0.85, 1.12),
        letter_centre=(0.5 + away[0], 0.5 + away[1]),
        letter_shadow=sometimes(0.15, 0.01, 0.035),
        letter_tilt=sometimes(0.08, 2, 8),
        value_font=random.choice([letter_font, other_font]),
        value_height=random.triangular(0.12, 0.32, 0.17) if random.random() < 0.94 else 0,
        value_corner=corner,
        value_inset=(
            tile_gap + uniform(0.02, 0.12),
            tile_gap + uniform(0.02, random.choice([0.1, 0.1, 0.24])),
        ),
        blank=random.choices(list(_BLANK_STYLES), list(_BLANK_STYLES.values()))[0],
        blank_ink=_contrasting(random, tile.ground, 50) if random.random() < 0.2 else None,
        blank_margin=uniform(0.05, 0.17),
        blank_tilt=sometimes(0.4, 5, 18),
    )


def _labels(form: str, multipliers: str, subjects: str) -> dict[str, str]:
    texts = [form.format(times, what) for what in subjects.split() for times in multipliers.split()]
    return dict(zip("dtqDTQ", texts, strict=True))


def _paint(random: Random, saturation: float = 0.9, contrast: int = 65) -> Paint:
    ground = _colour(random, saturation)
    return Paint(ground, _contrasting(random, ground, contrast))


def _colour(random: Random, saturation: float) -> Colour:
    shares = colorsys.hsv_to_rgb(
        random.random(), random.uniform(0, saturation), random.random() ** 0.5
    )
    red, green, blue = (round(255 * share) for share in shares)
    return red, green, blue


def _contrasting(random: Random, ground: Colour, least: int, most: int = 255) -> Colour:
    """A colour whose brightness differs from the ground's by so much."""
    while True:
        colour = _colour(random, random.choice([0.1, 0.9]))
        if least <= abs(_brightness(colour) - _brightness(ground)) <= most:
            return colour


def _brightness(colour: Sequence[int]) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]
