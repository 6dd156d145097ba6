"""Which of two objectives wins more games."""

import math
import statistics
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from cpsolver.arguments import checked
from cpsolver.experiments.selfplay import game_numbers, played_out
from cpsolver.formats.files import StrPath
from cpsolver.formats.gcg_writing import gcg_of
from cpsolver.formats.json import NOT_IN_JSON
from cpsolver.formats.outputs import check_apart, make_folder, saved_games, write_file
from cpsolver.formats.rulefile import DEFAULT, LeavesLike, RulesLike, files_behind, load_rules
from cpsolver.formats.wordlist import WordsLike, load_words, word_files
from cpsolver.game.game import Game
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.rules import Rules
from cpsolver.questions.own_terms import TermSources, own_terms, sources_of
from cpsolver.questions.question import Objective, Question
from cpsolver.runtime.collecting import Progress, collect
from cpsolver.runtime.workers import in_order

_Z = statistics.NormalDist().inv_cdf(0.975)


class Tally(NamedTuple):
    """One player's game."""

    total: int
    points: int  # from plays alone
    turns: int
    bingos: int


@dataclass(frozen=True)
class Comparison:
    """The result, from the first objective's side. Each pair of figures is (first, second)."""

    objectives: tuple[str, str]
    games: int
    win_rate: float  # a draw is half a win
    interval: tuple[float, float]  # 95%, for the win rate
    within_noise: bool
    spread: float  # the mean lead at the end
    points_per_turn: tuple[float, float]
    bingos_per_game: tuple[float, float]
    spreads: tuple[int, ...] = field(metadata=NOT_IN_JSON, repr=False)  # by game
    word_list: str = ""  # which one was used


@checked
def compare(
    first: Objective | str,
    second: Objective | str,
    *,
    games: int = 200,
    seed: int = 0,
    rules: RulesLike = DEFAULT,
    words: WordsLike = None,
    models: TermSources = (),
    save: StrPath | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
    encoding: str | None = None,
) -> Comparison:
    """Play two objectives against each other, in pairs of games on one bag with the seats swapped.

    Ctrl-C raises `Interrupted`, whose `so_far` covers the pairs that were finished, if any were.
    """
    source, rules = rules, load_rules(rules, leaves=leaves, encoding=encoding)
    if save is not None:
        read = *word_files(words), leaves, *files_behind(source, rules), *sources_of(models)
        check_apart(saved_games(save), read)
    terms = own_terms(models, encoding)
    players = Question([first], (), terms), Question([second], (), terms)
    lexicon = load_words(words, rules, encoding=encoding)
    play = partial(_play_pair, rules, lexicon, players, seed)
    numbers = game_numbers(games)
    pairs = (numbers[start : start + 2] for start in numbers[::2])
    folder = None if save is None else make_folder(save)
    tallies: list[tuple[Tally, Tally]] = []

    def steps() -> Generator[int, None, None]:
        with in_order(play, pairs, jobs, cluster) as results:
            for pair in results:
                for number, (_, text) in enumerate(pair if folder else (), len(tallies) + 1):
                    write_file(f"{folder}/game-{number:0{len(str(games))}}.gcg", text)
                tallies.extend([both for both, _ in pair])
                yield len(tallies)

    return collect(steps(), games, partial(_summed, players, tallies, lexicon.name), progress)


def win_rate_interval(spreads: Sequence[int]) -> tuple[float, float]:
    """The 95% interval. A pair of games shares a bag, so pairs are the independent units.

    One pair won and one lost are added, as in the plus-four interval, so that a few games that all
    went one way do not pass for certainty.
    """
    wins = list(map(_wins, spreads))
    pairs = [wins[start : start + 2] for start in range(0, len(wins), 2)] + [[0, 0], [1, 1]]
    games = sum(map(len, pairs))
    centre = sum(map(sum, pairs)) / games
    scatter = sum((sum(pair) - centre * len(pair)) ** 2 for pair in pairs)
    margin = _Z * math.sqrt(scatter * len(pairs) / (len(pairs) - 1)) / games
    return max(0.0, centre - margin), min(1.0, centre + margin)


def win_rate(spreads: Sequence[int]) -> float:
    return statistics.fmean(map(_wins, spreads))


def _wins(spread: int) -> float:
    return 0.5 if spread == 0 else float(spread > 0)


def _play_pair(
    rules: Rules, lexicon: Lexicon, players: tuple[Question, Question], seed: int, numbers: range
) -> list[tuple[tuple[Tally, Tally], str]]:
    results = []
    for number in numbers:
        swapped = number % 2
        seated = players[::-1] if swapped else players
        game = played_out(rules, lexicon, seated, f"compare {seed} {number // 2}")
        names, nicknames = list(map(_name, seated)), ["first", "second"][:: -1 if swapped else 1]
        text = gcg_of(game.turns[0].position, game.turns, game.ending, names, nicknames=nicknames)
        results.append(((_tally(game, swapped), _tally(game, 1 - swapped)), text))
    return results


def _tally(game: Game, seat: int) -> Tally:
    plays = [turn.play for turn in game.turns if turn.seat == seat]
    bingos = sum(game.rules.is_bingo(len(play.placed)) for play in plays)
    return Tally(game.scores[seat], sum(play.score for play in plays), len(plays), bingos)


def _name(player: Question) -> str:
    return str(player.objectives[0])


def _summed(
    players: tuple[Question, Question], tallies: list[tuple[Tally, Tally]], word_list: str
) -> Comparison:
    spreads = tuple(first.total - second.total for first, second in tallies)
    first, second = (
        Tally(*map(sum, zip(*side, strict=True))) for side in zip(*tallies, strict=True)
    )
    low, high = win_rate_interval(spreads)
    return Comparison(
        objectives=(_name(players[0]), _name(players[1])),
        games=len(spreads),
        win_rate=win_rate(spreads),
        interval=(low, high),
        within_noise=low <= 0.5 <= high,
        spread=statistics.fmean(spreads),
        points_per_turn=(first.points / max(1, first.turns), second.points / max(1, second.turns)),
        bingos_per_game=(first.bingos / len(spreads), second.bingos / len(spreads)),
        spreads=spreads,
        word_list=word_list,
    )
