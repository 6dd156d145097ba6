"""Writing GCG, in the forms that Quackle, Macondo and MAGPIE all take."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cpsolver.arguments import checked
from cpsolver.errors import InputError
from cpsolver.formats.cgp import write_cgp
from cpsolver.formats.files import lines_of
from cpsolver.formats.gcg import LAST_RACKS, PRAGMAS, START, start_of
from cpsolver.formats.rule_names import options_for
from cpsolver.game.game import Ending, Game, Turn
from cpsolver.game.history import Event, EventKind, History
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack

_NICKNAMES = ("first", "second", "third", "fourth")


@checked
def write_gcg(game: Game | Position, names: Sequence[str] = ()) -> str:
    """A game so far, or a position as a game with no turns yet. `names` are the players' by seat.

    Only cpsolver reads a game that does not begin on the empty board.
    """
    if isinstance(game, Position):
        return gcg_of(game, names=names) + rack_pragma(0, game.rack)
    start = game.turns[0].position if game.turns else game.position
    text = gcg_of(start, game.turns, game.ending, names)
    return text if game.is_over else text + rack_pragma(game.to_move, game.position.rack)


def gcg_of(
    start: Position,
    turns: Sequence[Turn] = (),
    ending: Sequence[Ending] = (),
    names: Sequence[str] = (),
    nicknames: Sequence[str] = (),
    title: str = "",
) -> str:
    players = len(start.scores)
    if names and (isinstance(names, str) or len(names) != players):
        raise InputError(f"there must be a name for each of the {players} players")
    nicknames = nicknames or usual_nicknames(players)
    events, totals = [], list(start.scores)
    for seat, position, play in turns:
        totals[seat] += play.score
        events.append(turn_event(nicknames[seat], position.rack, play, totals[seat]))
    for each in ending:
        totals[each.seat] += each.points
        events.append(ending_event(nicknames[each.seat], each, totals[each.seat]))
    pragmas = heading(start, nicknames, names) | ({"title": title} if title else {})
    return write_history(History(tuple(events), pragmas))


def usual_nicknames(players: int) -> list[str]:
    return [*_NICKNAMES, *(f"player{seat + 1}" for seat in range(4, players))][:players]


def heading(start: Position, nicknames: Sequence[str], names: Sequence[str]) -> dict[str, str]:
    return {"character-encoding": "UTF-8", **_naming(start), **_players(nicknames, names)}


def turn_event(nickname: str, rack: Rack, play: Play, total: int) -> Event:
    kind: EventKind = "play" if play.placed else "exchange" if play.exchanged else "pass"
    move = gcg_move(play) if play.placed else str(play.given_up)
    return Event(nickname, kind, str(rack), move, play.score, total)


def ending_event(nickname: str, ending: Ending, total: int) -> Event:
    tiles = str(ending.tiles)
    if ending.went_out:
        return Event(nickname, "out", "", tiles, ending.points, total)
    return Event(nickname, "leftovers", tiles, tiles, ending.points, total)


def write_history(history: History) -> str:
    last = [name for name in history.pragmas if LAST_RACKS.fullmatch(name)]
    lines = [
        f"#{name} {line}".rstrip()
        for name, text in history.pragmas.items()
        if name not in last
        for line in lines_of(text) or [""]
    ]
    for event in history.events:
        points = [f"{event.score:+}"] if event.score is not None else []
        points = ["-0"] if event.kind == "leftovers" and event.score == 0 else points
        points += [str(event.total)] if event.total is not None else []
        lines.append(" ".join([f">{event.player}:", event.rack, _write_move(event), *points]))
        lines += [f"#note {line}" for line in lines_of(event.note)]
    lines += [f"#{name} {history.pragmas[name]}".rstrip() for name in last]
    return "\n".join(lines) + "\n"


def gcg_move(play: Play) -> str:
    """A play's square and word, with a dot for each tile that was on the board."""
    tile = r"\[[^\]]*\]|."
    return re.sub(r"\((.*?)\)", lambda old: re.sub(tile, ".", old[1]), play.standard_notation)


def rack_pragma(seat: int, rack: Rack) -> str:
    """For other programs, write only the mover's: MAGPIE refuses a second."""
    return f"#rack{seat + 1} {rack}\n" if rack else ""


def _naming(start: Position) -> dict[str, str]:
    """The pragmas for the rules and, where those do not tell it, for the whole start."""
    options = options_for(start.rules)
    pragmas = {name: options[short] for name, short in PRAGMAS.items() if short in options}
    told = start_of(History((), pragmas), None)
    bare = replace(start, rack=told.rack, scores=(0, 0))
    if "rules" in options or any(start.scores) or bare != told:
        pragmas["description"] = START + write_cgp(start)
    return pragmas


def _players(nicknames: Sequence[str], names: Sequence[str]) -> dict[str, str]:
    """Other programs insist that each has a name, and that the names differ."""
    names = [" ".join(name.split()) for name in names] or [""] * len(nicknames)
    return {
        f"player{seat}": f"{nickname} {name or nickname.title()}"
        + f" ({nickname})" * (bool(name) and names.count(name) > 1)
        for seat, (nickname, name) in enumerate(zip(nicknames, names, strict=True), 1)
    }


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
