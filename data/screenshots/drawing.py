"""Drawing squares and tiles in a theme, and spoiling a picture as a chat app does."""

import io
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

from .themes import Colour, Finish, Paint, Theme

PITCH = 80  # pixels from one square to the next
_CAPITAL = 64  # pixels, at which text is drawn before it is scaled

Mask = Image.Image


def draw_square(theme: Theme, mark: str, sign: Mask | None = None) -> Image.Image:
    """An empty square with a layout's mark. A `sign`, such as a star, replaces its label."""
    paint = theme.squares[mark]
    square = Image.new("RGB", (PITCH, PITCH), theme.background)
    surface = _surface(paint.ground, theme.square_finish)
    square.paste(surface, mask=_rounded(theme.square_gap, theme.square_radius))
    if sign is None and mark in theme.labels:
        label = text_mask(theme.label_font, theme.labels[mark], round(theme.label_spacing, 1))
        lines = theme.labels[mark].count("\n") + 1
        tallest = min(0.88, (0.48 + 0.3 * (lines - 1)) * theme.label_width)
        sign = placed(label, min(theme.label_width / label.width, tallest / label.height))
    if sign is not None:
        square.paste(paint.ink, mask=sign)
    return square


def draw_tile(
    theme: Theme,
    under: Image.Image,
    letter: str,
    value: int | None,
    random: Random,
    is_blank: bool = False,
    is_new: bool = False,
) -> Image.Image:
    """A tile on a square. A blank on the rack has no letter, and a tile `is_new` if just played."""
    paint = theme.last_play if is_new else theme.tile
    tile, ink = _bare_tile(theme, under, paint, random), paint.ink
    height, centre, tilt = theme.letter_height, theme.letter_centre, theme.letter_tilt
    if is_blank:
        tilt = max(tilt, theme.blank_tilt)
        value = 0 if theme.blank == "zero" else None
        ink = ink if is_new else theme.blank_ink or ink
        if theme.blank == "small letter":
            letter = letter.lower()
        elif theme.blank not in ("zero", "no value"):
            height, centre = min(height, 0.46), (0.5, 0.5)
            ink = _mark_as_blank(tile, theme, Paint(paint.ground, ink))
    number = _value_mask(theme, value) if value is not None and theme.value_height else None
    if number:
        tile.paste(ink, mask=number)
    if letter:
        mask = _letter_mask(theme, letter, height, centre, number)
        mask = mask.rotate(random.uniform(-tilt, tilt), Image.Resampling.BILINEAR)
        if shift := round(theme.letter_shadow * PITCH):
            tile.paste(_darker(paint.ground, 0.5), mask=ImageChops.offset(mask, shift))
        tile.paste(ink, mask=mask)
    return tile


