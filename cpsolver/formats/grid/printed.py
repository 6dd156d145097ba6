"""The board as cpsolver prints it, and reading back its caption or another program's side panel."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import takewhile

from rich.cells import cell_len

from cpsolver import limits
from cpsolver.arguments import public
from cpsolver.errors import Origin
from cpsolver.formats.cgp import TOTAL, read_options, write_options
from cpsolver.formats.rule_names import options_for, preset_equal_to, rules_named
from cpsolver.formats.rulefile import DEFAULT, presets
from cpsolver.formats.rules import load_rules
from cpsolver.game import Board, Position, Rack, Rules, Square
from cpsolver.game.notation import read_other_rack
from .cells import PREMIUM_MARKS

INDENT = " " * 4  # for the lines under the board
_RACK = r"\S+|\S(?: \S)+"
_FORMS = {
    "Rules": r"\S+|(?:\w+ [\w/]+; ?)+",
    "Rack": _RACK,
    "Other rack": _RACK,
    "Scores": f"{TOTAL}(?: ?/ ?{TOTAL}){{1,{limits.PLAYERS - 1}}}",
    "Scoreless turns": "[0-9]{1,9}",
    "Bag": "empty",
    "Turns left": "[0-9]{1,9}",
}
_FACT = re.compile(rf"^ *+({'|'.join(_FORMS)}): (.*)", re.M)
# Beside the top of a printed board, each player has a name, perhaps a rack, and a total.
_PLAYER = rf" +(->|➤)? *+(?:[^\s:]+ +)*?(?:[^\s:]+ |[^\s:]{{12,}}) +(?:([^\s\da-z]+) +)?({TOTAL})"
_BESIDE_LABELS = re.compile(rf" *+(?:A ?B ?C ?D(?: ?[A-Z])*+|\+?-{{8,}}+\+?){_PLAYER}(?: *$|  )")
_BESIDE_ROW = re.compile(rf" *+[0-9]+\|[^|]*+\|{_PLAYER} *$")
_PANEL_LINE = 160  # characters; the rest of a line holds no player


@public
def write_grid(
    board: Board | Position,
    marked: Collection[Square] = (),
    paint: Callable[[str, Square], str] = lambda cell, _: cell,
    doubted: Collection[str] = (),
) -> str:
    """The board with its premiums, and brackets around the marked tiles. It reads back.

    Squares in doubt are in parentheses. A position has its rules, racks, scores and scoreless
    turns written below.
    """
    doubted = {each.name for each in board.doubts} if isinstance(board, Position) else doubted
    caption = write_caption(board) if isinstance(board, Position) else []
    shown = board.board if isinstance(board, Position) else board
    rules, (rows, columns) = shown.rules, shown.labels
    size = 2 + max(map(cell_len, map(rules.alphabet.face, rules.alphabet.written)))

    def cell(square: Square) -> str:
        tile = shown.tiles.get(square)
        premium = PREMIUM_MARKS[rules.layout[square.row][square.column]]
        face = premium if tile is None else rules.alphabet.face(tile)
        text = f"[{face}]" if square in marked else f"({face})" if str(square) in doubted else face
        return paint(text.center(size + len(text) - cell_len(text)), square)

    lines = ["   " + "".join(label.center(size) for label in columns)]
    for label, squares in zip(rows, rules.squares, strict=True):
        lines.append(f"{label:>2} " + "".join(map(cell, squares)))
    return "\n".join([*(line.rstrip() for line in lines), *(INDENT + line for line in caption)])


def write_caption(position: Position) -> list[str]:
    """A line for each thing that a bare grid would lose."""
    rules, scores = position.rules, position.scores
    name = preset_equal_to(rules) or write_options(options_for(rules)).strip()
    facts = {
        "Rules": name != DEFAULT and name,
        "Rack": position.rack,
        "Other rack": position.opponent,
        "Scores": scores != (0, 0) and "/".join(map(str, scores)),
        "Scoreless turns": position.scoreless_turns,
        "Bag": position.empty_bag and "empty",
        "Turns left": position.turns_left is not None and str(position.turns_left),
    }
    return [f"{label}: {fact}" for label, fact in facts.items() if fact]


def rules_in_caption(text: str, chosen: Rules | None) -> Rules:
    name = _facts(text).get("Rules", "")
    if name.lower() in presets():
        return chosen or load_rules(name)
    return rules_named(read_options(name), chosen)


def read_caption(text: str, board: Board, origin: Origin) -> Position:
    facts, rules = {**_in_panel(text), **_facts(text)}, board.rules
    rack = read_other_rack(facts.get("Rack", ""), rules, origin, "the rack")
    return Position(
        board,
        rack or Rack.of(rules.alphabet),
        scores=tuple(map(int, facts.get("Scores", "0/0").split("/"))),
        opponent=read_other_rack(facts.get("Other rack", ""), rules, origin),
        scoreless_turns=int(facts.get("Scoreless turns", 0)),
        empty_bag="Bag" in facts,
        turns_left=int(facts["Turns left"]) if "Turns left" in facts else None,
    )


def _facts(text: str) -> Mapping[str, str]:
    """The caption's lines by their labels. A line in any other form is taken for a title."""
    found = ((label, fact.strip()) for label, fact in reversed(_FACT.findall(text)))
    return {label: fact for label, fact in found if re.fullmatch(_FORMS[label], fact)}


def _in_panel(text: str) -> Mapping[str, str]:
    first_row = text.count("\n", 0, max(0, text.find("|")))
    lines = text.split("\n", first_row + 2)[max(0, first_row - 2) : first_row + 2]
    shapes = zip([_BESIDE_LABELS] * 2 + [_BESIDE_ROW] * 2, lines, strict=False)
    matches = takewhile(bool, (shape.match(line[:_PANEL_LINE]) for shape, line in shapes))
    players = [match.groups("") for match in matches if match]
    movers = [seat for seat, (arrow, _, _) in enumerate(players) if arrow]
    if len(movers) != 1 or len(players) < 2:
        return {}
    _, racks, totals = zip(*players[movers[0] :], *players[: movers[0]], strict=True)
    return {"Rack": racks[0], "Other rack": racks[1], "Scores": "/".join(totals)}
