"""The user's corrections to a picture's reading, such as H8=E."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cpsolver.errors import InputError, concerning, quoted
from cpsolver.formats.layouts import PREMIUM_ABBREVIATIONS
from cpsolver.game import Rack, Rules, Square
from cpsolver.game.notation import read_rack
from cpsolver.game.position import NO_TILE
from .costs import Reading

_PLAIN = "--"  # no tile, and no premium


@dataclass
class Fixes:
    """What the user says is on some squares and on the rack."""

    tiles: dict[Square, Reading] = field(default_factory=dict)
    premiums: dict[Square, str] = field(default_factory=dict)
    rack: Rack | None = None


def read_fixes(texts: Iterable[str], rules: Rules) -> Fixes:
    fixes, marks = Fixes(), PREMIUM_ABBREVIATIONS | {_PLAIN: "."}
    for text in (part for each in texts for part in each.split(",")):
        name, _, face = map(str.strip, text.partition("="))
        with concerning(f"`fix=` {quoted(text)}"):
            if not face:
                raise InputError("write a square and its tile, as in H8=E, or H8=. for none")
            if name.lower() == "rack":
                fixes.rack = read_rack(face, rules)
                continue
            if not rules.has(square := Square.named(name)):
                raise InputError(f"{square} is off the board")
            if face.upper() in marks:
                fixes.tiles[square], fixes.premiums[square] = None, marks[face.upper()]
            else:
                fixes.tiles[square] = None if face == NO_TILE else rules.alphabet.tile(face)
    return fixes
