"""Kept games on disk: a JSON file for each, which holds the game as GCG."""

import json
import os
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from cpsolver import limits
from cpsolver.errors import Error, InputError, located
from cpsolver.formats.files import os_errors
from cpsolver.formats.gcg import START, gcg_text, rack_pragma, read_gcg
from cpsolver.formats.outputs import files_like, make_folder, write_file
from cpsolver.formats.rule_names import preset_equal_to
from cpsolver.formats.rules import load_rules
from cpsolver.formats.settings import Shape, between, insist_on, read_json, validate
from cpsolver.game import Rules
from cpsolver.game_record.record import GameRecord
from .kept_game import KeptGame, doubts_in
from .practice import EXERCISE_STAGES, Attempt, Exercise, Mistake, Opponent

FORMAT = 1

_KEY = "[0-9a-f]{12}"
_NUMBER = between(0, limits.EXACT)
_PLAIN: dict[str, Shape] = {"title": str, "word_list": str, "branch": _NUMBER, "revision": _NUMBER}
_SHAPE: dict[str, Shape] = _PLAIN | {
    "gcg": str,
    "variation": str,
    "ban": [str],
    "allow": [str],
    "label": str,
    "state": str,
}
_POINTS = between(-limits.EXACT, limits.EXACT)
_OPPONENT: dict[str, Shape] = {"strength": str, "seat": between(0, 1), "seed": _NUMBER}
_ATTEMPT: dict[str, Shape] = {"move": str, "best": str}
_ATTEMPT |= dict.fromkeys(["score", "best_score", "missed", "rank"], _POINTS)
_MISTAKE: dict[str, Shape] = {"cgp": str, "turn": _NUMBER, "move": str, "score": _POINTS}
_EXERCISE: dict[str, Shape] = {
    "kind": str,
    "seed": _NUMBER,
    "stage": EXERCISE_STAGES,
    "attempts": [_ATTEMPT],
    "mistakes": [_MISTAKE],
}
_AT_TIMES: dict[str, Shape] = {
    "doubts": {str: [str]},
    "opponent": _OPPONENT,
    "exercise": _EXERCISE,
}
_RULES_DIGEST = re.compile(rf"^#description {START}.* rules (\w+);", re.M)


class NoSuchGame(InputError):
    """The game that a request names is not in the folder."""


class GameSummary(NamedTuple):
    """One line in the page's list of kept games."""

    key: str
    label: str
    state: str  # its scores and turn, or else why it cannot be read
    changed: float  # in seconds since 1970


