"""Carrying out the page's requests: listing, opening, changing and asking about games."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import cpsolver
from cpsolver import limits
from cpsolver.errors import Error, InputError, log, quoted
from cpsolver.formats.files import InputFile, picture_format
from cpsolver.formats.gcg import write_gcg
from cpsolver.game import Position, Rules
from cpsolver.practice.exercises import MISTAKES, mistakes_of, new_exercise
from cpsolver.practice.match import new_match
from cpsolver.practice.strengths import STRENGTHS
from cpsolver.render.phone import EXPOSURE, qr_modules
from cpsolver.scorekeeping.editing import new_record
from cpsolver.scorekeeping.kept_game import USUAL_LIST, KeptGame
from cpsolver.scorekeeping.later_position import doubts_beyond
from cpsolver.scorekeeping.practice import Exercise, Opponent
from .actions import Actions, TypedChange
from .game_view import game_view, typed_play_view
from .opening import continuation, earlier_game, in_place_of, opened, screenshot_for, with_turns_of
from .practising import SETTINGS_ACTIONS, PracticeActions, advanced, practice_view
from .questions import Questions
from .request import Json, RequestContext, called
from .searches import Reporter, Work
from .settings import ServerSettings

_SEED_BITS = 40


class StaleRevision(Error):
    """The game has changed, perhaps in another tab, since the page last saw it."""


class ConfirmationNeeded(Error):
    """An action would lose something. If the user agrees, it is sent again with `is_confirmed`."""


def _loss(action: str, before: KeptGame, after: KeptGame) -> str:
    """What an action would drop that the user may not expect it to."""
    if action == "rules" and after.word_list != before.word_list:
        return "the word list that this game uses, which is for another language"
    if action not in ("restore", "take_back", "record_turn") and after.drops_variation_of(before):
        return "what you tried in the variation"
    return ""


class GameService:
    """One method for each request of the page. Its keywords are the keys of the request's JSON.

    `at` is the turn that the page shows, and `revision` the state of the game that it has seen.
    """

    def __init__(self, settings: ServerSettings) -> None:
        self._settings, self._games = settings, settings.games

    def settings(self) -> Json:
        terms, address = cpsolver.terms(self._settings.terms).values(), self._settings.phone_address
        return {
            "rules": list(self._settings.rule_sets.items()),
            "terms": [[term.usage, term.meaning] for term in terms],
            "mostPlays": limits.LISTED_PLAYS,
            "mostTurns": limits.PLAN_TURNS,
            "strengths": [[name, f"{name}: {each.meaning}"] for name, each in STRENGTHS.items()],
            "phone": _phone_view(address) if address else None,
        }

    def games(self) -> Json:
        return {"games": [each._asdict() for each in self._games.listed()]}

    def new(self, *, names: list[str], rules: str | None = None, like: str | None = None) -> Json:
        return self._started(lambda chosen: KeptGame(new_record(chosen, names)), rules, like)

    def new_match(
        self, key: str, *, strength: str, goes_first: bool, rules: str | None = None
    ) -> Json:
        opponent = Opponent(strength, int(goes_first), secrets.randbits(_SEED_BITS))
        return self._started(lambda chosen: new_match(chosen, opponent), rules, key)

    def new_exercise(self, key: str, *, kind: str, rules: str | None = None) -> Json:
        exercise = Exercise(kind, secrets.randbits(_SEED_BITS))
        return self._started(lambda chosen: new_exercise(chosen, exercise), rules, key)

    def mistakes(self, key: str, *, seat: int) -> Json:
        """Start an exercise from the turns that one player of this game got wrong."""
        context = self._context(key, None)
        record, seat = context.game.record, context.seat_numbered(seat)
        exercise = Exercise(MISTAKES, 0, mistakes=mistakes_of(record, seat, context.lexicon))
        game = new_exercise(record.rules, exercise).with_words_of(context.game)
        return self._added(replace(game, title=f"Mistakes: {record.names[seat]}"))

    def copy(self, key: str) -> Json:
        return self._added(copy_of(self._games.load(key).as_seen()))

    def delete(self, key: str) -> Json:
        self._games.delete(key)
        return self.games()

    def show(self, key: str, *, at: int | None = None) -> Json:
        context = self._context(key, at)
        return game_view(key, context) | {"practice": practice_view(context.game)}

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
            actions = _actions_for(before, action)(self._settings, before, at and max(0, at))
            done = actions.call(action, arguments)
            game, typed = done if isinstance(done, TypedChange) else (done, None)
            if not is_confirmed and (loss := _loss(action, before, game)):
                raise ConfirmationNeeded(f"This drops {loss}. Go on?")
            game = game if action == "restore" else game.without_doubts_changed_since(before)
            shown = _turn_to_show(action, at, before, game)
            return self._saved(key, game, shown) | {"typed": typed}

    def typed(self, key: str, *, arguments: Json, revision: int, at: int | None = None) -> Json:
        view: Json = called(typed_play_view, arguments, self._context(key, at, revision))
        return view

    def question(
        self, key: str, question: str, *, arguments: Json, revision: int, at: int | None = None
    ) -> Work:
        given = self._settings, self._load(key, revision).as_seen(), at
        return lambda report: Questions(*given, report=report).call(question, arguments)

    def advance(self, key: str, *, arguments: Json, revision: int, at: int | None = None) -> Work:
        """Do cpsolver's own part in a game. It may take seconds, so it runs as a search does."""
        context = RequestContext(self._settings, self._load(key, revision))

        def work(_: Reporter) -> Json:
            game = advanced(context)
            with self._games.locked(), suppress(StaleRevision):  # then another tab has done it
                self._load(key, revision)
                self._saved(key, game)
            return {}

        return work

    def open(self, key: str, revision: int, file: InputFile) -> Json:
        """A picture is read and dropped. The page is told where the board lies in its own copy."""
        if not picture_format(file.read_start()):
            return self._opened(key, revision, file)
        seen = screenshot_for(self._games.load(key).record.rules, file)
        with self._games.locked():
            view = self._later_position(key, revision, seen.position)
        return view | {"boardInPicture": seen.box}

    def join(self, key: str) -> Json:
        """Add a screenshot's likeliest turns to the game that it continues, and drop its board."""
        with self._games.locked():
            board = self._games.load(key)
            if board.doubts or board.record.events or board.variation or board.practice:
                raise InputError("only a board with no turns and no doubts can be added to a game")
            earlier = earlier_game(self._games, position := board.record.position, unless=key)
            game = self._games.load(earlier or key)
            if not (earlier and (found := continuation(position, game, self._settings))):
                raise InputError("no few turns lead to this board from any kept game")
            view = self._saved(earlier, with_turns_of(found, game))
            self._games.delete(key)
            return view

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
        game = self._games.load(key).as_seen()
        return {"text": write_gcg(game.current if is_variation else game.record)}

    def picture(self, key: str, *, at: int | None = None) -> Json:
        return {"text": cpsolver.draw(self._context(key, at).record.position)}

    def _load(self, key: str, revision: int | None = None) -> KeptGame:
        game = self._games.load(key)
        if revision not in (None, game.revision):
            raise StaleRevision("this game was changed in another tab, and is now up to date")
        return game

    def _context(self, key: str, at: int | None, revision: int | None = None) -> RequestContext:
        return RequestContext(self._settings, self._load(key, revision).as_seen(), at)

    def _started(
        self, start: Callable[[Rules], KeptGame], rules: str | None, like: str | None
    ) -> Json:
        """A new game has the words of the one that it is `like`, and by default its rules."""
        earlier = self._games.load(like) if like else None
        usual = earlier.record.rules if earlier else self._settings.rules
        game = start(usual if rules is None else self._settings.rules_called(rules))
        game = game.with_words_of(earlier) if earlier else game
        if game.practice and not self._settings.has_words_for(game):
            raise InputError(
                f"cpsolver needs a word list for the {game.record.rules.name} rules: open a board"
                " under them, add or choose a list under Settings, and start from there"
            )
        return self._added(game)

    def _opened(self, key: str, revision: int, source: InputFile | Position) -> Json:
        with self._games.locked():
            old = self._load(key, revision)
            new = opened(self._settings, old, source)
            instead = in_place_of(old, new, is_a_game=isinstance(source, Position))
            return self._saved(key, instead) if instead else self._added(new)

    def _later_position(self, key: str, revision: int, position: Position) -> Json:
        """A screenshot goes on from a kept game. If in doubt it opens apart, and can `join` it."""
        if not (earlier := earlier_game(self._games, position)):
            return self._opened(key, revision, position)
        game = self._games.load(earlier)
        if doubts_beyond(game.record, position):
            return self._opened(key, revision, position) | {"continues": game.label}
        if not (found := continuation(position, game, self._settings)):
            log.warning("no few turns lead here from “%s”, so this is a new board", game.label)
            return self._opened(key, revision, position)
        if not found.has_certain_totals:
            log.warning("the turns since “%s” fit in several ways: none is added yet", game.label)
            return self._opened(key, revision, position) | {"continues": game.label}
        added = len(found.record.turns) - len(game.record.turns)
        return self._saved(earlier, with_turns_of(found, game)) | {"turnsAdded": added}

    def _added(self, game: KeptGame) -> Json:
        with self._games.locked():
            return self.show(self._games.add(game))

    def _saved(self, key: str, game: KeptGame, at: int | None = None) -> Json:
        self._games.save(key, replace(game, revision=game.revision + 1))
        return self.show(key, at=at)


def _phone_view(address: str) -> Json:
    return {"address": address, "code": qr_modules(address), "exposure": EXPOSURE}


def _actions_for(game: KeptGame, action: str) -> type[RequestContext]:
    if not game.practice or action in SETTINGS_ACTIONS:
        return Actions
    if action in vars(Actions) and action not in vars(PracticeActions):
        raise InputError("cpsolver deals this game, so it cannot be changed by hand")
    return PracticeActions


def _turn_to_show(action: str, at: int | None, before: KeptGame, after: KeptGame) -> int | None:
    """The page stays at its turn, unless the turns have changed. Then it shows the latest."""
    if action == "try_line":
        return len(before.current.turns) if at is None else at
    return at if action in ("amend", "overtime") or after.has_the_turns_of(before) else None


def copy_of(game: KeptGame) -> KeptGame:
    """A new game from this one's variation or, if it has none, from the game itself."""
    copy = KeptGame(game.current, title=f"{game.label}, a variation", doubts=game.doubts)
    return copy.with_words_of(game).without_doubts_changed_since(game)
