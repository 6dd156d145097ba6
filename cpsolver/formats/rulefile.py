"""Rule sets as TOML: the presets in data/rules, and users' own."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args

from cpsolver import limits
from cpsolver.errors import InputError, guess, located, quoted
from cpsolver.game import Alphabet
from cpsolver.game.rules import Leftovers, Rules
from cpsolver.game.square import Square, is_square
from .files import InputFile
from .layouts import checked_layout
from .settings import Shape, between, data_folder, insist_on, read_toml, validate

FORMAT = 1
DEFAULT = "english"
_POINTS, _COPIES = between(0, limits.POINTS), between(0, limits.TILE_COUNT)
_TILE: Shape = {"count": _COPIES, "value": _POINTS, "small": str}
RULE_KEYS: dict[str, Shape] = {
    "extends": str,
    "rack_size": between(1, limits.RACK_SIZE),
    "most_tiles": between(1, limits.RACK_SIZE),
    "exchange_limit": between(1, limits.TILE_COUNT),
    "scoreless_turns": between(1, limits.SCORELESS_TURNS),
    "ends_at_zero": bool,
    "leftovers": get_args(Leftovers),
    "last_turns": between(0, limits.LAST_TURNS),
    "bingo_bonus": _POINTS,
    "blanks": _COPIES,
    "start": str,
    "board": [str],
    "tiles": dict,
    "vowels": list,
    "language": str,
    "words": str,
    "capitalised_words": bool,
    "spellings": {str: str},
}
ENDING_KEYS = ("scoreless_turns", "ends_at_zero", "leftovers", "last_turns")
_TURN_KEYS = ("most_tiles", "exchange_limit", *ENDING_KEYS)
_LANGUAGE_KEYS = ("words", "vowels", "capitalised_words", "spellings")


@cache
def presets() -> tuple[str, ...]:
    """The names of the bundled rule sets."""
    return tuple(sorted(path.stem for path in (data_folder() / "rules").glob("*.toml")))


def first_preset(fits: Callable[[Rules], bool], likeliest: str = DEFAULT) -> str | None:
    """The name of a preset that fits."""
    return next((rules.name for rules in plain_presets(likeliest) if fits(rules)), None)


def plain_presets(likeliest: str = DEFAULT) -> Iterator[Rules]:
    """Every preset, each read only when it is reached: English first, and then the `likeliest`."""
    names = sorted(presets(), key=lambda name: (name != DEFAULT, name != likeliest))
    return map(plain_preset, names)


def read_rule_file(file: InputFile) -> Rules:
    name = os.fspath(file.path)
    if not os.path.exists(name):  # noqa: PTH110 - Path raises on a long name
        raise InputError(f"no rules or rule file are called {quoted(name, 200)}{_known(name)}")
    with located(name):
        table = _read_table(file)
        english = _preset_table(DEFAULT)
        insist_on(table, "tiles")
        if "language" not in table and table["tiles"].keys() <= english["tiles"].keys():
            table = {"words": english["words"], "language": DEFAULT} | table
        return _rules(Path(name).stem, table)


def preset_file(name: str) -> Path:
    return data_folder() / "rules" / f"{name}.toml"


def _known(name: str) -> str:
    return f"{guess(name[:40], presets()) or '.'} The rule sets are {', '.join(presets())}"


@cache
def plain_preset(name: str) -> Rules:
    """A preset without its leave values, which take far longer to read than the rest."""
    return _rules(name, _preset_table(name))


@cache
def _preset_table(name: str) -> dict[str, Any]:
    return _read_table(InputFile(preset_file(name), "utf-8"))


def _read_table(file: InputFile) -> dict[str, Any]:
    """A file's keys, over those of the preset that it extends."""
    table, path = read_toml(file, FORMAT), Path(file.path)
    if isinstance(table.get("board"), str):
        table["board"] = table["board"].split()
    validate(table, RULE_KEYS)
    if "words" in table:
        table["words"] = path.parent.absolute() / table["words"]
    if "extends" not in table:
        return table
    name = table["extends"]
    if name.lower() not in presets():
        raise InputError(f"extends: no rules are called {quoted(name)}{_known(name)}")
    base = {"language": name.lower()} | _preset_table(name.lower())
    if (language := table.get("language", base["language"]).lower()) != base["language"]:
        other = _preset_table(language) if language in presets() else {}
        base = {key: base[key] for key in base if key not in _LANGUAGE_KEYS}
        base |= {key: other[key] for key in _LANGUAGE_KEYS if key in other}
    # Keep the vowels and spellings that are inherited only for the letters that remain.
    letters = {letter.upper() for letter in table.get("tiles", ())} or set(base["tiles"])
    base["vowels"] = [vowel for vowel in base.get("vowels", "AEIOU") if vowel in letters]
    if "tiles" in table or language != base["language"]:
        spellings = base.get("spellings", {}).items()
        base["spellings"] = {a: b for a, b in spellings if a not in letters and set(b) <= letters}
    return base | table


