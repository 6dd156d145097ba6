"""A game, its plays and the tiles being typed, as the JSON that the page draws."""

from dataclasses import replace

import cpsolver
from cpsolver.errors import IllegalPlay
from cpsolver.game import Play, Position, Rack, Square, Tiles
from cpsolver.game.ending import last_turns_in_all
from cpsolver.game.rules import PREMIUM_NAMES, Rules
from cpsolver.game_record.events import ReplayStep
from cpsolver.game_record.record import GameRecord
from cpsolver.practice.exercises import DUPLICATE
from cpsolver.referee.judge import judge
from cpsolver.render.svg import premium_label
from cpsolver.render.text import kinds_text, reading_text
from cpsolver.scorekeeping.keyboard import typed_play, without_last_tile
from cpsolver.scorekeeping.practice import Exercise
from cpsolver.scorekeeping.storage import gcg_to_keep
from .request import Json, RequestContext
from .settings import BUILT_IN_LISTS

_EVENTS = {"challenge": "challenge bonus", "time": "overtime", "withdrawn": "challenged off"}


def game_view(key: str, context: RequestContext) -> Json:
    settings, kept, record = context.settings, context.game, context.record
    game, position = record.game, record.position
    lists = settings.word_lists(record.rules)
    unseen = replace(position, rack=game.racks[context.viewer]).unseen
    is_solitaire = isinstance(kept.practice, Exercise) and kept.practice.kind == DUPLICATE
    last = [square for step in record.turns[-1:] if step.play for square in step.play.placed]
    return {
        "key": key,
        "revision": kept.revision,
        "title": kept.title,
        "label": kept.label,
        "rules": _rules(record.rules) | {"key": settings.key_of(record.rules)},
        "words": {
            "lists": list(lists.items()),
            "key": kept.word_list,
            "isAdded": kept.word_list in lists.keys() - BUILT_IN_LISTS,
            "ban": kept.ban,
            "allow": kept.allow,
        },
        "tiles": tiles_view(record.rules, game.board.tiles),
        "last": [str(square) for square in last if square in game.board.tiles],
        "players": [_player(record, seat) for seat in range(len(record.names))],
        "mover": game.to_move,
        "viewer": context.viewer,
        "unseen": _unseen(unseen),
        "bag": len(unseen if is_solitaire else game.bag),
        "canInfer": _can_infer(position) and context.viewer == game.to_move,
        "emptyBag": position.empty_bag,
        "lastTurns": _last_turns(record),
        "isRecord": kept.record.is_over,  # which is reviewed without being asked
        "isOver": record.is_over,
        "result": _result(record),
        "note": kept.current.pragmas.get("note", ""),  # the one before the first turn
        "events": _events(kept.current),
        "at": len(record.turns),
        "turns": len(kept.current.turns),
        "branch": kept.branch if kept.variation else None,
        "isOnlyARack": kept.is_only_a_rack,
        "isOnlyATurn": kept.is_only_a_turn,
        "cgp": cpsolver.write_cgp(position),
        "doubts": {d.name: [[x, reading_text(d, x)] for x in d.readings] for d in kept.doubts},
        "snapshot": {
            "gcg": gcg_to_keep(kept.record),
            "variation": gcg_to_keep(kept.variation) if kept.variation else "",
            **{name: getattr(kept, name) for name in ("branch", "word_list")},
            "doubts": dict(kept.doubts),
        },
    }


def _rules(rules: Rules) -> Json:
    rows, columns = cpsolver.Board(rules).labels
    return {
        "name": rules.name,
        "digest": rules.digest,
        "rows": rows,
        "columns": columns,
        "layout": rules.layout,
        "premiums": {
            mark: {"name": name, "short": premium_label(mark)}
            for mark, name in PREMIUM_NAMES.items()
        },
        "start": str(rules.start),
        "hasLeaves": rules.leaves is not None,
        "oddLetters": [n for n in rules.alphabet.letters if len(n) > 1 or not n.isascii()],
    }


