"""Screenshots of apps that do not exist, drawn in the fonts that come with Matplotlib."""

import io
from dataclasses import replace
from pathlib import Path
from random import Random

import matplotlib
from cpsolver.data.screenshots.drawing import PITCH, draw_square, draw_tile, placed, text_mask
from cpsolver.data.screenshots.themes import Finish, Paint, Theme
from PIL import Image, ImageDraw, ImageFont

import cpsolver
from cpsolver.game import Tile

FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"
SANS, BOLD = FONTS / "DejaVuSans.ttf", FONTS / "DejaVuSans-Bold.ttf"
WHITE, BLACK, FLAT = (255, 255, 255), (30, 30, 30), Finish(0, 0, False)
TOP, SIDE = 3 * PITCH, 16  # the margins above the board and beside it


def _squares(plain, ink):
    premiums = [(120, 190, 110), (60, 120, 200), (20, 90, 90)]
    premiums += [(235, 150, 50), (200, 60, 60), (130, 60, 160)]
    return {
        mark: Paint(each, ink) for mark, each in zip(".dtqDTQ", [plain, *premiums], strict=True)
    }


LIGHT = Theme(
    background=WHITE,
    squares=_squares((232, 230, 224), WHITE),
    square_gap=0.03,
    square_radius=0.12,
    square_finish=FLAT,
    labels=dict(zip("dtqDTQ", ["DL", "TL", "QL", "DW", "TW", "QW"], strict=True)),
    label_font=BOLD,
    label_width=0.62,
    label_spacing=1.3,
    tile=Paint((244, 205, 125), BLACK),
    last_play=Paint((255, 240, 90), BLACK),
    tile_gap=0.02,
    tile_radius=0.12,
    outline=None,
    bevel=0.06,
    finish=FLAT,
    transparency=0,
    letter_font=BOLD,
    letter_height=0.48,
    letter_stretch=0.9,
    letter_centre=(0.44, 0.52),
    letter_shadow=0,
    letter_tilt=0,
    value_font=SANS,
    value_height=0.2,
    value_corner=(1, 0),
    value_inset=(0.09, 0.09),
    blank="no value",
    blank_ink=None,
    blank_margin=0.1,
    blank_tilt=0,
)
# Only colours tell its premiums, and its letters are in a font that the network never saw.
DARK = replace(
    LIGHT,
    background=(28, 28, 30),
    squares=_squares((52, 52, 56), WHITE),
    square_gap=0.015,
    square_radius=0,
    labels={},
    tile=Paint((200, 190, 210), BLACK),
    bevel=0,
    letter_font=FONTS / "STIXGeneralBol.ttf",
    letter_centre=(0.46, 0.45),
    value_corner=(1, 1),
    blank="disc",
)
JOINED = replace(
    LIGHT,
    labels=dict(zip("dtqDTQ", ["2L", "3L", "4L", "2W", "3W", "4W"], strict=True)),
    tile=Paint((40, 70, 150), WHITE),
    tile_gap=0,
    bevel=0,
    blank="zero",
)


def screenshot(position, theme=LIGHT, new=(), pitch=48):
    """A phone's screen: scores, the board with its `new` tiles highlighted, the rack, buttons."""
    rules, random = position.rules, Random(0)
    alphabet, width = rules.alphabet, rules.width * PITCH
    below = TOP + rules.height * PITCH
    screen = Image.new("RGB", (width + 2 * SIDE, below + 6 * PITCH), theme.background)
    for square in rules.by_number:
        star = placed(text_mask(SANS, "★"), 0.009) if square == rules.start else None
        picture = draw_square(theme, rules.layout[square.row][square.column], star)
        if tile := position.board.tiles.get(square):
            face = alphabet.letters[tile.letter], alphabet.values[tile.letter]
            picture = draw_tile(theme, picture, *face, random, tile.blank, square in new)
        screen.paste(picture, (SIDE + PITCH * square.column, TOP + PITCH * square.row))
    side, ground = (
        round(min(1.8, (rules.width - 2) / 7) * PITCH),
        Image.new("RGB", (PITCH, PITCH), theme.background),
    )
    apart = replace(theme, tile_gap=0.04)
    for place, kind in enumerate(position.rack):
        letter, value = alphabet.kinds[kind].strip("?"), alphabet.values[kind]
        tile = draw_tile(apart, ground, letter, value, random, is_blank=not letter)
        screen.paste(tile.resize((side, side)), (SIDE + PITCH + side * place, below + PITCH))
    font, lines = (
        ImageFont.truetype(SANS, 48),
        ["You 214      Them 198", "Pass      Swap      Play"],
    )
    for text, y in zip(lines, [1.5 * PITCH, below + 4.5 * PITCH], strict=True):
        ImageDraw.Draw(screen).text((screen.width / 2, y), text, (120, 120, 130), font, "mm")
    size = [round(length * pitch / PITCH) for length in screen.size]
    return screen.resize(size, Image.Resampling.LANCZOS)


def box_of(first, last=None, pitch=48):
    """Where some squares are in a screenshot."""
    (top, left), (bottom, right) = map(cpsolver.Square.named, (first, last or first))
    corners = SIDE + PITCH * left, TOP + PITCH * top
    corners += SIDE + PITCH * (right + 1), TOP + PITCH * (bottom + 1)
    return tuple(round(each * pitch / PITCH) for each in corners)


def covered(picture, first, last=None, colour=WHITE):
    picture = picture.copy()
    ImageDraw.Draw(picture).rectangle(box_of(first, last), colour)
    return picture


def smudged(position, square):
    """A screenshot in which a tile's letter is wiped out. Only its value is left."""
    left, top, right, bottom = box_of(square)
    picture = screenshot(position)
    ImageDraw.Draw(picture).ellipse((left + 4, top + 10, right - 14, bottom - 6), (140, 120, 80))
    return picture


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def scattered(rules, seed, tiles=70):
    """A connected board of tiles that spell nothing, with every letter if there is room."""
    rules, random = cpsolver.load_rules(rules), Random(seed)
    bag = random.sample(list(rules.bag), len(rules.bag))
    firsts = list(dict.fromkeys(bag))
    for kind in firsts:
        bag.remove(kind)
    squares = [rules.start]
    while len(squares) < tiles:
        near = random.choice(random.choice(squares).neighbours)
        if rules.has(near) and sum(each in squares for each in near.neighbours) == 1:
            squares += [near] * (near not in squares)
    blank = rules.alphabet.blank
    laid = [Tile(bag[0] % blank, True) if kind == blank else Tile(kind) for kind in firsts + bag]
    rack = cpsolver.Rack.of(rules.alphabet, bag[-rules.rack_size :])
    return cpsolver.Position(cpsolver.Board(rules, dict(zip(squares, laid, strict=False))), rack)
