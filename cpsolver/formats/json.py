"""Results as JSON."""

import json
from dataclasses import asdict, fields, is_dataclass
from typing import Any

from cpsolver.errors import InputError
from cpsolver.game import Play, Position
from cpsolver.game.results import (
    Answer,
    Candidate,
    Endgame,
    FirstPlay,
    Inference,
    Screenshot,
    Simulation,
)
from .cgp import write_cgp

# Metadata for a dataclass's field. A field with neither is left out only while it is None.
NOT_IN_JSON, ALWAYS_IN_JSON = {"json": False}, {"json": True}


def to_json(result: object) -> str:
    """Any of cpsolver's results as the line that `--json` prints."""
    try:
        return json.dumps(result, default=_plain)
    except TypeError:
        raise InputError(f"this {type(result).__name__} is not one of cpsolver's results") from None


def _plain(value: object) -> object:
    match value:
        case Play():
            return _play(value)
        case Position():
            return {"cgp": write_cgp(value), **_unseen(value)}
        case Screenshot(position=read):
            named = {"file": read.origin.source, "rules": read.rules.name, "cgp": write_cgp(read)}
            doubts = {"doubts": [each.name for each in read.doubts], "readings": dict(read.doubts)}
            return named | {"layout": read.rules.layout} | doubts | {"warnings": value.warnings}
        case Answer():
            plays = list(map(_play, value.plays))
            for written, play in zip(plays[: value.replied], value.plays, strict=False):
                written["reply"] = play.reply
            bound = {"bound": value.bound} if value.status == "time_limit" else {}
            search = {"search": asdict(value.search)} if value.search else {}
            return _result(value, bound, plays=plays, **search)
        case Endgame() if value.position.bag_size:
            return _result(value, {"not_weighed": value.not_weighed}, plays=value.plays)
        case Endgame():
            figures = {
                name: getattr(value, name)
                for name in ("gain", "spread", "bounds", "result", "line")
            }
            return _result(value, figures, plays=value.plays)
        case Simulation():
            figures = {"plies": value.plies, "is_inferred": value.is_inferred}
            return _result(value, figures, plays=value.plays)
        case Inference():
            leaves = [{"leave": str(leave), "chance": chance} for leave, chance in value.leaves]
            chances = {"kept": dict(value.kept), "prior": dict(value.prior), "leaves": leaves}
            return _result(value, {"last": value.last, "size": value.size}, **chances)
        case FirstPlay():
            outcomes = [draw._asdict() | {"drawn": str(draw.drawn)} for draw in value.outcomes]
            worth = {"win": value.win, "deals": value.deals, "outcomes": outcomes}
            worth |= {} if value.win_inferred is None else {"win_inferred": value.win_inferred}
            worth = {"gain": value.gain} if value.win is None else worth
            return _play(value.play) | worth | {"bounds": value.bounds}
        case Candidate():
            return _play(value.play) | {k: part for k, part in vars(value).items() if k != "play"}
    if is_dataclass(value) and not isinstance(value, type):
        parts = [(each, getattr(value, each.name)) for each in fields(value)]
        return {f.name: part for f, part in parts if f.metadata.get("json", part is not None)}
    raise TypeError


def _result(
    result: Answer | Endgame | Simulation | Inference, figures: dict[str, Any], **lists: Any
) -> object:
    """The keys that every answer about a position has, with its own `figures` and `lists`."""
    doubts = [each.name for each in result.position.doubts]
    conflict = () if isinstance(result, Inference) else result.conflict
    return {
        "cgp": write_cgp(result.position),
        "status": result.status,
        "seconds": round(result.seconds, 4),
        **({"doubts": doubts} if doubts else {}),
        **figures,
        **({"conflict": conflict} if conflict else {}),
        **lists,
        **_unseen(result.position),
        "word_list": result.word_list,
    }


def _unseen(position: Position) -> dict[str, Any]:
    return {"unseen": str(position.unseen), "bag": position.bag_size}


def _play(play: Play) -> dict[str, Any]:
    letters = play.board.rules.alphabet.letters
    return {
        "notation": play.standard_notation,
        "score": play.score,
        "objective": play.objective or [play.score],
        "bonus": play.bonus,
        "leave": str(play.leave or ""),
        **({"rack": str(play.rack)} if play.rack else {}),
        **({"exchanged": str(play.exchanged)} if play.exchanged else {}),
        **({"terms": play.terms} if play.terms else {}),
        **({"rank": play.rank} if play.rank else {}),
        "tiles": [
            {"square": str(square), "letter": letters[tile.letter], "blank": tile.blank}
            for square, tile in play.placed.items()
        ],
        "words": [{"word": word.text, "score": word.score} for word in play.words],
        **({"word_list": play.word_list} if play.word_list else {}),
    }