def _last_turns(record: GameRecord) -> Json | None:
    """Once the bag is empty, under rules that count them: how many are left, if that is known."""
    position = record.position
    most = last_turns_in_all(record.rules, len(record.names))
    return {"left": position.turns_left, "most": most} if position.is_in_last_turns else None


def _can_infer(position: Position) -> bool:
    """Whether the other player has just kept tiles that are not known, with the bag not empty."""
    known, last = len(position.opponent or ()), position.other_turns[:1]
    return not position.has_ended and position.bag_size > 0 and any(t.kept > known for t in last)


def _player(record: GameRecord, seat: int) -> Json:
    game, alphabet = record.game, record.rules.alphabet
    rack = game.racks[seat]
    return {
        "name": record.names[seat],
        "score": game.scores[seat],
        "rack": str(rack),
        "tiles": [{"letter": alphabet.kinds[k], "value": alphabet.values[k]} for k in rack],
        "unknown": game.unknown[seat],
    }


def _unseen(unseen: Rack) -> Json:
    alphabet = unseen.alphabet
    kinds = zip(alphabet.kinds, unseen.counts, alphabet.counts, strict=True)
    return {
        "tiles": [[kind, count] for kind, count, in_set in kinds if count or in_set],
        "total": len(unseen),
        "kinds": kinds_text(unseen),
    }


def _result(record: GameRecord) -> str:
    if not record.is_over:
        return ""
    if not record.is_final:
        return "The game is over. To score its ending, type the tiles that each player has left."
    scores = record.game.scores
    best, second = sorted(scores, reverse=True)[:2]
    winner = record.names[scores.index(best)]
    return f"{winner} won by {best - second}." if best > second else "The game is tied."


def _events(record: GameRecord) -> list[Json]:
    """The rows of the score sheet. `turn` is how many turns were made before each."""
    events, turns = [], 0
    for step in record.steps:
        event = step.event
        events.append(
            {
                "turn": turns,
                "isTurn": event.is_turn,
                "player": record.names[step.seat],
                "rack": event.rack,
                "trueRack": str(step.true_rack),
                "seat": step.seat,
                "kind": event.kind,
                "move": move_text(step),
                "points": step.points,
                "total": step.total,
                "note": event.note,
                "play": step.play and play_view(step.play),
            }
        )
        turns += event.is_turn
    return events


def move_text(step: ReplayStep) -> str:
    event = step.event
    match event.kind:
        case "play" if step.play:
            return step.play.notation
        case "exchange":
            return f"exchange {event.move}"
        case "out":
            return f"out, for {event.move}"
        case "leftovers":
            return f"left with {event.move}"
    return _EVENTS.get(event.kind, event.kind)


def tiles_view(rules: Rules, tiles: Tiles) -> list[Json]:
    alphabet = rules.alphabet
    return [
        {
            "square": str(square),
            "letter": alphabet.letters[tile.letter],
            "value": alphabet.value(tile),
            "blank": tile.blank,
        }
        for square, tile in tiles.items()
    ]


def play_view(play: Play) -> Json:
    other = f"exchange {play.exchanged}" if play.exchanged else "pass"
    return {
        "move": play.standard_notation,
        "name": play.notation if play.placed else other,
        "score": play.score,
        "leave": str(play.leave or ""),
        "tiles": tiles_view(play.board.rules, play.placed),
        "words": [[word.text, word.arithmetic, word.score] for word in play.words],
        "bonus": play.bonus,
    }


def cursor_view(cursor: Square, text: str, rules: Rules) -> Json:
    return {"cursor": str(cursor), "shorter": without_last_tile(text, rules)}


def typed_play_view(context: RequestContext, *, square: str, down: bool, text: str) -> Json:
    """The play that the keys typed so far would make, with any fault in it."""
    game = context.record.game
    tiles, cursor = typed_play(game, context.square_named(square), down, text)
    view = cursor_view(cursor, text, game.rules) | {"tiles": tiles_view(game.rules, tiles)}
    try:
        play = judge(game.board, tiles)
    except IllegalPlay as error:
        return view | {"fault": str(error)}
    remarks = {"fault": context.fault(play), "doubt": context.doubt(play)}
    return view | {"play": play_view(play)} | remarks
