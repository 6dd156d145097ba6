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

# These give the racks after the last event. Quackle also writes them in the header.
LAST_RACKS = re.compile(r"rack\d+|incomplete")

_OTHER_NAMES = {"tile-set": "tile-distribution", "game-board": "board-layout"}
_SQUARE_WORD_SCORE = re.compile(r"(?<!\S)(?:\d\d?[A-Za-z]|[A-Za-z]\d\d?)\s+[^\s\d]+\s+[+-]?\d")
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
    pragmas: dict[str, list[str]] = {}
    notes: dict[int, list[str]] = {}  # by the number of events before them
    open_text: list[str] | None = None  # the note, title or description that a line may continue
    lines = list(enumerate(map(str.strip, limited_lines(text)), 1))
    for number, line in lines:
        if pragma := _PRAGMA.match(line):
            name = _OTHER_NAMES.get(pragma[1].lower(), pragma[1].lower())
            if name not in ("note", "-"):
                pragmas[name] = [pragma[2]]
                open_text = pragmas[name] if name in ("description", "title") else None
                continue
            if name == "note" or open_text is None:
                open_text = notes.setdefault(len(events), [])
            open_text.append(pragma[2])
        elif line.startswith(">") and (open_text is None or ":" in line):
            events.append(_read_event(line, number))
            open_text = None
            for name in list(filter(LAST_RACKS.fullmatch, pragmas)):
                del pragmas[name]
        elif open_text is not None:
            open_text.append(line)
        elif line and (events or _is_like_a_turn(line)):
            events.append(_unreadable(line, number))
    if pragmas and not events:  # it may have turns in some other notation
        unmarked = [(line, number) for number, line in lines if re.match(r"(?!#).*\d", line)]
        events = [_unreadable(*each) for each in unmarked]
    return _history(events, pragmas, notes)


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


def _history(
    events: list[Event], pragmas: dict[str, list[str]], notes: dict[int, list[str]]
) -> History:
    texts = {
        name: lines[0] if lines[0].startswith(START) else " ".join(filter(None, lines))
        for name, lines in pragmas.items()
    }
    for count, lines in notes.items():
        if count:
            events[count - 1] = replace(events[count - 1], note="\n".join(lines).strip())
        else:
            texts["note"] = "\n".join(lines).strip()
    return History(tuple(events), texts)


def _is_like_a_turn(line: str) -> bool:
    lacks_its_mark = _read_event(f">{line}", 0).kind != "unreadable"
    return lacks_its_mark or _SQUARE_WORD_SCORE.search(line) is not None


def _unreadable(line: str, number: int) -> Event:
    return Event("", "unreadable", move=line, line=number)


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
