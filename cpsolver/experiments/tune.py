"""Finding an objective's weights by playing games."""

import statistics
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from cpsolver.arguments import checked
from cpsolver.experiments.match import play_pairs
from cpsolver.experiments.players import Player
from cpsolver.experiments.race import Race, rounds
from cpsolver.experiments.selfplay import batches, game_numbers
from cpsolver.experiments.settings import Ranges, Setting, settings_of
from cpsolver.experiments.win_rates import win_rate, win_rate_interval
from cpsolver.formats.json import ALWAYS_IN_JSON
from cpsolver.formats.rulefile import DEFAULT, LeavesLike, RulesLike, load_rules
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.lexicon import Lexicon
from cpsolver.questions.catalogue import Catalogue
from cpsolver.questions.expression import filled_in
from cpsolver.questions.own_terms import TermSources, own_terms
from cpsolver.questions.question import Objective, Question
from cpsolver.runtime.collecting import Progress, collect
from cpsolver.runtime.workers import in_order


@dataclass(frozen=True)
class Trial:
    """One setting of the weights, and how it did. The `interval` is 95%, for the win rate."""

    weights: Setting
    objective: str  # with the weights filled in
    games: int
    win_rate: float
    interval: tuple[float, float]
    within_noise: bool
    spread: float
    is_dropped: bool = False  # for being clearly behind another


@dataclass(frozen=True)
class Tuning:
    """The `trials`, on the same bags, and the `best` of them again on fresh ones.

    The leader's trial is flattered by its luck, so only the figures of `best` are evidence of a
    gain. It is None if the run was stopped before any of those games.
    """

    objective: str
    against: str
    trials: tuple[Trial, ...]
    best: Trial | None = field(metadata=ALWAYS_IN_JSON)
    games: int  # in all
    is_stopped: bool
    word_list: str = ""  # which one was used


@checked
def tune(
    objective: Objective | str,
    *,
    vary: Ranges,
    against: Objective | str = "score + leave",
    games: int = 1000,
    seed: int = 0,
    rules: RulesLike = DEFAULT,
    words: WordsLike = None,
    models: TermSources = (),
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
    encoding: str | None = None,
) -> Tuning:
    """Play each setting of some named weights for up to `games`, and the best for as many again.

    `vary` is "w=0:2:0.5", a list of such ranges, or a mapping from names to their values. Ctrl-C
    raises `Interrupted`, whose `so_far` covers the games that were finished.
    """
    rules, terms = load_rules(rules, leaves=leaves, encoding=encoding), own_terms(models, encoding)
    asked = objective if isinstance(objective, Objective) else Objective(objective)
    settings = settings_of(vary, Catalogue(terms).terms)
    *players, rival = (
        Player(Question([each], (), terms), rules)
        for each in (*(_with_weights(asked, setting) for setting in settings), against)
    )
    numbers, lexicon = game_numbers(games), load_words(words, rules, encoding=encoding)
    race, fresh, total = Race(len(players)), list[int](), games * (len(players) + 1)

    def played(
        tallies: dict[int, list[int]], bags: str, some: range, later: int
    ) -> Generator[int, None, None]:
        """Add these games to each setting's spreads. Those that will never be played are done."""
        parts = batches(some, [rival, *(players[setting] for setting in tallies)], cluster)
        tasks = ((each, players[each], part) for part in parts for each in tallies)
        with in_order(partial(_spreads, rival, lexicon, bags), tasks, jobs, cluster) as results:
            for setting, spreads in results:
                tallies[setting] += spreads
                yield total - later - sum(games - len(each) for each in tallies.values())

    def steps() -> Generator[int, None, None]:
        for some in rounds(games):
            running = {setting: race.spreads[setting] for setting in race.running}
            yield from played(running, f"tune {seed}", some, games)
            race.drop_those_behind()
            if len(race.running) == 1:
                break
        yield from played({race.leader: fresh}, f"confirm {seed}", numbers, 0)

    def so_far() -> Tuning:
        trials = [
            replace(_trial(*each), is_dropped=number not in race.running)
            for number, each in enumerate(zip(settings, players, race.spreads, strict=True))
            if race.spreads[number]
        ]
        best = _trial(settings[race.leader], players[race.leader], fresh) if fresh else None
        in_all, is_stopped = len(fresh) + sum(map(len, race.spreads)), len(fresh) < games
        return Tuning(str(asked), str(rival), tuple(trials), best, in_all, is_stopped, lexicon.name)

    return collect(steps(), total, so_far, progress)


def _with_weights(objective: Objective, setting: Setting) -> Objective:
    numbers = {name: str(number) for name, number in setting.items()}
    return replace(objective, expression=filled_in(objective.expression, numbers))


def _spreads(
    rival: Player, lexicon: Lexicon, bags: str, task: tuple[int, Player, range]
) -> tuple[int, list[int]]:
    setting, player, numbers = task
    pairs = play_pairs([player, rival], lexicon, bags, False, numbers)
    return setting, [own.total - other.total for pair in pairs for (own, other), _ in pair]


def _trial(setting: Setting, player: Player, spreads: Sequence[int]) -> Trial:
    low, high = win_rate_interval(spreads)
    return Trial(
        weights=setting,
        objective=str(player),
        games=len(spreads),
        win_rate=win_rate(spreads),
        interval=(low, high),
        within_noise=low <= 0.5 <= high,
        spread=statistics.fmean(spreads),
    )
