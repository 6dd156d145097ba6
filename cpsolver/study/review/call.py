"""Reviewing one game, or many, as one call."""

from collections.abc import Generator, Iterable
from functools import partial

from cpsolver import limits
from cpsolver.arguments import checked
from cpsolver.errors import InputError, quoted
from cpsolver.formats.files import StrPath
from cpsolver.formats.game_files import GameFiles, OpenGame, Unreadable, opened
from cpsolver.formats.rulefile import LeavesLike, RulesLike, chosen_rules, load_rules
from cpsolver.formats.winfile import WinsLike
from cpsolver.formats.wordlist import WordLists, WordsLike
from cpsolver.questions.own_terms import TermSources, own_terms
from cpsolver.questions.question import Objectives
from cpsolver.runtime.collecting import Progress
from cpsolver.study.review.results import Review
from cpsolver.study.review.reviewer import NoSuchPlayer, Reviewer, Thoroughness, UnfitGame


@checked
def review(
    path: StrPath,
    *objectives: Objectives,
    rules: RulesLike = None,
    words: WordsLike = None,
    models: TermSources = (),
    encoding: str | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
    player: str | None = None,
    by: str = "objective",
    rollouts: int | None = None,
    seed: int = 0,
    time_limit: float = limits.REVIEW_SECONDS,
    wins: WinsLike = None,
) -> Review:
    """Judge each turn of a GCG game whose rack is known in full, or only those of one `player`.

    With no objective it judges by `score + leave`, and once the bag is empty by searching the end
    for up to `time_limit` seconds a play. `by="win"` simulates the best plays under the objectives
    until then. Ctrl-C raises `Interrupted` with the turns so far.
    """
    terms, thoroughness = own_terms(models, encoding), Thoroughness(rollouts, seed, time_limit)
    reviewer = Reviewer(objectives, terms, by, player, thoroughness, leaves, wins, encoding, jobs)
    game = opened(chosen_rules(rules, encoding), WordLists(words, encoding), encoding, path)
    if isinstance(game, Unreadable):
        raise game.error
    return reviewer.review(reviewer.prepared(game), progress)


@checked
def review_each(
    paths: StrPath | Iterable[StrPath],
    *objectives: Objectives,
    rules: RulesLike = None,
    words: WordsLike = None,
    models: TermSources = (),
    encoding: str | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
    player: str | None = None,
    by: str = "objective",
    rollouts: int | None = None,
    seed: int = 0,
    time_limit: float = limits.REVIEW_SECONDS,
    wins: WinsLike = None,
) -> Generator[Review, None, None]:
    """`review` for each file, and for the GCG files in each folder at any depth, in order.

    A game that cannot be reviewed has an `error`, and one without the `player` is passed over.
    `progress` counts the turns of each game.
    """
    terms, thoroughness = own_terms(models, encoding), Thoroughness(rollouts, seed, time_limit)
    reviewer = Reviewer(objectives, terms, by, player, thoroughness, leaves, wins, encoding, jobs)
    rules = chosen_rules(rules, encoding)
    reading = partial(opened, rules, WordLists(words, encoding), encoding)

    def reviewed(game: OpenGame | Unreadable) -> Review | None:
        if isinstance(game, Unreadable):
            return Review(game.file, (), (), (), (), (), error=game.cause)
        try:
            return reviewer.review(reviewer.prepared(game), progress)
        except NoSuchPlayer:
            return None
        except InputError as error:
            # What was asked for is at fault, unless it only fails to fit this game's own rules.
            if not isinstance(error, UnfitGame) and game.start.rules == load_rules(rules):
                raise
            return reviewed(Unreadable(game.file, error))

    def reviews(files: GameFiles) -> Generator[Review, None, None]:
        is_met = is_absent = False
        for found in map(reviewed, map(reading, files)):
            is_met, is_absent = is_met or bool(found and found.turns), is_absent or not found
            if found:
                yield found
        if is_absent and not is_met:
            raise InputError(f"no game has a player called {quoted(player or '')}")

    return reviews(GameFiles(paths))
