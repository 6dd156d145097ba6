"""GCG: a game, one event to a line."""

import re
from dataclasses import replace

from cpsolver.formats.cgp import read_cgp
from cpsolver.formats.files import limited_lines
from cpsolver.formats.rule_names import rules_named
from cpsolver.game.history import Event, EventKind, History
from cpsolver.game.position import Position, opening
from cpsolver.game.rules import Rules

PRAGMAS = {"game-type": "var", "board-layout": "bdn", "tile-distribution": "ld", "lexicon": "lex"}
# Other programs refuse a pragma that they do not know, so a start is given in a description.
START = "Played from the CGP "

_LOOKS_LIKE = re.compile(r"^[ \t]*(?:>[^:\n]+:|#player[12]\s)", re.M)
_PRAGMA = re.compile(r"#(\S*)\s*(.*)")
_EVENT = re.compile(
    r"""
    (?:(?P<rack>[^\s(\d+-][^\s(\d]*)\ )??
    (?: (?P<play>(?:[0-9]{1,2}[A-Za-z]{1,2}|[A-Za-z]{1,2}[0-9]{1,2})\ [^\s+\d-]+)(?=\ [+-]*[0-9])
      | (?P<withdrawn>--)
      | -(?P<exchange>[^\s+-]*)
      | \((?P<bracketed>[^\s()]*)\)(?=\ [+-]*[0-9])
    )
    (?:\ \+?(?P<score>-?[0-9]{1,9})(?:\ (?P<total>[+-]?[0-9]{1,9}))?(?:\ [^\s\d+-].*)?)?
    """,
    re.VERBOSE,
)


def looks_like_gcg(text: str) -> bool:
    return _LOOKS_LIKE.search(text) is not None


def read_gcg(text: str) -> History:
    """Every line that is not understood becomes an `unreadable` event: nothing is refused."""
    events: list[Event] = []
    pragmas: dict[str, str] = {}
    notes: dict[int, list[str]] = {}  # by the number of events before them
    note: list[str] | None = None  # where unmarked lines belong
    for number, line in enumerate(map(str.strip, limited_lines(text)), 1):
        if pragma := _PRAGMA.match(line):
            note = [pragma[2]]
            if pragma[1].lower() == "note":
                note = notes.setdefault(len(events), [])
                note.append(pragma[2])
            elif pragma[1].lower() not in ("description", "title"):
                note = None
            pragmas[pragma[1].lower()] = pragma[2]
        elif line.startswith(">") and (note is None or ":" in line):
            events.append(_read_event(line, number))
            note = None
        elif note is not None:
            note.append(line)
        elif line and (events or _read_event(f">{line}", number).kind != "unreadable"):
            events.append(Event("", "unreadable", move=line, line=number))
    for count, lines in notes.items():
        if count:
            events[count - 1] = replace(events[count - 1], note="\n".join(lines).strip())
    pragmas.pop("note", None)
    return History(tuple(events), pragmas)


def start_of(history: History, chosen: Rules | None) -> Position:
    """The position before the first event, under the rules that the pragmas name."""
    pragmas = history.pragmas
    if pragmas.get("description", "").startswith(START):
        start = read_cgp(pragmas["description"].removeprefix(START), chosen)
    else:
        options = {short: pragmas[name] for name, short in PRAGMAS.items() if pragmas.get(name)}
        start = opening(rules_named(options, chosen))
    scores = start.scores + (0,) * (history.players - len(start.scores))
    return replace(start, scores=scores, list_name=pragmas.get("lexicon", ""))


def _read_event(line: str, number: int) -> Event:
    player, _, rest = line[1:].partition(":")
    if not (match := _EVENT.fullmatch(" ".join(rest.split()))):
        return Event(player.strip(), "unreadable", move=line, line=number)
    score, total = (
        None if match[name] is None else int(match[name]) for name in ("score", "total")
    )
    rack, inside = match["rack"] or "", match["bracketed"]
    kind: EventKind
    if match["play"]:
        kind, move = "play", match["play"]
    elif match["withdrawn"]:
        kind, move = "withdrawn", ""
    elif inside is None:
        kind, move = "exchange" if match["exchange"] else "pass", match["exchange"]
    elif inside.lower() == "challenge":
        kind, move = "challenge", ""
    elif inside == "time" or (inside.lower() == "time" and sorted(rack) != sorted(inside) and rack):
        kind, move = "time", ""
    else:
        kind, move = "leftovers" if (score or 0) < 0 or (rack and not score) else "out", inside
    return Event(player.strip(), kind, rack, move, score, total, line=number)
