"""CGP: a position on one line, as BOARD RACKS SCORES ZEROS [name value;]..."""

import re
from dataclasses import replace

from cpsolver import limits
from cpsolver.arguments import checked
from cpsolver.errors import NOWHERE, InputError, Origin, quoted
from cpsolver.formats.move import read_other_rack, read_rack
from cpsolver.formats.rulefile import load_rules, presets
from cpsolver.formats.settings import between, validate
from cpsolver.game.board import Board
from cpsolver.game.position import Position
from cpsolver.game.rules import Rules

_LOOKS_LIKE = re.compile(r"[^\s/]*(?:(?:/[^\s/]*){4}|/\S*\s+[^\s/\d]*/)")
_ROW_PART = re.compile(r"([0-9]+)|(\[[^\[\]]*\]|.)")
_TOTAL = "-?[0-9]{1,9}"
_SCORES_AND_ZEROS = re.compile(
    rf"({_TOTAL}[/ ]{_TOTAL}(?:/{_TOTAL}){{0,{limits.PLAYERS - 2}}})(?: ([0-9]{{1,9}}))?(?: |$)"
)
_OPTION = re.compile(r"(?:^|;|\s-)\s*-?([A-Za-z]\w*)\s+([^\s;]+)")
_BOARDS = {"crosswordgame": "english", "supercrosswordgame": "super"}
_TILE_SETS = {"english_super": "super"}


def looks_like_cgp(line: str) -> bool:
    return "\0" not in line and _LOOKS_LIKE.match(line.lstrip()) is not None


def read_cgp(line: str, rules: Rules, origin: Origin = NOWHERE) -> Position:
    """The position on one line, under `rules` as its options change them."""
    grid, racks, rest = _fields(line)
    options = {name.lower(): value for name, value in _OPTION.findall(rest.lstrip("0123456789-/ "))}
    rules = with_options(rules, options)
    own, other, *_ = f"{racks}/".split("/")
    numbers = _SCORES_AND_ZEROS.match(rest)
    totals, zeros = numbers.groups("0") if numbers else ("0/0", "0")
    return Position(
        _read_board(grid, rules),
        read_rack(own, rules),
        scores=tuple(map(int, re.split("[/ ]", totals))),
        options="".join(f" {key} {options[key]};" for key in ("bb", "bdn", "ld") if key in options),
        opponent=read_other_rack(other, rules, origin),
        scoreless_turns=int(zeros),
        empty_bag=options.get("emptybag") == "1",
        list_name=options.get("lex", ""),
    )


def with_options(rules: Rules, options: dict[str, str]) -> Rules:
    """Honour the options that change the answer."""
    if options.get("var", "classic").lower() != "classic":
        raise InputError(f"the variant {quoted(options['var'])} is not played here, only classic")
    if "ld" in options:
        name = options["ld"].lower()
        if (name := _TILE_SETS.get(name, name)) not in presets():
            raise InputError(f"unknown tile set {quoted(name)}; there are {', '.join(presets())}")
        if (other := load_rules(name)).alphabet != rules.alphabet:
            kept = {key: getattr(rules, key) for key in ("layout", "start", "bingo_bonus")}
            rules = replace(other, rack_size=rules.rack_size, **kept)
    if "bdn" in options:
        name = options["bdn"].lower()
        if (name := _BOARDS.get(name, name)) not in presets():
            raise InputError(f"unknown board {quoted(options['bdn'])}")
        rules = replace(rules, layout=load_rules(name).layout, start=load_rules(name).start)
    if "bb" in options:
        bonus = int(options["bb"]) if re.fullmatch("[0-9]{1,9}", options["bb"]) else options["bb"]
        validate(bonus, between(0, limits.POINTS), "bb")
        rules = replace(rules, bingo_bonus=int(bonus))
    return rules


@checked
def write_cgp(position: Position) -> str:
    """The position on one line, which `position` reads back."""
    rules = position.rules
    faces = rules.alphabet.written
    rows = [[" "] * rules.width for _ in range(rules.height)]
    for (row, column), tile in position.board.tiles.items():
        rows[row][column] = faces[tile]
    grid = "/".join(map("".join, rows))
    for gap in range(rules.width, 0, -1):
        grid = grid.replace(" " * gap, str(gap))
    racks = f"{position.rack}/{position.opponent or ''}" + "/" * (len(position.scores) - 2)
    options = position.options + " emptybag 1;" * position.empty_bag
    return (
        f"{grid} {racks} {'/'.join(map(str, position.scores))} {position.scoreless_turns}{options}"
    )


def _fields(line: str) -> tuple[str, str, str]:
    grid, racks, *rest = [*line.strip().strip('"').split(), "", ""]
    return grid, racks, " ".join(rest).strip()


def _read_board(grid: str, rules: Rules) -> Board:
    rows = grid.split("/")
    if len(rows) != rules.height:
        raise InputError(f"the board has {len(rows)} rows, and these rules have {rules.height}")
    tiles, faces = {}, rules.alphabet.faces
    for row, text in enumerate(rows):
        column = 0
        for gap, face in _ROW_PART.findall(text):
            if face and column < rules.width:
                tiles[rules.squares[row][column]] = faces.get(face) or rules.alphabet.tile(face)
            column += int(gap[:20]) if gap else 1
        if column != rules.width:
            raise InputError(f"row {row + 1} has {column} squares, and needs {rules.width}")
    return Board(rules, tiles)
