"""Labelled squares to learn from, cut out of small boards in random themes."""

import re
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from cpsolver.formats.screenshot.network import (
    FACES,
    LETTERS,
    MARKED,
    NO_VALUE,
    NOTHING,
    OTHER,
    VALUES,
    Box,
    contrasts_in,
    cut_out,
)
from .drawing import PITCH, Mask, draw_square, draw_tile, placed, spoil, text_mask
from .themes import Theme, random_theme

# The start of the file names of each family. README.md lists the Debian packages that hold them.
FAMILIES = (
    *("Andika", "B612-", "Cabin-", "Caladea", "Cantarell", "Carlito", "ClearSans", "ComicNeue"),
    *("Courier Prime", "DejaVuSans", "DejaVuSerif", "Dosis", "FiraCode", "FreeFarsi", "Go-"),
    "Hack",
    *("Inconsolata", "Inter-", "InterDisplay", "JetBrainsMono", "Karla-", "Lato", "LeagueMono"),
    *("LeagueSpartan", "LiberationMono", "LiberationSans", "LiberationSerif", "Manrope", "Mplus1"),
    *("Mplus2", "NotoKufiArabic", "NotoMono", "NotoNaskhArabic", "NotoSans-", "NotoSansArabic"),
    *("NotoSansMono", "OpenSans", "Oxygen", "Quicksand", "Roboto-", "RobotoCondensed"),
    *("RobotoSlab", "Sora", "texgyreadventor", "texgyrebonum", "texgyreheros", "texgyreschola"),
)  # fmt: skip
_UNUSUAL = re.compile("italic|oblique|thin|hairline|ultra|extralight|smallcaps|extended", re.I)
_SIGNS = "★★★★★★☆✦✦✱✚❖✿♦●◆◎→→↓↓➜⟳⇄☰⚙✕✓?"
_WORDS = ("Play", "Pass", "Swap", "More", "Shuffle", "Done", "64", "327", "12:47", "tiles\nleft")
_SIDE = 5  # squares along a board
_VALUE_WEIGHTS = (1, 8, 4, 4, 4, 3, 3, 2, 4, 2, 4)
_LATIN, _ACCENTED, _PERSIAN = LETTERS[:26], LETTERS[26:52], LETTERS[52:]


class Examples(NamedTuple):
    """Squares as the network sees them, in 200ths, with their places in FACES and in VALUES."""

    contrasts: NDArray[np.uint8]
    faces: NDArray[np.int64]
    values: NDArray[np.int64]


