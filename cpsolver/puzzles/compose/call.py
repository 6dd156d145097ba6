"""The public call `compose`, and the proof that a position has one best answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from operator import index
from typing import Literal

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs
from cpsolver.arguments import check_range, public
from cpsolver.errors import InputError, Interrupted
from cpsolver.formats.cgp import write_cgp
from cpsolver.formats.files import StrPath
from cpsolver.formats.game_files import GameFiles
from cpsolver.formats.json import NOT_IN_JSON
from cpsolver.formats.rules import LeavesLike, RulesLike
from cpsolver.formats.wordlist import WordsLike
from cpsolver.game import Play, Position
from cpsolver.game.position import opening
from cpsolver.game_record.record import GameRecord
from cpsolver.lookahead.endgame.preparing import compile_search
from cpsolver.lookahead.endgame.run import EndgameRun, SearchLimits
from cpsolver.lookahead.preconditions import check_endgame
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Conditions, Objectives, Question, objectives_in
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.interrupts import Progress
from cpsolver.solver.evaluate import evaluated
from cpsolver.solver.search.best_first import best_plays
from cpsolver.solver.search.play_terms import check_term_bounds
from cpsolver.solver.search.ranking import Ranking
from cpsolver.solver.solve import problem_of
from .sources import Dealer, Trial, Trials, turns_of

CompositionStatus = Literal["complete", "no_more", "gave_up", "impossible", "time_limit"]

_ENDGAME_SECONDS, _ENDGAME_MEGABYTES = 2, 32  # for each; one that takes longer is passed over
_GAME_IN_VAIN = 40  # a game with no puzzle counts as so many more positions


@dataclass(frozen=True)
class Puzzle:
    """A position whose `answer` is proven to beat the `runner_up`, and so every other play."""

    cgp: str
    answer: Play
    runner_up: Play
    margin: int | float
    position: Position = field(metadata=NOT_IN_JSON)
    source: str | None = None  # the game and the turn
    played: Play | None = None  # in that turn
    spread: int | None = None  # in an endgame, what the answer wins by


@dataclass(frozen=True)
class Composition:
    """The result of `compose`. Unless its status is `complete`, it has fewer puzzles than asked."""

    puzzles: tuple[Puzzle, ...]
    status: CompositionStatus
    objectives: tuple[str, ...]  # each as something to maximize
    tried: int  # positions


@public
def compose(
    source: Position | GameRecord | StrPath | Iterable[StrPath] | None = None,
    *objectives: Objectives,
    count: int = 10,
    margin: float = 1,
    require: Conditions = (),
    missed: str | None = None,
    endgames: bool = False,
    seed: int = 0,
    rules: RulesLike = None,
    words: WordsLike = None,
    models: TermSources = (),
    leaves: LeavesLike = None,
    time_limit: float | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Composition:
    """Puzzles in which one play is best of all by the `margin`, and it also meets `require`.

    The `source` is games, whose turns are tried; or a position, whose board is given racks; or
    None, for self-play. `missed` keeps the turns that this player got wrong. With `endgames`,
    the bag is empty and exactly one play wins. Ctrl-C raises `Interrupted`, with those so far.
    """
    check_range("puzzles", count, 1, limits.PUZZLES)
    if not margin > 0:
        raise InputError("the margin must be more than 0")
    if endgames and objectives_in(objectives):
        raise InputError("an endgame is judged by who wins, so `endgames=True` takes no objective")
    if endgames:
        compile_search()  # before the clock starts
    inputs, clock = Inputs(rules, words, models, leaves, encoding=encoding), Clock(time_limit)
    composer = _Composer(inputs.question(objectives, require), margin, endgames, missed, clock)
    is_made_up = source is None or isinstance(source, Position)
    if source is None or isinstance(source, Position):
        if missed is not None:
            raise InputError("`missed=` picks turns from games: give their files")
        if source and source.doubts:
            raise InputError("a screenshot's doubts must be settled first, with `fix=`")
        theme = inputs.analysis(source or opening(inputs.rules), composer.question)
        dealer = Dealer(theme, index(seed), clock, endgames)
        groups = dealer.on_the_board() if source else dealer.in_own_games()
    else:
        games = [source] if isinstance(source, GameRecord) else GameFiles(source)
        groups = turns_of(games, inputs, missed)
    try:
        for _ in composer.puzzles_in(groups, gives_up=is_made_up):
            if progress:
                progress(len(composer.puzzles), count)
            if len(composer.puzzles) == count:
                return composer.result("complete")
    except OutOfTime:
        return composer.result("time_limit")
    except KeyboardInterrupt:
        raise Interrupted(composer.result("time_limit")) from None
    if composer.in_vain >= limits.PUZZLE_TRIES and is_made_up:
        return composer.result("gave_up")
    return composer.result("impossible" if is_made_up else "no_more")


class _Composer:
    """Tries positions, and keeps those that are puzzles."""

    def __init__(
        self,
        question: Question,
        margin: float,
        is_for_endgames: bool,
        missed: str | None,
        clock: Clock,
    ) -> None:
        self.question, self._margin, self._clock = question, margin, clock
        self._is_for_endgames, self._wants_mistakes = is_for_endgames, missed is not None
        self._any_play = Question(question.objectives, (), question.own_terms)
        self.puzzles: dict[str, Puzzle] = {}
        self._tried, self.in_vain = 0, 0

    def result(self, status: CompositionStatus) -> Composition:
        objectives = tuple(map(str, self.question.objectives))
        return Composition(tuple(self.puzzles.values()), status, objectives, self._tried)

    def puzzles_in(self, groups: Iterable[Trials], gives_up: bool) -> Iterator[Puzzle]:
        for trials in groups:
            for trial in self._clock.while_running(trials):
                self._tried += trial is not None
                self.in_vain += 1 if trial else _GAME_IN_VAIN
                puzzle = trial and self._puzzle(trial)
                if puzzle and puzzle.cgp not in self.puzzles:
                    self.puzzles[puzzle.cgp], self.in_vain = puzzle, 0
                    yield puzzle
                    break
                if gives_up and self.in_vain >= limits.PUZZLE_TRIES:
                    return

    def _puzzle(self, trial: Trial) -> Puzzle | None:
        analysis = Analysis(trial.position, trial.lexicon, self._any_play)
        keeps_scores, played = trial.played is not None, trial.played
        puzzle = (
            _one_win(analysis, keeps_scores, self._clock)
            if self._is_for_endgames
            else _one_best(analysis, self._clock)
        )
        if not puzzle or puzzle.margin < self._margin:
            return None
        if self._wants_mistakes and played and played.placed == puzzle.answer.placed:
            return None
        if self.question.require and not evaluated(
            replace(analysis, question=self.question), puzzle.answer
        ):
            return None
        return replace(puzzle, source=trial.source, played=played)


def _one_best(analysis: Analysis, clock: Clock) -> Puzzle | None:
    """The best two plays. The margin is in the first objective on which they differ."""
    check_term_bounds(problem := problem_of(analysis, clock))
    if len(found := best_plays(Ranking(problem, top=2))) < 2:
        return None
    (best, answer), (second, runner_up) = found
    gaps = analysis.question.as_asked([a - b for a, b in zip(best, second, strict=True)])
    margin = abs(next(filter(None, gaps), 0))
    return Puzzle(write_cgp(analysis.position), answer, runner_up, margin, analysis.position)


def _one_win(analysis: Analysis, keeps_scores: bool, clock: Clock) -> Puzzle | None:
    """The best two plays, if only the first wins. Scores that may be set make it win by 1."""
    position = analysis.position
    try:
        check_endgame(position)
    except InputError:  # a turn of a game that has tiles in the bag, or more players
        if keeps_scores:
            return None
        raise
    if position.bag_size:
        return None
    budget = SearchLimits(min(_ENDGAME_SECONDS, clock.left), 1, _ENDGAME_MEGABYTES)
    found = EndgameRun(analysis, budget).result(top=2)
    if found.status != "optimal" or len(found.plays) < 2 or not found.plays[0].play.placed:
        return None
    best, second = (each.gain or 0 for each in found.plays)
    if not keeps_scores:
        other = max(position.scores[1], best, 1)
        position = replace(position, scores=(other - best + 1, other))
    lead = position.scores[0] - position.scores[1]
    if not lead + best > 0 >= lead + second:
        return None
    answer, runner_up = (each.play for each in found.plays)
    return Puzzle(
        write_cgp(position), answer, runner_up, best - second, position, spread=lead + best
    )