class GameFolder:
    """The folder of kept games. It loads, saves and lists them under a lock."""

    def __init__(self, path: Path, record_in: Callable[[str], GameRecord]) -> None:
        self.path = make_folder(path, is_private=True)
        self.record_in = lru_cache(maxsize=32)(record_in)  # every request asks again
        self._thread_lock = threading.RLock()
        self._process_lock = FileLock(self.path / ".lock", thread_local=False)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps out other threads, and other servers on this folder.

        Readers take it too, since Windows cannot replace a file that is being read.
        """
        with self._thread_lock, ExitStack() as held:
            with os_errors(self.path, "cannot be locked"):
                held.enter_context(self._process_lock)
            yield

    def listed(self) -> list[GameSummary]:
        """Every game, the most recently changed first."""
        with self.locked(), os_errors(self.path, "cannot be read"):
            games = [self._listed(file.stem, file.lstat().st_mtime) for file in self._files()]
        return sorted(games, key=lambda each: -each.changed)

    def using(self, word_list: str) -> dict[str, str]:
        """The labels of the games that have this list, by their keys."""
        labels = {}
        for file in self._files():
            with suppress(Error):  # a game that cannot be opened uses none
                if (stored := self._stored(file.stem))["word_list"] == word_list:
                    labels[file.stem] = stored["label"]
        return labels

    def load(self, key: str) -> KeptGame:
        stored = self._stored(key)
        with located(self._file(key).name):
            record, tried = self.record_in(stored["gcg"]), stored["variation"]
            return KeptGame(
                record,
                self.record_in(tried) if tried else None,
                ban=tuple(stored["ban"]),
                allow=tuple(stored["allow"]),
                doubts=doubts_in(stored.get("doubts", {})),
                practice=_practice_in(stored),
                **{name: stored[name] for name in _PLAIN},
            )

    def add(self, game: KeptGame) -> str:
        if len(self._files()) >= limits.KEPT_GAMES:
            raise InputError(f"{limits.KEPT_GAMES} games are kept, which is the limit: delete one")
        self.save(key := secrets.token_hex(6), game)
        return key

    def save(self, key: str, game: KeptGame) -> None:
        texts = [gcg_to_keep(each) if each else "" for each in (game.record, game.variation)]
        for text in filter(None, texts):  # nothing is kept that would not open as it was
            if self.record_in(text).rules != game.record.rules:
                raise InputError("this game cannot be kept: GCG has no way to name its rules")
        stored = {
            "format": FORMAT,
            "label": game.label,  # stored so that listing the games need not replay them
            "state": _state(replace(game, record=self.record_in(texts[0])).as_seen().record),
            **{name: getattr(game, name) for name in (*_PLAIN, "ban", "allow")},
            **dict(zip(("gcg", "variation"), texts, strict=True)),
            **({"doubts": dict(game.doubts)} if game.doubts else {}),
        }
        if practice := game.practice:
            stored["opponent" if isinstance(practice, Opponent) else "exercise"] = asdict(practice)
        with self.locked():
            write_file(self._file(key), json.dumps(stored, indent=1) + "\n", is_private=True)

    def delete(self, key: str) -> None:
        file = self._file(key)
        with self.locked(), os_errors(file, "cannot be deleted"):
            file.unlink(missing_ok=True)

    def _listed(self, key: str, changed: float) -> GameSummary:
        try:
            stored = self._stored(key)
        except Error as error:
            return GameSummary(key, "A game that cannot be opened", str(error), changed)
        return GameSummary(key, stored["label"], stored["state"], changed)

    def _stored(self, key: str) -> dict[str, Any]:
        if not os.path.lexists(file := self._file(key)):
            raise NoSuchGame("there is no such game; it may have been deleted")
        with self.locked(), located(file.name):
            stored = read_json(file, FORMAT, 4 * limits.REQUEST_BYTES)
            validate(stored, _SHAPE | _AT_TIMES)
            insist_on(stored, *_SHAPE)
        return stored

    def _file(self, key: str) -> Path:
        if not re.fullmatch(_KEY, key):
            raise NoSuchGame("there is no such game")
        return self.path / f"{key}.json"

    def _files(self) -> list[Path]:
        return files_like(self.path, rf"{_KEY}\.json")


def _practice_in(stored: dict[str, Any]) -> Opponent | Exercise | None:
    def whole(table: dict[str, Any], shape: dict[str, Shape]) -> dict[str, Any]:
        insist_on(table, *shape)
        return table

    if "opponent" in stored:
        return Opponent(**whole(stored["opponent"], _OPPONENT))
    if "exercise" not in stored:
        return None
    exercise = Exercise(**whole(stored["exercise"], _EXERCISE))
    attempts = (Attempt(**whole(each, _ATTEMPT)) for each in stored["exercise"]["attempts"])
    mistakes = (Mistake(**whole(each, _MISTAKE)) for each in stored["exercise"]["mistakes"])
    return replace(exercise, attempts=tuple(attempts), mistakes=tuple(mistakes))


def _state(record: GameRecord) -> str:
    if not (turns := len(record.turns)):
        tiles, rack = len(record.start.board.tiles), record.position.rack
        return f"{record.rules.name}, {tiles} on the board" + f", rack {rack}" * bool(rack)
    scores = " to ".join(map(str, record.game.scores))
    return f"{record.rules.name}, {scores}, {'over' if record.is_over else f'turn {turns + 1}'}"


def gcg_to_keep(record: GameRecord) -> str:
    """GCG with every player's rack. Other programs take only the mover's, as `write_gcg` has it."""
    racks = (rack_pragma(seat, rack) for seat, rack in enumerate(record.written_racks))
    return gcg_text(record) + "".join(racks)


def read_for_editing(text: str, chosen: Rules | None) -> GameRecord:
    """Any program's GCG, ready for editing."""
    record = _editable(text, chosen)
    return record.with_proven_racks() if record.turns and not record.start.empty_bag else record


def read_kept_game(text: str, own: Rules | None) -> GameRecord:
    """Read a kept game. It names its rules in full, unless they are the user's `own` rule file."""
    digest = _RULES_DIGEST.search(text)
    if digest and own and preset_equal_to(own) and not own.digest.startswith(digest[1]):
        own = None  # so the server has no rule file, and the reader asks for one
    record = _editable(text, own if digest else load_rules())
    if digest and not record.rules.digest.startswith(digest[1]):
        raise InputError("this game has rules from another file: give that one with `rules=`")
    return record


def _editable(text: str, chosen: Rules | None) -> GameRecord:
    """A record whose events can all be played, and in which whoever began has seat 0."""
    if len(text.encode()) > limits.GAME_BYTES:
        raise InputError(f"a game on the page is limited to {limits.GAME_BYTES:,} bytes")
    if len((record := read_gcg(text, chosen)).events) > limits.GAME_EVENTS:
        raise InputError(f"a game on the page is limited to {limits.GAME_EVENTS:,} events")
    record.check_playable()
    first, players = record.turns[0].seat if record.turns else 0, len(record.names)
    scores, names, racks = record.start.scores, record.names, record.last_racks
    return GameRecord(
        replace(record.start, scores=scores[first:] + scores[:first]),
        names[first:] + names[:first],
        tuple(replace(event, seat=(event.seat - first) % players) for event in record.events),
        racks[first:] + racks[:first],
        pragmas=record.pragmas,
    )
