"""The best series of plays by one player, by branch and bound. docs/plans.md has the argument."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from operator import add, mul, sub
from typing import NamedTuple

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs
from cpsolver.arguments import check_range, public
from cpsolver.errors import InputError, InternalError, Interrupted, concerning, quoted
from cpsolver.formats.cgp import write_cgp
from cpsolver.formats.json import ALWAYS_IN_JSON, NOT_IN_JSON
from cpsolver.formats.rules import LeavesLike
from cpsolver.formats.wordlist import WordsLike
from cpsolver.game import Play, Position, Rack
from cpsolver.game.notation import kinds_in
from cpsolver.game.position import check_not_over
from cpsolver.game.results import Status
from cpsolver.lookahead.playout.driver import too_large
from cpsolver.lookahead.playout.two_turns import TwoTurns, compile_two_turns
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Conditions, Objectives, Question
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.interrupts import Progress
from cpsolver.solver.search.best_first import best_plays
from cpsolver.solver.search.play_terms import check_term_bounds
from cpsolver.solver.search.ranking import BestAbove, Ranking, Value
from cpsolver.solver.solve import problem_of


@dataclass(frozen=True)
class Plan:
    """The result of `plan`: a `line` of plays, with its total `score` and `objective`."""

    cgp: str
    status: Status
    score: int
    objective: tuple[int | float, ...]
    line: tuple[Play, ...]
    # After a stop: the first objective can be no better. It is None if nothing is known.
    bound: int | float | None = field(metadata=ALWAYS_IN_JSON)
    seconds: float
    word_list: str
    warnings: tuple[str, ...]
    position: Position = field(metadata=NOT_IN_JSON)


@public
def plan(
    position: Position,
    *objectives: Objectives,
    turns: int = 2,
    draws: str = "",
    require: Conditions = (),
    finally_: Conditions = (),
    words: WordsLike = None,
    models: TermSources = (),
    leaves: LeavesLike = None,
    time_limit: float | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Plan:
    """The best series of up to `turns` plays by one player, with no reply between them.

    After each play the rack is refilled from `draws`, in order. The objectives are added up over
    the plays. Each play must meet `require`, and the last one `finally_` too. Of equal series, a
    shortest is given. Ctrl-C raises `Interrupted`, with the best so far.
    """
    check_range("turns", turns, 1, limits.PLAN_TURNS)
    Clock(time_limit)  # only to refuse a bad time limit at once
    inputs = Inputs(None, words, models, leaves, encoding=encoding)
    analysis = inputs.analysis(position, question := inputs.question(objectives, require))
    last = analysis.asking(require=finally_).question
    last = Question(question.objectives, question.require + last.require, last.own_terms)
    with analysis.located():
        drawn = _checked_draws(analysis.position, draws, turns)
        warnings = analysis.position_warnings() + analysis.log_warnings(_surplus(position, drawn))
        search = _PlanSearch(analysis, last, drawn, time_limit, progress)

        def result(status: Status) -> Plan:
            line, value = search.best.line, search.best.value
            bound = search.bound(turns) if status == "time_limit" else None
            return Plan(
                write_cgp(position),
                "in_doubt" if position.doubts and status != "time_limit" else status,
                sum(play.score for play in line),
                question.as_asked(value) if line else (),
                line,
                None if bound is None else question.as_asked([bound])[0],
                round(search.clock.elapsed, 4),
                analysis.lexicon.name,
                warnings,
                analysis.position,
            )

        try:
            search.run(turns)
        except OutOfTime:
            return result("time_limit")
        except KeyboardInterrupt:
            raise Interrupted(result("time_limit")) from None
        return result("optimal" if search.best.line else "no_play")


def _checked_draws(position: Position, draws: str, turns: int) -> tuple[int, ...]:
    check_not_over(position)
    if not position.rack:
        raise InputError("there is no rack", argument="rack", advice="give one with `rack=`")
    if draws and position.empty_bag:
        raise InputError("a puzzle with an empty bag has no tiles to draw")
    with concerning(f"the draws {quoted(draws)}"):
        return tuple(kinds_in(draws, position.rules.alphabet))[: turns * position.rules.rack_size]


def _surplus(position: Position, draws: Sequence[int]) -> list[str]:
    extra = Rack.of(position.rules.alphabet, draws) - position.hidden
    return [f"the draws have more tiles than are unseen: {extra} too many"] if extra else []


class _Series(NamedTuple):
    """Some plays, with the sum of their values, and the position and draws that they leave."""

    line: tuple[Play, ...]
    value: Value
    position: Position
    draws: tuple[int, ...]

    def then(self, value: Value, play: Play) -> "_Series":
        before, kept = self.position, self.position.rack - play.spent
        wanted = before.rules.rack_size - len(kept)
        rack = kept + Rack.of(kept.alphabet, self.draws[:wanted])
        scores = before.scores[0] + play.score, *before.scores[1:]
        after = replace(
            before, board=play.after, rack=rack, scores=scores, scoreless_turns=0, held=0
        )
        total = tuple(map(add, self.value, value))
        return _Series((*self.line, play), total, after, self.draws[wanted:])


class _PlanSearch:
    """Searches the series of one play, then those of two, and so on, and keeps the `best`."""

    def __init__(
        self,
        analysis: Analysis,
        last: Question,
        draws: tuple[int, ...],
        time_limit: float | None,
        progress: Progress | None,
    ) -> None:
        question, position = analysis.question, analysis.position
        self._analysis, self._last, self._progress = analysis, last, progress
        self._start = self.best = _Series((), (0,) * len(question.sums), position, draws)
        self._reached: dict[object, Value] = {}  # the best value with which each board was left
        self._most_left: int | None = None  # in points, for the first plays that are not yet tried
        # Compiled code knows only the score, so it gives bounds if that is the first objective.
        self._weight, self._two_turns = _weight_of_score(question), None
        if self._weight and not too_large(position.rules):
            compile_two_turns()
            self._two_turns = TwoTurns(position, analysis.lexicon)
        self._is_only_score = len(question.sums) == 1 and not question.require
        self.clock = Clock(time_limit)

    def run(self, turns: int) -> None:
        check_term_bounds(problem_of(replace(self._analysis, question=self._last), self.clock))
        tiles = len(self._start.position.rack) + len(self._start.draws)
        for length in range(1, min(turns, tiles) + 1):
            self._most_left = None
            self._reached.clear()
            self._extend(self._start, length)

    def bound(self, turns: int) -> float | None:
        """What the first objective cannot exceed, after a stop. Only the score has a bound."""
        if not self._weight:
            return None
        most = self._most_left if turns == 2 else None
        most = turns * _most_for_a_turn(self._start) if most is None else most
        return max(self._weight * most, self.best.value[0])

    def _extend(self, series: _Series, turns: int) -> None:
        """Try every way to go on with exactly so many plays that could beat the best."""
        if not series.position.rack or self._is_no_better_than_before(series, turns):
            return
        if turns == 1:
            problem = problem_of(
                Analysis(series.position, self._analysis.lexicon, self._last), self.clock
            )
            for value, play in best_plays(BestAbove(problem, self._to_beat(series))):
                self.best = series.then(value, play)
            return
        plays = (
            self._two_from(series) if self._two_turns and turns == 2 else self._every_play(series)
        )
        for value, play in self.clock.while_running(plays):
            self._extend(series.then(value, play), turns - 1)

    def _to_beat(self, series: _Series) -> Value | None:
        return tuple(map(sub, self.best.value, series.value)) if self.best.line else None

    def _is_no_better_than_before(self, series: _Series, turns: int) -> bool:
        """Plays in another order may give the same board, and then they leave the same rack."""
        if len(series.line) < 2:
            return False
        key = turns, frozenset(each for play in series.line for each in play.placed.items())
        if key in self._reached and series.value <= self._reached[key]:
            return True
        self._reached[key] = series.value
        return False

    def _every_play(self, series: _Series) -> Iterator[tuple[Value, Play]]:
        plays: Iterable[tuple[Value, Play]]
        if self._two_turns and self._is_only_score:
            total, listed = self._two_turns.every_play(series.position)
            plays = map(self._valued, listed)
        else:
            total = len(plays := self._solved(series))
        for done, each in enumerate(plays):
            if self._progress and not series.line:
                self._progress(done, total)
            yield each

    def _two_from(self, series: _Series) -> Iterator[tuple[Value, Play]]:
        """The plays after which some next play scores enough, whether or not it is allowed."""
        assert self._two_turns
        solved = None if self._is_only_score else self._solved(series)
        among = None if solved is None else [play for _, play in solved]
        is_exact = self._is_only_score and not self._last.require
        found = self._two_turns.plays_above(
            series.position, series.draws, self._points_to_beat(series), self.clock, among, is_exact
        )
        for total, play in found:
            if total <= self._points_to_beat(series):
                return
            if not series.line:
                self._most_left = total
            yield (
                self._valued(play)
                if solved is None
                else (self._analysis.question.value_of(play), play)
            )
            if is_exact and total != self._points_to_beat(series):
                raise InternalError(f"the solver and the look-ahead disagree after {play.notation}")

    def _points_to_beat(self, series: _Series) -> int:
        """The rest of a series is of no use unless it scores more than this."""
        if (value := self._to_beat(series)) is None:
            return -1
        may_tie = len(value) > 1  # and win by a later objective
        return max(-1, (int(value[0]) - may_tie) // self._weight)

    def _solved(self, series: _Series) -> list[tuple[Value, Play]]:
        problem = problem_of(replace(self._analysis, position=series.position), self.clock)
        return best_plays(Ranking(problem, top=None))

    def _valued(self, play: Play) -> tuple[Value, Play]:
        value = (self._weight * play.score,)
        return value, replace(play, objective=self._analysis.question.as_asked(value))


def _weight_of_score(question: Question) -> int:
    """The first objective's weight, if that is the score to be maximized, and otherwise 0."""
    first = question.sums[0]
    is_score = not first.constant and [call for call, _ in first.weights] == [question.score]
    return max(0, first.weights[0][1]) if is_score else 0


def _most_for_a_turn(start: _Series) -> int:
    """A rough bound on any one turn: the best tiles on the best free premiums of a whole line."""
    board, rules = start.position.board, start.position.rules
    values = sorted(
        (rules.alphabet.values[kind] for kind in (*start.position.rack, *start.draws)), reverse=True
    )
    main, cross = 0, 0
    for line in (*rules.squares, *zip(*rules.squares, strict=True)):
        laid = sum(rules.alphabet.value(board.tiles[each]) for each in line if each in board.tiles)
        free = [rules.premium(each) for each in line if each not in board.tiles] or [(1, 1)]
        for_letters, for_words = (sorted(each, reverse=True) for each in zip(*free, strict=True))
        letters = laid + sum(map(mul, values, for_letters))
        main = max(main, letters * prod(for_words[: rules.most_tiles]))
        cross = max(cross, letters * for_words[0])
    return main + rules.most_tiles * cross + rules.bingo_bonus
