"""From the arguments of a public call to an `Analysis`. No code below reads a user's file."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

from cpsolver.errors import InputError, located, log_warnings
from cpsolver.formats.files import StrPath, as_input
from cpsolver.formats.game_files import GameLike, load_game, name_of_game
from cpsolver.formats.moves import with_last_turn
from cpsolver.formats.outputs import check_apart
from cpsolver.formats.rules import LeavesLike, RulesLike, chosen_rules, load_rules, with_leaves
from cpsolver.formats.winfile import WinsLike, fitted_wins
from cpsolver.formats.wordlist import WordLists, WordsLike, word_files
from cpsolver.game import Lexicon, Play, Position, Rules, WinChances
from cpsolver.game_record.record import GameRecord
from cpsolver.questions.catalogue import TermSources, own_terms, sources_of
from cpsolver.questions.question import Conditions, Objectives, Question
from cpsolver.referee.warnings import position_oddities, unmarked_tiles


@dataclass(frozen=True)
class Analysis:
    """A position, with its word list and the question that is asked about it.

    The position's rules hold the leave values, and the question holds the terms.
    """

    position: Position
    lexicon: Lexicon
    question: Question

    def asking(self, objectives: Iterable[Objectives] = (), require: Conditions = ()) -> "Analysis":
        """The same position, words and terms, with another question."""
        return replace(self, question=Question(objectives, require, self.question.own_terms))

    def with_last_turn(self, last: str | Play | None) -> "Analysis":
        """With the other player's last turn, if the user has named it."""
        if last is None:
            return self
        with self.located():
            position = with_last_turn(self.position, last)
        self.log_warnings(unmarked_tiles(position.other_turns[0].play, self.lexicon))
        return replace(self, position=position)

    def without_last_turn(self) -> "Analysis":
        """So that nothing is inferred about the other rack."""
        return replace(self, position=replace(self.position, other_turns=()))

    def log_warnings(self, warnings: Iterable[str]) -> tuple[str, ...]:
        return log_warnings(warnings, self.position.origin)

    def position_warnings(self) -> tuple[str, ...]:
        """Log and return what is odd about the position, such as unlisted words on the board."""
        return self.log_warnings(position_oddities(self.position, self.lexicon))

    def located(self) -> AbstractContextManager[None]:
        """Errors raised inside name the position's line, if it is one of several in a file."""
        source, line = self.position.origin
        return located(source if line else None, line)


class Inputs:
    """The rules, words, terms and fitted values that a public call was given, each loaded once."""

    def __init__(
        self,
        rules: RulesLike = None,
        words: WordsLike = None,
        models: TermSources = (),
        leaves: LeavesLike = None,
        wins: WinsLike = None,
        encoding: str | None = None,
    ) -> None:
        self.chosen_rules = chosen_rules(rules, encoding)  # None lets each game name its own
        self.word_lists, models = WordLists(words, encoding), sources_of(models)
        self.terms = own_terms([as_input(each, encoding) for each in models])
        self._leaves, self._wins = as_input(leaves, encoding), as_input(wins, encoding)
        self._given = [rules, leaves, wins, *models]
        self._with_leaves: dict[Rules, Rules] = {}

    @property
    def rules(self) -> Rules:
        """For a call that has no position: the rules chosen, or else English."""
        return self.with_leaves(load_rules(self.chosen_rules))

    @property
    def lexicon(self) -> Lexicon:
        return self.word_lists.for_rules(self.rules)

    def with_leaves(self, rules: Rules) -> Rules:
        if self._leaves is None:
            return rules
        if rules not in self._with_leaves:
            self._with_leaves[rules] = with_leaves(rules, self._leaves)
        return replace(rules, leaves=self._with_leaves[rules].leaves)

    def chances(self, rules: Rules) -> WinChances | None:
        """The chances of winning that were given, or else any bundled for these rules."""
        return fitted_wins(rules, self._wins)

    def question(
        self, objectives: Iterable[Objectives] = (), require: Conditions = (), usual: str = "score"
    ) -> Question:
        return Question(objectives, require, self.terms, usual)

    def analysis(self, position: Position, question: Question) -> Analysis:
        if self._leaves is not None:
            position = position.under(self.with_leaves(position.rules))
        return Analysis(position, self.word_lists.for_position(position), question)

    def game(self, source: GameLike, with_words: bool = True) -> "OpenGame | UnreadableGame":
        """A game with its word list. Its own faults raise nothing, so other games can go on."""
        record, lists = None, self.word_lists
        if isinstance(source, GameRecord):
            load_game(source, rules=self.chosen_rules)  # other rules are the caller's mistake
        try:
            record = load_game(source, rules=self.chosen_rules, encoding=lists.encoding)
            return OpenGame(record, lists.for_position(record.start) if with_words else None)
        except InputError as error:
            # The list is at fault, unless it only fails to serve the rules that this game names.
            letters = load_rules(self.chosen_rules).alphabet.letters
            is_usual = record and record.rules.alphabet.letters == letters
            if record and is_usual and lists.has_one_for(record.rules):
                raise
            return UnreadableGame(name_of_game(source), error)

    def check_outputs(self, outputs: Iterable[StrPath], *other_inputs: object) -> None:
        """Refuse to write over any file that these inputs are read from."""
        words = word_files(self.word_lists.choice)
        check_apart(outputs, [*self._given, *words, *other_inputs])


class OpenGame(NamedTuple):
    """A game that was read, with its word list if one is wanted."""

    record: GameRecord
    lexicon: Lexicon | None


class UnreadableGame(NamedTuple):
    """A game that could not be read, and why."""

    file: str
    error: InputError

    @property
    def cause(self) -> str:
        """The error's message, which names a file only if another one is to blame."""
        return self.error.message if self.error.source == self.file else str(self.error)
