"""Carrying out the page's requests: listing, opening, changing and asking about games."""

from dataclasses import replace
from functools import partial

import cpsolver
from cpsolver import limits
from cpsolver.errors import (
    Error,
    InputError,
    located,
    log,
    log_warnings,
    place,
    quoted,
    warnings_to,
)
from cpsolver.formats.files import InputFile, picture_format
from cpsolver.formats.gcg import looks_like_gcg, write_gcg
from cpsolver.formats.layouts import on_usual_layout
from cpsolver.formats.positions import read_position
from cpsolver.formats.rulefile import presets
from cpsolver.formats.screenshot.call import read_screenshot
from cpsolver.formats.wordlist import WordLists
from cpsolver.game import Position, Rules
from cpsolver.game.position import RULES
from cpsolver.game.results import Screenshot
from cpsolver.game_record.record import GameRecord, usual_names
from cpsolver.scorekeeping.editing import new_record, with_any_ending
from cpsolver.scorekeeping.kept_game import USUAL_LIST, KeptGame
from cpsolver.scorekeeping.storage import read_for_editing
from .actions import Actions, TypedChange
from .game_view import game_view, typed_play_view
from .questions import Questions
from .request import Json, RequestContext, called
from .searches import Work
from .settings import ServerSettings

_FAULTS_TOLD = 3


class StaleRevision(Error):
    """The game has changed, perhaps in another tab, since the page last saw it."""


class ConfirmationNeeded(Error):
    """An action would lose something. If the user agrees, it is sent again with `is_confirmed`."""


def _loss(action: str, before: KeptGame, after: KeptGame) -> str:
    """What an action would drop that the user may not expect it to."""
    if action == "rules" and after.word_list != before.word_list:
        return "the word list that this game uses, which is for another language"
    if action not in ("restore", "take_back") and after.drops_variation_of(before):
        return "what you tried in the variation"
    return ""


class GameService:
    """One method for each request of the page. Its keywords are the keys of the request's JSON.

    `at` is the turn that the page shows, and `revision` the state of the game that it has seen.
    """

    def __init__(self, settings: ServerSettings) -> None:
        self._settings, self._games = settings, settings.games

    def settings(self) -> Json:
        terms = cpsolver.terms(self._settings.terms).values()
        return {
            "rules": list(self._settings.rule_sets.items()),
            "terms": [[term.usage, term.meaning] for term in terms],
            "mostPlays": limits.LISTED_PLAYS,
        }

    def games(self) -> Json:
        return {"games": [each._asdict() for each in self._games.listed()]}

    def new(self, *, names: list[str], rules: str | None = None, like: str | None = None) -> Json:
        earlier = self._games.load(like) if like else None
        return self._added(new_game(self._settings, names, rules, earlier))

    def copy(self, key: str) -> Json:
        return self._added(copy_of(self._games.load(key)))

    def delete(self, key: str) -> Json:
        self._games.delete(key)
        return self.games()

    def show(self, key: str, *, at: int | None = None) -> Json:
        return game_view(key, self._context(key, at))

    def act(
        self,
        key: str,
        action: str,
        *,
        arguments: Json,
        revision: int,
        at: int | None = None,
        is_confirmed: bool = False,
    ) -> Json:
        with self._games.locked():
            before = self._load(key, revision)
            done = Actions(self._settings, before, at and max(0, at)).call(action, arguments)
            game, typed = done if isinstance(done, TypedChange) else (done, None)
            if not is_confirmed and (loss := _loss(action, before, game)):
                raise ConfirmationNeeded(f"This drops {loss}. Go on?")
            game = game if action == "restore" else game.without_doubts_changed_since(before)
            stays = game.has_the_turns_of(before)  # otherwise, show what has changed
            return self._saved(key, game, at if stays else None) | {"typed": typed}

    def typed(self, key: str, *, arguments: Json, revision: int, at: int | None = None) -> Json:
        view: Json = called(typed_play_view, arguments, self._context(key, at, revision))
        return view

    def question(
        self, key: str, question: str, *, arguments: Json, revision: int, at: int | None = None
    ) -> Work:
        given = self._settings, self._load(key, revision), at
        return lambda report: Questions(*given, report=report).call(question, arguments)

    def open(self, key: str, revision: int, file: InputFile) -> Json:
        """A picture is read and dropped. The page is told where the board lies in its own copy."""
        is_picture = picture_format(file.read_start())
        seen = screenshot_for(self._games.load(key).record.rules, file) if is_picture else None
        with self._games.locked():
            old = self._load(key, revision)
            new = opened(self._settings, old, seen.position if seen else file)
            instead = in_place_of(old, new)
            view = self._saved(key, instead) if instead else self._added(new)
        return view | {"boardInPicture": seen and seen.box}

    def add_list(self, key: str, revision: int, file: InputFile) -> Json:
        added = self._settings.lists.add(file, self._games.load(key).record.rules)
        with self._games.locked():
            game = self._load(key, revision)
            return self._saved(key, replace(game, word_list=added))

    def remove_list(self, key: str) -> Json:
        """Remove the word list that this game uses, unless another game uses it too."""
        with self._games.locked():
            game = self._games.load(key)
            users = self._games.using(game.word_list)
            others = [quoted(label) for other, label in users.items() if other != key]
            if others:
                raise InputError(
                    f"this list is still used by {others[0]}"
                    + f" and {len(others) - 1} more" * (len(others) > 1)
                    + ": first choose another list there, or delete the game"
                )
            self._settings.lists.remove(game.word_list)
            return self._saved(key, replace(game, word_list=USUAL_LIST))

    def gcg(self, key: str, *, is_variation: bool = False) -> Json:
        game = self._games.load(key)
        return {"text": write_gcg(game.current if is_variation else game.record)}

    def picture(self, key: str, *, at: int | None = None) -> Json:
        return {"text": cpsolver.draw(self._context(key, at).record.position)}

    def _load(self, key: str, revision: int | None = None) -> KeptGame:
        game = self._games.load(key)
        if revision not in (None, game.revision):
            raise StaleRevision("this game was changed in another tab, and is now up to date")
        return game

    def _context(self, key: str, at: int | None, revision: int | None = None) -> RequestContext:
        return RequestContext(self._settings, self._load(key, revision), at)

    def _added(self, game: KeptGame) -> Json:
        with self._games.locked():
            return self.show(self._games.add(game))

    def _saved(self, key: str, game: KeptGame, at: int | None = None) -> Json:
        self._games.save(key, replace(game, revision=game.revision + 1))
        return self.show(key, at=at)


