"""Reading drawn screenshots: how long it takes, and how many errors each step mends."""

import time
from collections import Counter
from random import Random
from statistics import median
from unittest.mock import patch

from cpsolver.data.screenshots.drawing import spoil
from cpsolver.data.screenshots.themes import random_theme

import cpsolver
from cpsolver.formats.screenshot import call
from cpsolver.formats.screenshot.costs import RACK_BLANK
from cpsolver.formats.screenshot.network import LETTERS, MARKED, NO_VALUE, VALUES
from cpsolver.formats.screenshot.settling import Illegible, rack_in, settle, tiles_in
from cpsolver.game import Tile
from tests.benchmark.solving import positions
from tests.screenshots import FONTS, SANS, saved, screenshot

UNSEEN_FONTS = [FONTS / name for name in ("STIXGeneralBol.ttf", "cmss10.ttf", "cmtt10.ttf")]
BLANK_LOOKS = [VALUES.index(each) for each in ("0", NO_VALUE, MARKED)]


def screenshots():
    for pitch, quality in [(72, 90), (30, 60), (20, 50)]:
        random, counts, times = Random(0), Counter(), []
        for position in Random(0).sample(positions(), 40):
            while not (
                theme := random_theme(random, random.choice(UNSEEN_FONTS), SANS)
            ).value_height:
                pass
            picture = spoil(screenshot(position, theme, pitch=72), pitch / 72, quality, random)
            counts += compared(saved(picture), position, times)
        yield f"{pitch} pixels, quality {quality}: median {median(times):.2f} s, {dict(counts)}"


def compared(picture, position, times):
    """Counts of what came of one picture, and of the tiles that each step had wrong."""
    with (
        patch.object(call, "settle", wraps=settle) as settling,
        patch.object(call, "board_costs", wraps=call.board_costs) as costing,
    ):
        started = time.perf_counter()
        try:
            read = cpsolver.read(picture).position
        except cpsolver.InputError:
            return Counter(refused=1)
        times.append(time.perf_counter() - started)
    (costs, rules, _), (seen, _) = settling.call_args.args, costing.call_args.args
    wrong = misread(read.board.tiles, read.rack, read.rules, position)
    wrong += ["rules"] * (read.rules != position.rules)
    counts = Counter(
        exact=not wrong,
        doubts=len(read.doubts),
        tiles=len(position.board.tiles) + len(position.rack),
    )
    counts["wrong in silence"] = bool(set(wrong) - dict(read.doubts).keys())
    steps = {
        "network": {
            spot: likeliest(each, rules, spot)
            for spot, each in [*seen.squares.items(), *enumerate(seen.rack.tiles)]
        },
        "with values": {spot: next(iter(each)) for spot, each in costs.items()},
        "with counts": without_words(costs, rules),
    }
    for step, readings in steps.items():
        counts[step] = len(
            misread(tiles_in(readings), rack_in(readings, rules.alphabet), rules, position)
        )
    return counts + Counter({"with words": len(wrong) - wrong.count("rules")})


def likeliest(seen, rules, spot):
    """What the network alone makes of a square."""
    if seen.lettered < 0.5:
        return RACK_BLANK if isinstance(spot, int) else None
    letter = seen.faces[[LETTERS.index(each) for each in rules.alphabet.letters]].argmax()
    return Tile(
        int(letter), not isinstance(spot, int) and bool(seen.values[BLANK_LOOKS].sum() > 0.5)
    )


def without_words(costs, rules):
    try:
        return settle(costs, rules, lambda: None).readings
    except Illegible:  # with the list it was not, so count each square's own best reading
        return {spot: next(iter(each)) for spot, each in costs.items()}


def misread(tiles, rack, rules, position):
    own = {
        square: position.rules.alphabet.face(tile) for square, tile in position.board.tiles.items()
    }
    read = {square: rules.alphabet.face(tile) for square, tile in tiles.items()}
    wrong = [str(square) for square in own | read if own.get(square) != read.get(square)]
    return wrong + ["rack"] * (sorted(str(rack)) != sorted(str(position.rack)))
