"""What the server was started with, and the rules and word lists that the page may choose.

A request picks rules and word lists by key, and so can never name a file.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import cpsolver
from cpsolver import limits
from cpsolver.analysis import Inputs
from cpsolver.errors import InputError, quoted
from cpsolver.formats import wordlist
from cpsolver.formats.files import InputFile, os_errors
from cpsolver.formats.layouts import on_usual_layout
from cpsolver.formats.outputs import files_like, make_folder, write_file
from cpsolver.formats.rule_names import preset_equal_to
from cpsolver.formats.rulefile import DEFAULT
from cpsolver.formats.settings import insist_on, read_json, validate
from cpsolver.formats.wordlist import WordLists, WordsLike, read_word_list
from cpsolver.game import Lexicon, Rules, WinChances
from cpsolver.game_record.record import GameRecord
from cpsolver.scorekeeping.kept_game import USUAL_LIST, KeptGame
from cpsolver.scorekeeping.storage import GameFolder, read_kept_game
from .precompiling import Precompiler

OWN_RULES = "own"
_RULES_OWN_LIST, _GIVEN_LIST = "own", "given"
BUILT_IN_LISTS = {USUAL_LIST, _RULES_OWN_LIST, _GIVEN_LIST}  # any other was added on the page
FORMAT = 1
_NO_LIST = "no word list"
_WORDS_SAMPLED, _ENGLISH_SHARE = 200, 0.8  # of an English list, so many are in the bundled one


class ServerSettings:
    """The server's rules, terms, word lists and kept games, which all requests share."""

    def __init__(self, folder: Path, inputs: Inputs) -> None:
        self.rules, self.terms, self._inputs = inputs.rules, inputs.terms, inputs
        self._words, self._wins = inputs.word_lists.choice, inputs.chances(self.rules)
        self._loaded, self._changed = lru_cache(4)(self._load), lru_cache(4)(self._change)
        self.games = GameFolder(folder / "games", self._record_in)
        self.lists = AddedLists(folder / "words")
        self.precompiler = Precompiler()
        self.phone_address = ""  # with its secret, if other devices can reach the server
        inputs.question()  # a fault in what was given is told at the start, not on the page
        if inputs.word_lists.has_one_for(self.rules):
            self._loaded(USUAL_LIST, self.rules)

    @property
    def rule_sets(self) -> dict[str, str]:
        """The name of each rule set that the page offers, by its key."""
        name = self.rules.name + ", on the layout given" * bool(self.rules.usual_layout)
        own = {} if preset_equal_to(self.rules) else {OWN_RULES: name}
        return own | {name: name for name in cpsolver.presets()}

    def rules_called(self, key: str) -> Rules:
        if key not in self.rule_sets:
            raise InputError(f"there are no rules called {quoted(key)}")
        return self._completed(self.rules if key == OWN_RULES else cpsolver.load_rules(key))

    def key_of(self, rules: Rules) -> str | None:
        """The key of these rules, on any layout; or None for rules that a file spelled out."""
        for each in (rules, on_usual_layout(rules)):
            if key := preset_equal_to(each) or (OWN_RULES if each == self.rules else None):
                return key
        return None

    def chosen_for_reading(self, rules: Rules) -> Rules | None:
        """The rules to read an upload under. English, the default, lets a file name its own."""
        return None if rules == cpsolver.load_rules(DEFAULT) else rules

    def wins_for(self, rules: Rules) -> WinChances | None:
        return self._wins if rules == self.rules else None

    def word_lists(self, rules: Rules) -> dict[str, str]:
        """The name of each word list that the page offers under these rules, by its key."""
        sources = {
            key: wordlist.source_of(words, rules)
            for key, words in self._word_choices(rules).items()
        }
        others = (key for key in sources if sources[key] not in (None, sources[USUAL_LIST]))
        return {key: _name_of(sources[key]) for key in (USUAL_LIST, *others)} | self.lists.names()

    def has_words_for(self, game: KeptGame) -> bool:
        return self.word_lists(game.record.rules).get(game.word_list, _NO_LIST) != _NO_LIST

    def lexicon(self, game: KeptGame) -> Lexicon:
        if game.word_list not in BUILT_IN_LISTS:
            self.lists.name(game.word_list)  # a list that was removed may still be in the cache
        return self._changed(game.word_list, game.record.rules, game.ban, game.allow)

    def english_rules_for(self, game: KeptGame) -> str | None:
        """The key of the rules to offer, if a game in another language has an English list."""
        rules, english = game.record.rules, cpsolver.load_rules(DEFAULT)
        if rules.language == english.language or game.word_list == USUAL_LIST:
            return None
        words, bundled = list(self.lexicon(game)), cpsolver.load_words()
        sample = words[:: len(words) // _WORDS_SAMPLED + 1]
        if sum(word in bundled for word in sample) < _ENGLISH_SHARE * len(sample):
            return None
        if self.rules.language == english.language and self.rules != english:
            return self.key_of(self.rules)
        return "wordfeud" if rules.name.startswith("wordfeud") else DEFAULT

    def _word_choices(self, rules: Rules) -> dict[str, WordsLike]:
        """The list that was given serves another language only if it is chosen."""
        usual = self._words if wordlist.share_a_language(rules, self.rules) else None
        return {USUAL_LIST: usual, _RULES_OWN_LIST: None, _GIVEN_LIST: self._words}

    def _load(self, key: str, rules: Rules) -> Lexicon:
        if key not in (choices := self._word_choices(rules)):
            return self.lists.load(key, rules)
        return WordLists(choices[key], self._inputs.word_lists.encoding).for_rules(rules)

    def _change(self, key: str, rules: Rules, ban: Sequence[str], allow: Sequence[str]) -> Lexicon:
        if any(word.startswith("@") for word in (*ban, *allow)):
            raise InputError("the page bans and allows words, and not files")
        # A game keeps its rulings when its rules change, even those that it can no longer spell.
        ban, allow = (
            [word for word in each if wordlist.typed_word(word, rules)] for each in (ban, allow)
        )
        return cpsolver.load_words(cpsolver.WordList(self._loaded(key, rules), ban, allow), rules)

    def _record_in(self, text: str) -> GameRecord:
        record = read_kept_game(text, self.rules)
        return record.under(self._completed(record.rules))

    def _completed(self, rules: Rules) -> Rules:
        """Rules from GCG with their name, word list and leave values, which GCG does not hold."""
        if rules == self.rules:
            return self.rules
        rules = cpsolver.load_rules(preset_equal_to(rules) or rules)
        is_fitted = (rules.alphabet, rules.rack_size) == (self.rules.alphabet, self.rules.rack_size)
        return replace(rules, leaves=self.rules.leaves) if is_fitted else rules


def _name_of(source: object) -> str:
    if source is None:
        return _NO_LIST
    if isinstance(source, str | Path):
        return wordlist.BUNDLED if source == cpsolver.load_rules().words else Path(source).name
    return getattr(source, "name", "") or "the words given"


class AddedLists:
    """The word lists added on the page. Each is stored beside a JSON file with its name."""

    def __init__(self, path: Path) -> None:
        self._path = make_folder(path, is_private=True)

    def names(self) -> dict[str, str]:
        """Each list's name, by its key."""
        names = {}
        for file in files_like(self._path, r"[0-9a-f]{16}\.json"):
            with suppress(InputError):  # such a list can be added again
                about = read_json(file, FORMAT, limits.SETTINGS_BYTES)
                validate(about, {"name": str})
                insist_on(about, "name")
                names[file.stem] = about["name"]
        return dict(sorted(names.items(), key=lambda each: each[1]))

    def add(self, upload: InputFile, rules: Rules) -> str:
        name, data = upload.name, upload.content or b""
        key, known = sha256(name.encode() + data).hexdigest()[:16], self.names()
        if key not in known and len(known) >= limits.ADDED_LISTS:
            raise InputError(f"{limits.ADDED_LISTS} word lists are kept, which is the limit")
        read_word_list(upload, rules)  # only a good one is kept
        about = json.dumps({"format": FORMAT, "name": name})
        write_file(self._file(key, name), data, is_packed=True, is_private=True)
        write_file(self._path / f"{key}.json", about, is_private=True)
        return key

    def load(self, key: str, rules: Rules) -> Lexicon:
        file = self._file(key, name := self.name(key))
        with os_errors(name, "cannot be read"):
            return read_word_list(InputFile(name, content=file.read_bytes()), rules)

    def remove(self, key: str) -> None:
        for file in (self._path / f"{key}.json", self._file(key, self.name(key))):
            with os_errors(file, "cannot be deleted"):
                file.unlink(missing_ok=True)

    def name(self, key: str) -> str:
        if (name := self.names().get(key)) is None:
            raise InputError("this game's word list is not there: choose one under Settings")
        return name

    def _file(self, key: str, name: str) -> Path:
        packing = next((end for end in (".gz", ".zip") if name.lower().endswith(end)), "")
        return self._path / f"{key}.txt{packing}"