def new_game(
    settings: ServerSettings, names: list[str], rules: str | None, like: KeptGame | None
) -> KeptGame:
    usual = like.record.rules if like else settings.rules
    game = KeptGame(new_record(usual if rules is None else settings.rules_called(rules), names))
    return game.with_words_of(like) if like else game


def copy_of(game: KeptGame) -> KeptGame:
    """A new game from this one's variation or, if it has none, from the game itself."""
    copy = KeptGame(game.current, title=f"{game.label}, a variation", doubts=game.doubts)
    return copy.with_words_of(game).without_doubts_changed_since(game)


def screenshot_for(rules: Rules, file: InputFile) -> Screenshot:
    """A picture tells its own game. The open game's rules settle a doubt, or are from a file."""
    read = partial(read_screenshot, file.read_bytes(limits.SCREENSHOT_BYTES), file.name)
    if rules.name in presets():
        with warnings_to(lambda _: None):
            seen = read(None, WordLists(None), ())
        _, *runners_up = dict(seen.doubts).get(RULES, [""])
        if rules.name not in runners_up:
            log_warnings(seen.warnings)
            return seen
    return read(on_usual_layout(rules), WordLists(None), ())


def opened(settings: ServerSettings, like: KeptGame, file: InputFile | Position) -> KeptGame:
    """A game from a grid, CGP or GCG, under the rules of the open game, or from a screenshot."""
    if isinstance(file, Position):
        return KeptGame(_starting_at(file, like), doubts=file.doubts).with_words_of(like)
    rules = settings.chosen_for_reading(like.record.rules)
    with located(name := file.name):
        if looks_like_gcg(text := file.read_text(limits.GAME_BYTES)):
            record = with_any_ending(read_for_editing(text, rules))
            for fault in cpsolver.check(text, rules=rules).errors[:_FAULTS_TOLD]:
                log.warning("%s%s", place(name, fault.line), fault.message)
        else:
            start = read_position(file, rules)
            if not (start.rack or like.record.events) and start.rules == like.record.rules:
                start = replace(start, rack=like.record.position.rack)  # a grid has none
            record = _starting_at(start, like)
    game = KeptGame(record).with_words_of(like)
    if named := record.start.list_name:
        used = settings.word_lists(record.rules).get(game.word_list)
        log.warning("%s names the list %s, and this game has %s: see Settings", name, named, used)
    return game


def _starting_at(start: Position, like: KeptGame) -> GameRecord:
    names = like.record.names
    fits = len(names) == len(start.scores) and not like.record.events
    return GameRecord.starting_at(start, names if fits else usual_names(len(start.scores)))


def in_place_of(old: KeptGame, new: KeptGame) -> KeptGame | None:
    """The new game in the old one's place, or None if the old one has turns that would be lost."""
    keeps_rulings = (new.ban, new.allow) == (old.ban, old.allow)  # another language would not
    is_spare = keeps_rulings and not (old.record.events or old.variation)
    if is_spare and not (new.record.events and old.record.start.board.tiles):
        return replace(new, title=old.title, revision=old.revision)
    return None