def examples(seed: int, folders: tuple[Path, ...]) -> Examples:
    """The squares of one small board, each cut a little out of true."""
    random = Random(seed)
    letters = random.choices([_LATIN, _LATIN + _ACCENTED, _PERSIAN], [72, 23, 5])[0]
    font = _font_with(letters[-1] + "0?", random, folders)
    letters = tuple(letter for letter in letters if set(letter) <= _characters(font))
    theme = random_theme(random, font, _font_with("×W0", random, folders))
    signs = _font_with("➜⟳❖", random, folders)
    board, labels = Image.new("RGB", (_SIDE * PITCH + 16,) * 2, theme.background), []
    corners = [(8 + PITCH * (n % _SIDE), 8 + PITCH * (n // _SIDE)) for n in range(_SIDE**2)]
    for corner in corners:
        square, *label = _random_square(theme, letters, signs, random)
        board.paste(square, corner)
        labels.append(label)
    if random.random() < 0.5:
        _add_score(board, theme, random.choice(corners), random)
    pitch = random.choice([random.uniform(16, 34), random.uniform(28, 55), random.uniform(45, 80)])
    small = spoil(board, pitch / PITCH, random.choice([None, random.randint(35, 95)]), random)
    boxes = [_box(corner, small.width / board.width, random) for corner in corners]
    if {face for face, _ in labels[:2]} <= set(LETTERS):
        boxes += _misplaced(boxes[0], random)
        labels += [[OTHER, NO_VALUE]] * (len(boxes) - len(labels))
    return Examples(
        (200 * contrasts_in(cut_out(small, boxes))).round().astype(np.uint8),
        np.array([FACES.index(face) for face, _ in labels]),
        np.array([VALUES.index(value) for _, value in labels]),
    )


def _random_square(
    theme: Theme, letters: tuple[str, ...], signs: Path, random: Random
) -> tuple[Image.Image, str, str]:
    """A square, with its face and its value."""
    kind = random.choices(["tile", "blank", "rack blank", "empty", "sign"], [54, 16, 3, 21, 6])[0]
    mark = random.choice("dtqDTQdtDT..." if kind == "empty" else "dtDT....")
    if kind == "sign":
        return draw_square(theme, mark, _random_sign(theme, signs, random)), OTHER, NO_VALUE
    square = draw_square(theme, mark)
    if kind == "empty":
        return square, f"label {mark}" if mark in theme.labels else NOTHING, NO_VALUE
    letter, value = random.choice(letters), random.choices(range(11), _VALUE_WEIGHTS)[0]
    face = letter
    if kind == "rack blank":
        letter, face = random.choice([("", NOTHING), ("", NOTHING), ("?", OTHER)])
    tile = draw_tile(theme, square, letter, value, random, kind != "tile", random.random() < 0.3)
    if kind != "tile" and theme.blank != "zero":
        is_plain = theme.blank == "small letter" and letter == letter.lower()
        return tile, face, NO_VALUE if is_plain or theme.blank == "no value" else MARKED
    return tile, face, str(value * (kind == "tile")) if theme.value_height else NO_VALUE


def _random_sign(theme: Theme, signs: Path, random: Random) -> Mask:
    """A star, an arrow or a word, as on a start square or a button."""
    is_word = random.random() < 0.25
    mask = text_mask(
        *((theme.label_font, random.choice(_WORDS)) if is_word else (signs, random.choice(_SIGNS)))
    )
    sign = placed(mask, random.uniform(0.35, 0.85) / max(mask.size))
    if random.random() < 0.25:  # on a round button
        button = Image.new("L", sign.size)
        ImageDraw.Draw(button).ellipse((2, 2, PITCH - 2, PITCH - 2), 255)
        button.paste(0, mask=placed(mask, random.uniform(0.3, 0.6) / max(mask.size)))
        return button
    return sign


def _add_score(board: Image.Image, theme: Theme, corner: tuple[int, int], random: Random) -> None:
    """Some apps show the last play's score in a bubble, on a corner of its last tile."""
    x, y = (at + random.uniform(-0.2, 0.1) * PITCH for at in corner)
    wide, high = PITCH * random.uniform(0.2, 0.36), PITCH * random.uniform(0.16, 0.24)
    paint = theme.squares["Q"]
    ImageDraw.Draw(board).rounded_rectangle(
        (x - wide, y - high, x + wide, y + high), high, paint.ground
    )
    score = text_mask(theme.label_font, str(random.randint(2, 99)))
    mask = placed(score, 1.1 * high / PITCH / score.height)
    board.paste(paint.ink, (round(x - PITCH / 2), round(y - PITCH / 2)), mask)


def _box(corner: tuple[int, int], scale: float, random: Random) -> Box:
    spread = PITCH * random.choice([0.01, 0.02, 0.04])
    edges = (*corner, corner[0] + PITCH, corner[1] + PITCH)
    return Box(*(scale * (edge + random.gauss(0, spread)) for edge in edges))


def _misplaced(box: Box, random: Random) -> list[Box]:
    """Two boxes that the search for the rack may try: one astride two tiles, and one too large."""
    left, top, right, bottom = box
    shift, more = ((right - left) * random.uniform(*ends) for ends in [(0.3, 0.65), (0.5, 1.2)])
    return [
        Box(left + shift, top, right + shift, bottom),
        Box(left, top, right + more, bottom + more),
    ]


def _font_with(characters: str, random: Random, folders: tuple[Path, ...]) -> Path:
    while True:
        font = random.choice(_files(random.choice(FAMILIES), folders))
        if set(characters) <= _characters(font):
            return font


@cache
def _files(family: str, folders: tuple[Path, ...]) -> list[Path]:
    found = [path for folder in folders for path in folder.rglob(f"{family}*.[ot]tf")]
    if not (usual := sorted(path for path in found if not _UNUSUAL.search(path.name))):
        raise SystemExit(f"the font {family} is not installed: see README.md beside this file")
    return usual


@cache
def _characters(font: Path) -> frozenset[str]:
    return frozenset(map(chr, TTFont(font, lazy=True).getBestCmap()))
