"""Drawn screenshots read as the positions that they were drawn from."""

import gzip
import io
import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import cpsolver
from cpsolver import limits
from cpsolver.game import Tile
from tests.conftest import ROOT
from tests.screenshots import (
    DARK,
    JOINED,
    LIGHT,
    box_of,
    covered,
    saved,
    scattered,
    screenshot,
    smudged,
)

GRID = (ROOT / "data/examples/midgame.txt").read_text()
MIDGAME = cpsolver.position(GRID, rack="AEQRUZ?")


def read(picture, **options):
    return cpsolver.read(picture if isinstance(picture, bytes) else saved(picture), **options)


def assert_reads_as(picture, position, **options):
    seen = read(picture, **options)
    assert cpsolver.write_cgp(seen.position) == cpsolver.write_cgp(position)
    assert (seen.doubts, seen.warnings) == ((), ())


def names(seen):
    return [each.name for each in seen.doubts]


@pytest.mark.parametrize("theme", [LIGHT, DARK, JOINED], ids=["light", "dark", "joined"])
@pytest.mark.parametrize("rules", ["english", "wwf", "wordfeud", "crossplay"])
def test_the_game_is_told_and_its_blanks_whatever_the_look(rules, theme):
    position = cpsolver.position(GRID, rack="AEQRUZ?", rules=rules)
    last_play = [cpsolver.Square.named(name) for name in ("G13", "H13", "I13")]
    assert_reads_as(screenshot(position, theme, last_play), position)


@pytest.mark.parametrize("rules", cpsolver.presets())
def test_every_letter_of_every_preset_with_no_word_to_help(rules):
    position = scattered(rules, seed=1)
    assert_reads_as(screenshot(position, JOINED), position)


def test_an_empty_board_and_a_short_rack():
    assert_reads_as(screenshot(opening := cpsolver.position(rack="CENORS?")), opening)
    late = scattered("english", seed=2, tiles=93)
    late = cpsolver.position(late, rack=str(late.rack)[:2])
    assert_reads_as(screenshot(late, DARK), late)


def test_a_logo_on_the_start_square_is_no_tile():
    logo = cpsolver.Board(MIDGAME.rules, {MIDGAME.rules.start: Tile(19, blank=True)})
    picture = screenshot(cpsolver.position(logo, rack="CENORST"))
    assert_reads_as(picture, cpsolver.position(rack="CENORST"))


@pytest.mark.parametrize("theme", [LIGHT, JOINED], ids=["DL", "2L"])
def test_a_random_board_is_read_from_its_labels(theme):
    usual = scattered("wordfeud_swedish", seed=3)
    empty = [each for each in usual.rules.by_number if each not in usual.board.tiles]
    marks = dict(zip(Random(0).sample(empty, 40), "dddtttDDTT" * 4, strict=True))
    layout = "/".join("".join(marks.get(each, ".") for each in row) for row in usual.rules.squares)
    position = usual.under(cpsolver.load_rules("wordfeud_swedish", board=layout))
    assert_reads_as(screenshot(position, theme), position)


def test_a_rule_file_gives_a_board_of_another_size(tmp_path):
    rows = ["T...d.d...T", *["..t..D..t..", ".d.......d.", "D...t.t...D"] * 3, "T...d.d...T"]
    (file := tmp_path / "fast.toml").write_text(f'extends = "wwf"\nstart = "F6"\nboard = {rows}')
    position = cpsolver.position(after=["6D QUIET", "F5 L(I)oN"], rack="ABCDEFG", rules=file)
    assert_reads_as(screenshot(position), position, rules=file)
    with pytest.raises(
        cpsolver.InputError, match=r"about 11 by 11 squares.*needs rules of that size"
    ):
        read(screenshot(position))


def on_a_desktop(picture):
    noise = np.random.default_rng(0).integers(0, 255, (40, 70, 3), np.uint8)
    desktop = Image.fromarray(noise).resize((2560, 1440))
    for top in range(100, 1300, 44):  # a table of moves
        ImageDraw.Draw(desktop).rectangle((1700, top, 2400, top + 44), "white", "grey")
    desktop.paste(picture, (700, 120))
    return saved(desktop, "JPEG", quality=90)


def turned(picture):
    (exif := Image.Exif())[0x0112] = 6
    return saved(picture.rotate(90, expand=True), "JPEG", exif=exif, quality=90)


