"""GCG: a game, one event to a line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from cpsolver.formats.files import limited_lines, lines_of
from cpsolver.game.game import Ending, Turn
from cpsolver.game.history import Event, EventKind, History
from cpsolver.game.play import Play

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


def write_gcg(history: History) -> str:
    lines = [f"#{name} {value}".rstrip() for name, value in history.pragmas.items()]
    for event in history.events:
        points = [f"{event.score:+}"] if event.score is not None else []
        points += [str(event.total)] if event.total is not None else []
        lines.append(" ".join([f">{event.player}:", event.rack, _write_move(event), *points]))
        lines += [f"#note {line}" for line in lines_of(event.note)]
    return "\n".join(lines) + "\n"


def history_of(
    turns: Iterable[Turn], names: Mapping[str, str], ending: Iterable[Ending] = ()
) -> History:
    """`names` has a full name for each nickname, by seat. An unknown rack is the tiles used."""
    nicknames, events, totals = list(names), [], [0] * len(names)

    def note(seat: int, kind: EventKind, rack: object, move: object, points: int) -> None:
        totals[seat] += points
        events.append(Event(nicknames[seat], kind, str(rack), str(move), points, totals[seat]))

    for seat, position, play in turns:
        kind: EventKind = "play" if play.placed else "exchange" if play.exchanged else "pass"
        move = gcg_move(play) if play.placed else play.given_up
        note(seat, kind, position.rack or play.given_up, move, play.score)
    for seat, points, tiles, went_out in ending:
        note(seat, "out" if went_out else "leftovers", "" if went_out else tiles, tiles, points)
    players = {f"player{n}": " ".join(pair).strip() for n, pair in enumerate(names.items(), 1)}
    return History(tuple(events), {"character-encoding": "UTF-8", **players})


def gcg_move(play: Play) -> str:
    """A play's square and word, with a dot for each tile that was on the board."""
    tile = r"\[[^\]]*\]|."
    return re.sub(r"\((.*?)\)", lambda old: re.sub(tile, ".", old[1]), play.notation)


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


def _write_move(event: Event) -> str:
    match event.kind:
        case "pass" | "exchange":
            return f"-{event.move}"
        case "withdrawn":
            return "--"
        case "challenge" | "time":
            return f"({event.kind})"
        case "out" | "leftovers":
            return f"({event.move})"
    return event.move
