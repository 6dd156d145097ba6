"""Carrying out the page's requests, one change at a time."""

from dataclasses import replace
from functools import partial

import cpsolver
from cpsolver import limits
from cpsolver.errors import Error, InputError, quoted
from cpsolver.scoresheet.as_gcg import sheet_to_save
from cpsolver.scoresheet.kept import USUAL_LIST, KeptGame
from cpsolver.web import opening
from cpsolver.web.actions import ACTIONS, Written
from cpsolver.web.asking import QUESTIONS
from cpsolver.web.game_view import game_view
from cpsolver.web.house import House
from cpsolver.web.menu import Json, called
from cpsolver.web.searches import Work
from cpsolver.web.sitting import Sitting
from cpsolver.web.typing_view import typed_play_view


class OutOfDate(Error):
    pass


class Unconfirmed(Error):
    """The message is a question. If the user agrees, the page asks again with `is_confirmed`."""


def _loss(action: str, before: KeptGame, after: KeptGame) -> str:
    """What an action would drop that the user may not expect it to."""
    if action == "rules" and after.word_list != before.word_list:
        return "the word list that this game uses, which is for another language"
    if action not in ("restore", "take_back") and after.drops_variation_of(before):
        return "what you tried in the variation"
    return ""


class Steward:
    """A method's keywords are the keys of its request.

    `at` is the turn that the page shows, and `revision` the state of the game that it has seen.
    """

    def __init__(self, house: House) -> None:
        self._house, self._games = house, house.games

    def house(self) -> Json:
        terms = cpsolver.terms(self._house.terms).values()
        return {
            "rules": list(self._house.rule_sets.items()),
            "terms": [[term.usage, term.meaning] for term in terms],
            "mostPlays": limits.LISTED_PLAYS,
        }

    def games(self) -> Json:
        return {"games": [each._asdict() for each in self._games.listed()]}

    def new(self, *, names: list[str], rules: str | None = None, like: str | None = None) -> Json:
        earlier = self._games.load(like) if like else None
        return self._added(opening.new_game(self._house, names, rules, earlier))

    def copy(self, key: str) -> Json:
        return self._added(opening.copy_of(self._games.load(key)))

    def delete(self, key: str) -> Json:
        self._games.delete(key)
        return self.games()

    def show(self, key: str, *, at: int | None = None) -> Json:
        return game_view(key, self._sitting(key, at))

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
            sitting = self._sitting(key, at, revision)
            done = ACTIONS.call(action, arguments, sitting)
            game, typed = done if isinstance(done, Written) else (done, None)
            if not is_confirmed and (loss := _loss(action, sitting.game, game)):
                raise Unconfirmed(f"This drops {loss}. Go on?")
            stays = game.has_the_turns_of(sitting.game)  # otherwise, show what has changed
            return self._saved(key, game, at if stays else None) | {"typed": typed}

    def typed(self, key: str, *, arguments: Json, revision: int, at: int | None = None) -> Json:
        view: Json = called(typed_play_view, arguments, self._sitting(key, at, revision))
        return view

    def question(
        self, key: str, question: str, *, arguments: Json, revision: int, at: int | None = None
    ) -> Work:
        return partial(QUESTIONS.call, question, arguments, self._sitting(key, at, revision))

    def open(self, key: str, revision: int, data: bytes, name: str) -> Json:
        with self._games.locked():
            old = self._sitting(key, None, revision).game
            new = opening.opened(self._house, old, data, name)
            instead = opening.in_place_of(old, new)
            return self._saved(key, instead) if instead else self._added(new)

    def add_list(self, key: str, revision: int, data: bytes, name: str) -> Json:
        added = self._house.lists.add(data, name, self._games.load(key).sheet.rules)
        with self._games.locked():
            game = self._sitting(key, None, revision).game
            return self._saved(key, replace(game, word_list=added))

    def remove_list(self, key: str) -> Json:
        """The one that this game uses."""
        with self._games.locked():
            game = self._games.load(key)
            others = [
                quoted(label)
                for other, label in self._games.using(game.word_list).items()
                if other != key
            ]
            if others:
                raise InputError(
                    f"this list is still used by {others[0]}"
                    + f" and {len(others) - 1} more" * (len(others) > 1)
                    + ": first choose another list there, or delete the game"
                )
            self._house.lists.remove(game.word_list)
            return self._saved(key, replace(game, word_list=USUAL_LIST))

    def gcg(self, key: str, *, is_variation: bool = False) -> Json:
        game = self._games.load(key)
        return {"text": sheet_to_save(game.current if is_variation else game.sheet)}

    def picture(self, key: str, *, at: int | None = None) -> Json:
        return {"text": cpsolver.draw(self._sitting(key, at).sheet.position)}

    def _sitting(self, key: str, at: int | None, revision: int | None = None) -> Sitting:
        game = self._games.load(key)
        if revision not in (None, game.revision):
            raise OutOfDate("this game was changed in another tab, and is now shown as it stands")
        return Sitting(self._house, game, at and max(0, at))

    def _added(self, game: KeptGame) -> Json:
        with self._games.locked():
            return self.show(self._games.add(game))

    def _saved(self, key: str, game: KeptGame, at: int | None = None) -> Json:
        self._games.save(key, replace(game, revision=game.revision + 1))
        return self.show(key, at=at)