def with_clear_ground(picture):
    pixels = np.array(picture.convert("RGBA"))
    pixels[(pixels == 255).all(axis=2)] = 0
    return saved(Image.fromarray(pixels))


SENT = {
    "webp": lambda picture: saved(picture, "WebP"),
    "palette": lambda picture: saved(picture.quantize(64)),
    "cmyk": lambda picture: saved(picture.convert("CMYK"), "JPEG", quality=90),
    "shrunk": lambda picture: saved(picture.resize((470, 730)), "JPEG", quality=70),
    "enlarged": lambda picture: saved(picture.resize((2190, 3456)), "JPEG"),
    "stretched": lambda picture: saved(picture.resize((730, 1260))),
    "cropped": lambda picture: saved(picture.crop((*box_of("A1")[:2], box_of("O1")[2], 1020))),
    "desktop": on_a_desktop,
    "exif": turned,
    "transparent": with_clear_ground,
}


@pytest.mark.parametrize("way", SENT)
def test_pictures_as_people_send_them(way):
    assert_reads_as(SENT[way](screenshot(MIDGAME)), MIDGAME)


def test_the_box_is_where_the_board_lies():
    picture = screenshot(MIDGAME)
    assert np.allclose(
        np.multiply(read(picture).box, picture.size * 2), box_of("A1", "O15"), atol=2
    )


def test_a_smudged_tile_is_in_doubt_until_it_is_fixed():
    picture = smudged(MIDGAME, "E8")
    assert names(read(picture)) == ["E8"]
    assert_reads_as(picture, MIDGAME, fix="e8 = I")


def test_fixes_of_every_kind():
    seen = read(screenshot(MIDGAME), fix=["D8=p,O4=.", "A1=Q", "B1=tw", "H1=--", "rack=ab?"])
    board = seen.position.board
    assert [board.letter(name) for name in ("D8", "O4", "A1")] == ["P", None, "Q"]
    assert board.tiles[board.square("D8")].blank
    assert (board.rules.layout[0], str(seen.position.rack)) == ("TT.d.......d..T", "AB?")


@pytest.mark.parametrize(
    ("fix", "cause"),
    [
        ("H8", "as in H8=E"),
        ("Z9=E", "off the board"),
        ("8=E", "not a square"),
        ("H8=7", "not a tile"),
    ],
)
def test_a_bad_fix(fix, cause):
    with pytest.raises(cpsolver.InputError, match=cause):
        read(screenshot(MIDGAME), fix=fix)


def test_a_rack_that_is_missing_or_short_is_in_doubt():
    board_alone = screenshot(MIDGAME).crop(box_of("A1", "O15"))
    assert read(board_alone).doubts == (("rack", ("",)),)
    assert read(screenshot(cpsolver.position(MIDGAME, rack="AEQ"))).doubts == (("rack", ("AEQ",)),)


@pytest.mark.parametrize("square", ["B2", "N3"], ids=["premium", "tile"])
@pytest.mark.parametrize("colour", [(90, 0, 90), (255, 255, 255)], ids=["purple", "white"])
def test_a_covered_square_is_in_doubt(square, colour):
    assert read(covered(screenshot(MIDGAME), square, colour=colour)).doubts == ((square, (".",)),)


def test_a_message_in_the_boards_colour_is_noticed_beyond_its_text():
    picture, (left, top, right, bottom) = screenshot(MIDGAME), box_of("E1", "G1")
    ImageDraw.Draw(picture).rectangle((left + 4, top + 2, right - 4, bottom - 2), (232, 230, 224))
    ImageDraw.Draw(picture).text((left + 59, top + 14), "Sent", "black", font_size=13)
    assert names(read(picture)) == ["E1", "F1", "G1"]


def test_a_gap_in_the_rack_is_in_doubt_even_with_the_bag_empty():
    picture = screenshot(late := scattered("english", seed=2, tiles=93))
    ImageDraw.Draw(picture).rectangle((144, 905, 230, 1005), "white")
    seen = read(picture)
    assert (len(seen.position.rack), names(seen)) == (len(late.rack) - 1, ["rack"])


def test_french_words_put_the_rules_in_doubt_where_the_values_cannot_tell():
    moves = ["8D JOUERAI", "D8 (J)ETERAIS", "J8 (I)NONDAIT"]
    picture = screenshot(french := cpsolver.position(after=moves, rack="AEINRST", rules="french"))
    assert read(picture).doubts[0][0] == "rules" and "french" in read(picture).doubts[0].readings
    assert_reads_as(picture, french, rules="french")