def _rules(name: str, table: dict[str, Any]) -> Rules:
    alphabet = _alphabet(table)
    insist_on(table, "board", "start", "rack_size", "bingo_bonus")
    rules = Rules(
        name=name,
        layout=checked_layout(table["board"]),
        start=_start(table["start"]),
        alphabet=alphabet,
        rack_size=table["rack_size"],
        bingo_bonus=table["bingo_bonus"],
        words=table.get("words"),
        capitalised_words=table.get("capitalised_words", False),
        spellings=_spellings(table.get("spellings", {}), alphabet),
        language=re.sub(r"\W", "_", table.get("language", name).lower()),
        **{key: table[key] for key in _TURN_KEYS if key in table},
    )
    if not rules.has(rules.start):
        raise InputError(f"start: {rules.start} is off the {rules.height}x{rules.width} board")
    return rules


def _start(name: str) -> Square:
    if not is_square(name):
        raise InputError(f"start: {quoted(name)} is not a square, such as H8")
    return Square.named(name)


def _alphabet(table: dict[str, Any]) -> Alphabet:
    tiles = table["tiles"]
    if not 1 <= len(tiles) <= limits.LETTERS:
        raise InputError(f"tiles: must have from 1 to {limits.LETTERS} letters")
    letters, smalls, counts, values = zip(*(_tile(*item) for item in tiles.items()), strict=True)
    faces = [face for pair in zip(letters, smalls, strict=True) for face in set(pair)]
    if twice := [face for face in faces if faces.count(face) > 1]:
        raise InputError(f"tiles: two tiles are written {twice[0]!r}; set `small` for one of them")
    usual_vowels = [vowel for vowel in "AEIOU" if vowel in letters]
    vowels = table.get("vowels", usual_vowels)
    if strange := [vowel for vowel in vowels if vowel not in letters]:
        raise InputError(f"vowels: {quoted(str(strange[0]))} is not one of the tiles")
    insist_on(table, "blanks")
    blanks = table["blanks"]
    return Alphabet(letters, smalls, (*counts, blanks), (*values, 0), frozenset(vowels))


def _tile(letter: str, entry: object) -> tuple[str, str, int, int]:
    key = f"tiles.{letter[:20]}"
    if not isinstance(entry, dict):
        top_level = "; put this key above [tiles]" if letter in RULE_KEYS else ""
        raise InputError(f"{key}: must be written like {{ count = 9, value = 1 }}{top_level}")
    validate(entry, _TILE, key)
    insist_on(entry, "count", "value", within=f"{key}.")
    small = entry.get("small", letter.lower())
    if letter == small and len(letter.upper()) == len(letter):
        letter = letter.upper()
    for face in (letter, small):
        if not (face.replace("·", "").isalpha() and len(face) <= 4):
            raise InputError(f"{key}: a tile is one to four letters; `blanks` counts the blanks")
    return letter, small, entry["count"], entry["value"]


def _spellings(spellings: dict[str, str], alphabet: Alphabet) -> tuple[tuple[str, str], ...]:
    for written, tiles in spellings.items():
        key = f"spellings.{written[:20]}"
        if not written.strip() or not written.isprintable() or written in alphabet.faces:
            raise InputError(f"{key}: must be a letter that is not a tile")
        faces = alphabet.split(tiles)
        if not 1 <= len(faces) <= 4 or not set(faces) <= set(alphabet.letters):
            raise InputError(f"{key}: {quoted(tiles)} is not one to four tiles, in capitals")
    return tuple(spellings.items())
