"""The house rules: what the server was started with, and what the page may choose among.

A request picks rules and word lists by key, and so can never name a file.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import cpsolver
from cpsolver.errors import InputError, quoted
from cpsolver.formats.rule_names import preset_equal_to
from cpsolver.formats.rulefile import DEFAULT
from cpsolver.formats.wordlist import BUNDLED, WordsLike, share_a_language, source_of, typed_word
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.rules import Rules
from cpsolver.game.win_chances import WinChances
from cpsolver.questions.term import Term
from cpsolver.scoresheet.as_gcg import read_kept_sheet
from cpsolver.scoresheet.game_folder import GameFolder
from cpsolver.scoresheet.kept import USUAL_LIST, KeptGame
from cpsolver.scoresheet.sheet import Scoresheet
from cpsolver.web.added_lists import AddedLists

OWN_RULES = "own"
_RULES_OWN_LIST, _GIVEN_LIST = "own", "given"
BUILT_IN_LISTS = {USUAL_LIST, _RULES_OWN_LIST, _GIVEN_LIST}  # any other was added on the page


class House:
    def __init__(
        self,
        folder: Path,
        rules: Rules,
        words: WordsLike = None,
        terms: Sequence[Term] = (),
        wins: WinChances | None = None,
        encoding: str | None = None,
    ) -> None:
        self.rules, self.terms = rules, terms
        self._words, self._wins, self._encoding = words, wins, encoding
        self._loaded, self._changed = lru_cache(4)(self._load), lru_cache(4)(self._change)
        self.games = GameFolder(folder / "games", self._sheet_in)
        self.lists = AddedLists(folder / "words")
        cpsolver.terms(terms)  # a fault in what was given is told at the start, not on the page
        if source_of(words, rules) is not None:
            self._loaded(USUAL_LIST, rules)

    @property
    def rule_sets(self) -> dict[str, str]:
        """Each one's name, by its key."""
        own = {} if preset_equal_to(self.rules) else {OWN_RULES: self.rules.name}
        return own | {name: name for name in cpsolver.presets()}

    def rules_called(self, key: str) -> Rules:
        if key not in self.rule_sets:
            raise InputError(f"there are no rules called {quoted(key)}")
        return self._completed(self.rules if key == OWN_RULES else cpsolver.load_rules(key))

    def key_of(self, rules: Rules) -> str | None:
        """None for rules that a game's own file spelled out."""
        return preset_equal_to(rules) or (OWN_RULES if rules == self.rules else None)

    def chosen_for_reading(self, rules: Rules) -> Rules | None:
        """The default is no choice, and gives way to what a file implies."""
        return None if rules == cpsolver.load_rules(DEFAULT) else rules

    def wins_for(self, rules: Rules) -> WinChances | None:
        return self._wins if rules == self.rules else None

    def word_lists(self, rules: Rules) -> dict[str, str]:
        """Each one's name, by its key."""
        sources = {key: source_of(words, rules) for key, words in self._word_choices(rules).items()}
        others = {
            key: source
            for key, source in sources.items()
            if key == USUAL_LIST or source not in (None, sources[USUAL_LIST])
        }
        return {key: _name_of(source) for key, source in others.items()} | self.lists.names()

    def lexicon(self, game: KeptGame) -> Lexicon:
        if game.word_list not in BUILT_IN_LISTS:
            self.lists.name(game.word_list)  # a list that was removed may still be in the cache
        return self._changed(game.word_list, game.sheet.rules, game.ban, game.allow)

    def _word_choices(self, rules: Rules) -> dict[str, WordsLike]:
        """The list that was given serves another language only if it is chosen."""
        usual = self._words if share_a_language(rules, self.rules) else None
        return {USUAL_LIST: usual, _RULES_OWN_LIST: None, _GIVEN_LIST: self._words}

    def _load(self, key: str, rules: Rules) -> Lexicon:
        if key not in (choices := self._word_choices(rules)):
            return self.lists.load(key, rules)
        return cpsolver.load_words(choices[key], rules, encoding=self._encoding)

    def _change(self, key: str, rules: Rules, ban: Sequence[str], allow: Sequence[str]) -> Lexicon:
        if any(word.startswith("@") for word in (*ban, *allow)):
            raise InputError("the page bans and allows words, and not files")
        # A game keeps its rulings when its rules change, even those that it can no longer spell.
        ban, allow = ([word for word in each if typed_word(word, rules)] for each in (ban, allow))
        return cpsolver.load_words(cpsolver.WordList(self._loaded(key, rules), ban, allow), rules)

    def _sheet_in(self, text: str) -> Scoresheet:
        sheet = read_kept_sheet(text, None if preset_equal_to(self.rules) else self.rules)
        board = replace(sheet.start.board, rules=self._completed(sheet.rules))
        return replace(sheet, start=replace(sheet.start, board=board))

    def _completed(self, rules: Rules) -> Rules:
        """GCG does not hold their name, their word list or their leave values."""
        if rules == self.rules:
            return self.rules
        rules = cpsolver.load_rules(preset_equal_to(rules) or rules)
        is_fitted = (rules.alphabet, rules.rack_size) == (self.rules.alphabet, self.rules.rack_size)
        return replace(rules, leaves=self.rules.leaves) if is_fitted else rules


def _name_of(source: object) -> str:
    if source is None:
        return "no word list"
    if isinstance(source, str | Path):
        return BUNDLED if source == cpsolver.load_rules().words else Path(source).name
    return getattr(source, "name", "") or "the words given"
