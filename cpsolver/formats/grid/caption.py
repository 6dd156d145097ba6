"""What is written beside a board: cpsolver's own lines below it, or another program's panel."""

import re
from collections.abc import Mapping

from cpsolver import limits
from cpsolver.errors import Origin
from cpsolver.formats.cgp import read_options, write_options
from cpsolver.formats.move import read_other_rack
from cpsolver.formats.rule_names import options_for, preset_equal_to, rules_named
from cpsolver.formats.rulefile import DEFAULT, load_rules, presets
from cpsolver.game.board import Board
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules

_TOTAL = "-?[0-9]{1,9}"
_FORMS = {
    "Rules": r"\S+|(?:\w+ \w+; ?)+",
    "Rack": r"\S+",
    "Other rack": r"\S+",
    "Scores": f"{_TOTAL}(?:/{_TOTAL}){{1,{limits.PLAYERS - 1}}}",
    "Scoreless turns": "[0-9]{1,9}",
    "Bag": "empty",
}
_FACT = re.compile(rf"^ *+({'|'.join(_FORMS)}): (.*)", re.M)
# The first two lines of a printed board end in a name, perhaps a rack, and a total.
_PANEL = re.compile(
    r"^ *+(?:A ?B ?C ?D(?: ?[A-Z])*+|\+?-{8,}+\+?)"
    rf" +(->|➤)? *+(?:\S+ )*?\S+  +(?:([^\s\d]+) +)?({_TOTAL})\b",
    re.M,
)
_PANEL_LINE = 300  # characters; the rest of a line holds no player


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
    )


def _facts(text: str) -> Mapping[str, str]:
    """Lines in another form are somebody's title."""
    found = ((label, fact.strip()) for label, fact in reversed(_FACT.findall(text)))
    return {label: fact for label, fact in found if re.fullmatch(_FORMS[label], fact)}


def _in_panel(text: str) -> Mapping[str, str]:
    above = text.partition("|")[0].split("\n")[-3:-1]
    players = sorted(_PANEL.findall("\n".join(line[:_PANEL_LINE] for line in above)), reverse=True)
    if [bool(arrow) for arrow, _, _ in players] != [True, False]:
        return {}
    (_, rack, own), (_, other_rack, other) = players
    return {"Rack": rack, "Other rack": other_rack, "Scores": f"{own}/{other}"}
