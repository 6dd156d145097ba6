"""The page's actions on a game."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

import cpsolver
from cpsolver import limits
from cpsolver.errors import InputError, log, quoted
from cpsolver.formats.layouts import on_usual_layout, with_layout
from cpsolver.formats.wordlist import typed_word
from cpsolver.game import Tile
from cpsolver.game.position import RACK, RULES
from cpsolver.game_record.record import GameRecord
from cpsolver.scorekeeping import editing, racks
from cpsolver.scorekeeping.amending import Amendment, with_overtime, with_turn_amended
from cpsolver.scorekeeping.kept_game import USUAL_LIST, KeptGame, doubts_in
from cpsolver.scorekeeping.keyboard import typed_over
from .game_view import cursor_view
from .request import Json, RequestContext


class TypedChange(NamedTuple):
    """A game after keys were typed on its board, with where the cursor now is."""

    game: KeptGame
    typed: Json


class Actions(RequestContext):
    """What the page can do to a game. Each public method returns the game as it then is."""

    def write(self, *, square: str, down: bool, text: str, was: str = "") -> TypedChange:
        board, start = self.record.game.board, self.square_named(square)
        tiles, cursor = typed_over(board, start, down, text, was)
        game = self._set_up(lambda record: editing.with_tiles(record, tiles))
        return TypedChange(game, cursor_view(cursor, text, game.record.rules))

    def erase(self, *, square: str | None = None) -> KeptGame:
        """Clear one square or, with none, the whole board."""
        tiles = dict(self.record.game.board.tiles) if square else {}
        if square and not tiles.pop(self.square_named(square), None):
            return self.game
        return self._set_up(lambda record: editing.with_tiles(record, tiles))

    def flip(self, *, square: str) -> KeptGame:
        """A real tile becomes a blank, and a blank a real tile."""
        tiles, place = dict(self.record.game.board.tiles), self.square_named(square)
        if place not in tiles:
            raise InputError(f"{place} holds no tile")
        tiles[place] = Tile(tiles[place].letter, not tiles[place].blank)
        return self._set_up(lambda record: editing.with_tiles(record, tiles))

    def score(self, *, seat: int, total: str) -> KeptGame:
        mine = (self.seat_numbered(seat) - self.record.game.to_move) % len(self.record.names)
        return self._set_up(lambda record: editing.with_score(record, mine, total))

    def empty_bag(self, *, is_empty: bool) -> KeptGame:
        return self._set_up(lambda record: editing.with_empty_bag(record, bool(is_empty)))

    def turns_left(self, *, turns: int | None) -> KeptGame:
        return self._set_up(lambda record: editing.with_last_turns(record, turns))

    def rack(self, *, seat: int, tiles: str) -> KeptGame:
        game = self._continued(racks.with_rack(self.record, self.seat_numbered(seat), tiles))
        return game.without_doubt(RACK) if seat == 0 and not game.variation else game

    def draw(self) -> KeptGame:
        return self._continued(racks.with_rack_filled(self.record, Random()))

    def turn(self, *, move: str, is_typed: bool = True) -> KeptGame:
        record = editing.with_turn(self.record, move, typed=is_typed)
        if (play := record.turns[-1].play) and (doubt := self.doubt(play)):
            log.warning("%s is played. %s", play.notation, doubt)
        return self._continued(record)

    def try_line(self, *, moves: list[str]) -> KeptGame:
        record = self.record
        for move in moves[: limits.GAME_EVENTS]:
            record = editing.with_turn(record, move, typed=False)
        return self.game.trying(self.at, record)

    def come_back(self) -> KeptGame:
        return self.game.without_variation()

    def record_rack(self) -> KeptGame:
        return self.game.with_rack_recorded()

    def record_turn(self) -> KeptGame:
        return self._with_changes_told(self.game.with_turn_recorded())

    def amend(self, *, turn: int, move: str, rack: str, is_withdrawn: bool, bonus: int) -> KeptGame:
        amendment = Amendment(move.strip(), rack, is_withdrawn, bonus)
        record = with_turn_amended(self._own_record(), turn, amendment)
        return self._with_changes_told(replace(self.game, record=record))

    def overtime(self, *, penalties: list[int]) -> KeptGame:
        return replace(self.game, record=with_overtime(self._own_record(), penalties))

    def take_back(self) -> KeptGame:
        return self.game.taken_back()

    def settle(self, *, name: str, reading: str) -> KeptGame:
        """Choose one of the readings of something that a screenshot left in doubt."""
        game, readings = self.game, dict(self.game.doubts).get(name, ())
        if reading not in readings:
            raise InputError(f"{quoted(reading)} is no reading of {quoted(name)}")
        if reading != readings[0] and name == RULES:
            game = self.rules(key=reading)
        elif reading != readings[0]:
            game = self._throughout(lambda each: editing.with_start_corrected(each, name, reading))
        return game.without_doubt(name)

    def restore(
        self, *, gcg: str, variation: str, branch: int, word_list: str, doubts: dict[str, list[str]]
    ) -> KeptGame:
        """Undo, to a state that the page was sent earlier. Bans and additions stay as they are."""
        read = self.settings.games.record_in
        record, tried = read(gcg), read(variation) if variation else None
        if branch not in range(len(record.turns) + 1):
            raise InputError("that variation is not of this game")
        restored = replace(self.game, record=record, variation=tried)
        return replace(restored, branch=branch, word_list=word_list, doubts=doubts_in(doubts))

    def name(self, *, seat: int, name: str) -> KeptGame:
        renamed = editing.with_name(self.game.current, self.seat_numbered(seat), name)
        new = dict(zip(self.game.current.names, renamed.names, strict=True))
        return self._throughout(
            lambda record: replace(record, names=tuple(new.get(old, old) for old in record.names))
        )

    def title(self, *, title: str) -> KeptGame:
        return replace(self.game, title=editing.short_name(title))

    def rules(self, *, key: str, keeps_list: bool = False) -> KeptGame:
        chosen, old = self.settings.rules_called(key), self.record.rules
        if chosen.layout == old.usual_layout:  # a random board stays, in another language
            chosen = replace(chosen, layout=old.layout, usual_layout=old.usual_layout)
        game = self._throughout(lambda record: editing.with_rules(record, chosen))
        word_list = (game if keeps_list else game.with_words_of(self.game)).word_list
        return replace(game, word_list=word_list).without_doubt(RULES)

    def layout(self, *, text: str) -> KeptGame:
        """Move the premium squares. With no text they go back to the rule set's own places."""
        rules = self.record.rules
        chosen = with_layout(rules, text) if text.strip() else on_usual_layout(rules)
        return self._throughout(lambda record: editing.with_rules(record, chosen))

    def word_list(self, *, key: str) -> KeptGame:
        if key not in self.settings.word_lists(self.record.rules):
            raise InputError(f"there is no word list called {quoted(key)}")
        game = replace(self.game, word_list=key)
        if key != USUAL_LIST:
            self.settings.lexicon(game)  # it may have no words for these rules
        return game

    def rule_on(self, *, word: str, is_allowed: bool | None) -> KeptGame:
        """Allow a word, ban it, or with None leave it to the list."""
        game, letters = self.game, typed_word(word.strip(), self.record.rules)
        if letters is None and is_allowed is not None:
            raise InputError(f"{quoted(word)} is no word that these tiles can spell on this board")
        word = "".join(self.record.rules.alphabet.letters[each] for each in letters or b"") or word
        ban, allow = ({*each} - {word} for each in (game.ban, game.allow))
        if is_allowed is not None:
            plain = self.settings.lexicon(replace(game, ban=(), allow=()))
            if cpsolver.look_up(word, rules=self.record.rules, words=plain).valid != is_allowed:
                (allow if is_allowed else ban).add(word)
        if len(ban) + len(allow) > limits.CHANGED_WORDS:
            raise InputError(f"a game is limited to {limits.CHANGED_WORDS:,} bans and additions")
        return replace(game, ban=tuple(sorted(ban)), allow=tuple(sorted(allow)))

    def _own_record(self) -> GameRecord:
        if self.game.variation:
            raise InputError("this changes the game itself: go back to it first")
        return self.game.record

    def _with_changes_told(self, amended: KeptGame) -> KeptGame:
        """Warn of each play that now forms other words, if it looks wrong or scores otherwise."""
        turns = zip(self.game.record.turns, amended.record.turns, strict=True)
        for number, (old, new) in enumerate(turns, 1):
            if new.play and not (old.play and old.play.words == new.play.words):
                doubt = "" if new.is_withdrawn else self.doubt(new.play)
                is_rescored = old.play and old.play.placed == new.play.placed
                if doubt or (is_rescored and new.points != old.points):
                    now = f"Turn {number} is now {new.play.notation} for {new.points}. {doubt}"
                    log.warning("%s", now.strip())
        return amended

    def _continued(self, record: GameRecord) -> KeptGame:
        return self.game.continued(self.at, record)

    def _set_up(self, change: Callable[[GameRecord], GameRecord]) -> KeptGame:
        """Once a game has begun, a position that is changed by hand is a variation."""
        game, record = self.game, change(editing.restarted(self.record))
        return game.trying(self.at, record) if game.record.events else self._continued(record)

    def _throughout(self, change: Callable[[GameRecord], GameRecord]) -> KeptGame:
        game = self.game
        tried = game.variation and change(game.variation)
        return replace(game, record=change(game.record), variation=tried)