def spoil(picture: Image.Image, scale: float, quality: int | None, random: Random) -> Image.Image:
    """The picture shrunk, and saved as a JPEG of this quality, if any."""
    size = round(picture.width * scale), round(picture.height * scale)
    ways = Image.Resampling.LANCZOS, Image.Resampling.BILINEAR, Image.Resampling.BOX
    picture = picture.resize(size, random.choice(ways))
    if quality is None:
        return picture
    picture.save(saved := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(saved)


@lru_cache(maxsize=20_000)
def text_mask(font: Path, text: str, spacing: float = 1.3) -> Mask:
    """The text's ink. Its `info` has the row of the first line's baseline."""
    face = _font(font)
    canvas = Image.new("L", (12 * _CAPITAL, 7 * _CAPITAL))
    baseline = 2 * _CAPITAL
    for number, line in enumerate(text.split("\n")):
        at = canvas.width / 2, baseline + spacing * _CAPITAL * number
        ImageDraw.Draw(canvas).text(at, line, 255, face, anchor="ms")
    box = canvas.getbbox() or (0, 0, 1, 1)
    mask = canvas.crop(box)
    mask.info["baseline"] = baseline - box[1]
    return mask


def placed(
    mask: Mask, scale: float, centre: tuple[float, float] = (0.5, 0.5), stretch: float = 1
) -> Mask:
    """A mask on a whole square. Each of its pixels takes `scale` of the square's side."""
    size = [max(1, round(side * scale * PITCH)) for side in (mask.width * stretch, mask.height)]
    left, top = (round(at * PITCH - side / 2) for at, side in zip(centre, size, strict=True))
    square = Image.new("L", (PITCH, PITCH))
    square.paste(mask.resize((size[0], size[1]), Image.Resampling.BILINEAR), (left, top))
    return square


@lru_cache(maxsize=1_000)
def _font(path: Path) -> ImageFont.FreeTypeFont:
    sample = ImageFont.truetype(path, 100, layout_engine=ImageFont.Layout.BASIC)
    capital = -sample.getbbox("H", anchor="ls")[1] or 70
    return sample.font_variant(size=100 * _CAPITAL / capital)


@lru_cache(maxsize=16)
def _surface(colour: Colour, finish: Finish) -> Image.Image:
    noise = np.random.default_rng(colour).normal(size=(24, 3)).astype(np.float32)
    grain = np.array(Image.fromarray(noise).resize((PITCH, PITCH)))
    light = 1 + finish.gloss * np.linspace(0.5, -0.5, PITCH)[:, None] + finish.grain * grain / 2
    light = light.T if finish.is_sideways else light
    return Image.fromarray((light[..., None] * colour).clip(0, 255).astype(np.uint8))


def _bare_tile(theme: Theme, under: Image.Image, paint: Paint, random: Random) -> Image.Image:
    surface = Image.blend(_surface(paint.ground, theme.finish), under, theme.transparency)
    tile, gap, radius = under.copy(), theme.tile_gap, theme.tile_radius
    # Where tiles run together, only the outer corners of a word are round.
    corners = tuple(gap > 0 or random.random() < 0.4 for _ in range(4))
    if theme.outline or theme.bevel:
        edge = theme.outline or _darker(paint.ground, 0.7)
        tile.paste(edge, mask=_rounded(gap, radius, 0, corners))
        gap += 0.025 if theme.outline else 0
    tile.paste(surface, mask=_rounded(gap, radius, theme.bevel, corners))
    return tile


def _mark_as_blank(tile: Image.Image, theme: Theme, paint: Paint) -> Colour:
    """Draw the shape that goes around a blank's letter, and return the colour for that letter."""
    margin = theme.blank_margin * PITCH
    box, pen = (margin, margin, PITCH - margin, PITCH - margin), ImageDraw.Draw(tile)
    if theme.blank == "disc":
        pen.ellipse(box, _between(paint.ground, paint.ink, 0.8))
        return paint.ground
    if theme.blank == "diamond":
        pen.regular_polygon((PITCH / 2, PITCH / 2, PITCH * 0.62 - margin), 4, 45, paint.ink)
        return paint.ground
    (pen.ellipse if theme.blank == "ring" else pen.rectangle)(box, outline=paint.ink, width=3)
    return paint.ink


def _value_mask(theme: Theme, value: int) -> Mask:
    mask, scale = text_mask(theme.value_font, str(value)), theme.value_height / _CAPITAL
    sides = mask.width * scale, mask.height * scale
    x, y = (
        abs(far - inset - side / 2)
        for far, inset, side in zip(theme.value_corner, theme.value_inset, sides, strict=True)
    )
    return placed(mask, scale, (x, y - theme.bevel * theme.value_corner[1] / 2))


def _letter_mask(
    theme: Theme, letter: str, height: float, centre: tuple[float, float], number: Mask | None
) -> Mask:
    """The letter on its baseline, moved and made smaller if it would hide the value."""
    glyph = text_mask(theme.letter_font, letter)
    stretch = min(theme.letter_stretch, 0.78 * _CAPITAL / height / glyph.width)
    scale, stretch = height / _CAPITAL * min(1, stretch / 0.7), max(stretch, 0.7)
    below_middle = glyph.height / 2 - glyph.info["baseline"] + _CAPITAL / 2
    while True:
        scale = min(scale, 0.88 / glyph.height)
        reach = 0.05 + scale * glyph.width * stretch / 2, 0.05 + scale * glyph.height / 2
        wanted = centre[0], centre[1] + below_middle * scale
        x, y = (min(max(at, half), 1 - half) for at, half in zip(wanted, reach, strict=True))
        mask = placed(glyph, scale, (x, y), stretch)
        if not number or _ink(ImageChops.multiply(mask, number)) < 0.04 * _ink(number):
            return mask
        scale *= 0.93
        centre = centre[0] + 0.03 * (1 - 2 * theme.value_corner[0]), centre[1]


@lru_cache(maxsize=64)
def _rounded(
    gap: float, radius: float, lift: float = 0, corners: tuple[bool, ...] = (True,) * 4
) -> Mask:
    """A square with round corners, drawn large and then shrunk, for smooth edges."""
    side = 3 * PITCH
    mask = Image.new("L", (side, side))
    box = gap * side, gap * side, (1 - gap) * side - 1, (1 - gap - lift) * side - 1
    first, second, third, fourth = corners
    pen = ImageDraw.Draw(mask)
    pen.rounded_rectangle(box, round(radius * side), 255, corners=(first, second, third, fourth))
    return mask.reduce(3)


def _ink(mask: Mask) -> int:
    return int(np.asarray(mask).sum())


def _darker(colour: Colour, share: float) -> Colour:
    return _between((0, 0, 0), colour, share)


def _between(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