def test_tiles_with_no_values_are_pointed_out():
    seen = read(screenshot(MIDGAME, replace(LIGHT, value_height=0)))
    assert seen.position.board.letters == MIDGAME.board.letters
    assert names(seen) == ["rules"] and "a blank may pass for a letter" in seen.warnings[0]


def test_chosen_rules_stand_and_what_does_not_fit_them_is_told():
    wwf = cpsolver.position(GRID, rack="AEQRUZ?", rules="wwf")
    seen = read(screenshot(wwf), rules="english")
    assert seen.position.board.tiles == wwf.board.tiles and not seen.doubts
    assert (seen.position.rules.name, seen.position.rules.layout) == ("english", wwf.rules.layout)
    assert "lacks these tiles, so scores may be wrong: B4 " in seen.warnings[1]


def huge_png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"not to be decoded")


REFUSED = {
    "zoomed": (
        lambda p: p.crop(box_of("C3", "J13")).resize((800, 1100)),
        "11 by 8 squares.*zoom out",
    ),
    "a row cut off": (lambda p: p.crop((0, 0, 730, box_of("A14")[3])), "14 by 15 squares"),
    "a dialog": (lambda p: covered(p, "D3", "J6"), "partly hidden.* [CD][23] and [JK][67]: close"),
    "a dialog of the board's colour": (lambda p: covered(p, "D3", "J6", (232, 230, 224)), "hidden"),
    "sideways": (lambda p: p.rotate(90, expand=True), "unclear"),
    "tiny": (lambda p: p.resize((170, 268)), "full size|no board"),
    "blank": (lambda p: Image.new("RGB", (600, 900), "white"), "no board was found"),
    "a dot": (lambda p: Image.new("RGB", (1, 1)), "no board was found"),
    "a line": (lambda p: Image.new("RGB", (60_000, 60)), "no board was found"),
    "a fractal": (lambda p: Image.effect_mandelbrot((800, 800), (-2, -1, 1, 1), 50), "no board"),
    "cut short": (lambda p: saved(p)[:5000], "damaged PNG"),
    "heic": (lambda p: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC.*export the screenshot as PNG"),
    "gif": (lambda p: saved(p, "GIF"), "GIF.*as PNG"),
    "text": (lambda p: GRID.encode(), "is not a picture"),
    "many pixels": (lambda p: huge_png(8000, 5001), "40,000,000 pixels"),
    "very many pixels": (lambda p: huge_png(10**5, 10**5), "40,000,000 pixels"),
    "many bytes": (lambda p: saved(p) + bytes(limits.SCREENSHOT_BYTES), "30,000,000 bytes"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_what_cannot_be_read_says_what_to_do(kind):
    spoil, message = REFUSED[kind]
    with pytest.raises(cpsolver.InputError, match=message):
        read(spoil(screenshot(MIDGAME)))


def test_letters_that_the_network_does_not_know(tmp_path):
    (file := tmp_path / "greek.toml").write_text(
        'extends = "english"\n[tiles]\n"Ω" = { count = 9, value = 1 }', encoding="utf-8"
    )
    with pytest.raises(cpsolver.InputError, match="Ω"):
        read(screenshot(MIDGAME), rules=file)


def test_a_picture_is_known_by_its_content_wherever_it_comes_from(tmp_path, monkeypatch):
    content = saved(screenshot(MIDGAME))
    (tmp_path / "shot.txt").write_bytes(content)
    (tmp_path / "shot.png.gz").write_bytes(gzip.compress(content))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))
    for path in tmp_path / "shot.txt", tmp_path / "shot.png.gz", "-":
        assert list(cpsolver.load_positions(path)) == [MIDGAME]
    with pytest.raises(cpsolver.InputError, match="is a picture, which can serve only"):
        cpsolver.load_game(tmp_path / "shot.txt")


def test_other_positions_do_not_load_the_reader():
    code = (
        "import sys, cpsolver; cpsolver.solve(*cpsolver.load_positions(sys.argv[1], rack='QI'))\n"
        "print([name for name in sys.modules if 'PIL' in name or 'screenshot' in name])"
    )
    command = [sys.executable, "-c", code, ROOT / "data/examples/midgame.txt"]
    assert subprocess.check_output(command, text=True) == "[]\n"


def test_the_weights_are_small():
    assert (ROOT / "data/screenshots/weights.npz").stat().st_size < 2_000_000
