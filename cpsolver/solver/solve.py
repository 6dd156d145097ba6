"""The public calls `solve`, `solve_each` and `model`, and how an answer is put together."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count, islice
from pathlib import Path

from ortools.sat.python.cp_model import CpModel

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs
from cpsolver.arguments import check_range, public
from cpsolver.errors import InputError, Interrupted
from cpsolver.formats import outputs
from cpsolver.formats.files import StrPath
from cpsolver.formats.rules import LeavesLike
from cpsolver.formats.wordlist import WordsLike
from cpsolver.game import Play
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import RACK, Position, check_not_over, doubts_except
from cpsolver.game.results import Answer, Status
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Conditions, Objectives, Question
from cpsolver.referee.warnings import borrowed_leaves
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.interrupts import Progress
from cpsolver.runtime.workers import in_order
from .candidates import Candidates
from .model import PlayModel
from .problem import BoundedProblem
from .search.batch import Export
from .search.best_first import BestFirstSearch, best_play
from .search.explain import explained
from .search.play_terms import check_term_bounds
from .search.ranking import ParetoFront, Ranking
from .search.replies import ProblemWithReplies, best_reply
from .whole_board import Model, every_word


@public
def solve(
    position: Position,
    *objectives: Objectives,
    require: Conditions = (),
    words: WordsLike = None,
    models: TermSources = (),
    top: int | None = 1,
    ties: bool = False,
    any_rack: bool = False,
    exchanges: bool = False,
    replies: bool = False,
    whole_board: bool = False,
    time_limit: float | None = None,
    export_model: StrPath | None = None,
    leaves: LeavesLike = None,
    encoding: str | None = None,
    pareto: bool = False,
    explain: bool = False,
    progress: Progress | None = None,
) -> Answer:
    """The best `top` plays (None for all), proven unless `time_limit` seconds pass first.

    The objectives rank in order; plain text is maximized, and the default is "score". With
    `pareto` none ranks above another, and the plays are the front. `explain` fills in `search`.
    `progress` is told of the plays that a `play_term` or `reply` has been worked out for.
    Ctrl-C raises `Interrupted`, whose `so_far` is the answer reached.
    """
    inputs = Inputs(None, words, models, leaves, encoding=encoding)
    options = SolveOptions(
        top, ties, any_rack, exchanges, replies, whole_board, time_limit, pareto, explain
    )
    options.check(question := inputs.question(objectives, require))
    if export_model is not None:
        read = position.rules.words, position.origin.source
        inputs.check_outputs(outputs.exported_models(export_model), *read)
    return _solve_one(options, (inputs.analysis(position, question), export_model), progress)


@public
def solve_each(
    positions: Iterator[Position] | Iterable[Position],
    *objectives: Objectives,
    require: Conditions = (),
    words: WordsLike = None,
    models: TermSources = (),
    top: int | None = 1,
    ties: bool = False,
    any_rack: bool = False,
    exchanges: bool = False,
    replies: bool = False,
    whole_board: bool = False,
    time_limit: float | None = None,
    export_model: StrPath | None = None,
    leaves: LeavesLike = None,
    encoding: str | None = None,
    jobs: int = 1,
    pareto: bool = False,
    explain: bool = False,
    progress: Progress | None = None,
) -> Generator[Answer, None, None]:
    """`solve` for each position in order, as they arrive, with words and terms loaded once.

    Closing the generator stops the workers. Later models go to FOLDER-2, FOLDER-3 and so on.
    """
    inputs = Inputs(None, words, models, leaves, encoding=encoding)
    options = SolveOptions(
        top, ties, any_rack, exchanges, replies, whole_board, time_limit, pareto, explain
    )
    options.check(question := inputs.question(objectives, require))
    if export_model is not None:
        inputs.check_outputs(
            outputs.exported_models(export_model, *outputs.later_numbered(export_model))
        )
    tasks = (
        (
            inputs.analysis(position, question),
            export_model and outputs.numbered(export_model, number),
        )
        for number, position in enumerate(positions, 1)
    )

    def answers() -> Generator[Answer, None, None]:
        # One position is not worth starting workers for, and they cannot tell their progress.
        for task in islice(tasks, 1 if jobs != 1 else None):
            yield _solve_one(options, task, progress)
        if second := next(tasks, None):
            with in_order(partial(_solve_one, options), chain([second], tasks), jobs) as results:
                yield from results

    return answers()


@public
def model(
    position: Position,
    *,
    require: Conditions = (),
    words: WordsLike = None,
    models: TermSources = (),
    leaves: LeavesLike = None,
    any_rack: bool = False,
    encoding: str | None = None,
) -> Model:
    """Every legal placement that meets the conditions, as one CP-SAT model to change and solve.

    It maximizes the score until it is given another objective.
    """
    inputs = Inputs(None, words, models, leaves, encoding=encoding)
    analysis = inputs.analysis(position, inputs.question((), require))
    analysis.position_warnings()
    whole, _ = _whole_board(_checked(analysis, any_rack), any_rack, Clock())
    whole.add_holds()
    return whole


@dataclass(frozen=True)
class SolveOptions:
    """Which plays count, how many are wanted, and how to look for them."""

    top: int | None = 1
    ties: bool = False
    any_rack: bool = False
    exchanges: bool = False
    replies: bool = False
    whole_board: bool = False
    time_limit: float | None = None
    pareto: bool = False
    explain: bool = False

    def __post_init__(self) -> None:
        check_range("plays", self.top, 1, limits.TOP)
        if self.pareto and (self.top != 1 or self.ties):
            raise InputError(
                "`pareto=True` gives one play for each point of the front, so it does not go with"
                " the top few, the ties or all the plays"
            )

    def check(self, question: Question) -> None:
        if self.pareto and len(question.objectives) < 2:
            cause = "a Pareto front weighs objectives against each other"
            raise InputError(cause, argument="pareto", advice="give two or more for `pareto=True`")


def _solve_one(
    options: SolveOptions, task: tuple[Analysis, StrPath | None], progress: Progress | None = None
) -> Answer:
    """One position's answer, with its warnings logged and any models written to their folder."""
    analysis, folder = task
    warnings = analysis.position_warnings()

    def with_warnings(found: Answer) -> Answer:
        every = warnings + analysis.log_warnings(found.warnings)
        return replace(found, warnings=every) if every else found

    try:
        with analysis.located():
            ready = _checked(analysis, options.any_rack)
            if folder is None:
                return with_warnings(answer(ready, options, progress=progress))
            return with_warnings(
                _solve_and_export(ready, options, outputs.make_folder(folder), progress)
            )
    except Interrupted as interruption:
        raise Interrupted(with_warnings(interruption.so_far)) from None


def _checked(analysis: Analysis, any_rack: bool) -> Analysis:
    """Refuse a position that has no turn to solve."""
    check_not_over(position := analysis.position)
    if any_rack and position.empty_bag:
        raise InputError("a puzzle with an empty bag has no tiles from which to choose any rack")
    if not (any_rack or position.rack):
        advice = "give one with `rack=`, or allow any with `any_rack=True`"
        raise InputError("there is no rack", argument="any_rack", advice=advice)
    # Any rack is a full one, however few tiles the game says that the mover held.
    if any_rack:
        doubts = position.doubts if position.rack else doubts_except(RACK, position.doubts)
        return replace(analysis, position=replace(position, held=0, doubts=doubts))
    return analysis


def problem_of(
    analysis: Analysis, clock: Clock, any_rack: bool = False, only: Lexicon | None = None
) -> ProblemWithReplies:
    """An analysis as the search takes it. With `only`, plays are made of just those words."""
    candidates = Candidates(analysis.position, analysis.lexicon, any_rack, only)
    return ProblemWithReplies(analysis.question, candidates, clock)


def _whole_board(analysis: Analysis, any_rack: bool, clock: Clock) -> tuple[Model, PlayModel]:
    problem = problem_of(analysis, clock, any_rack)
    whole = Model(problem, every_word(problem))
    for call in analysis.question.play_calls:
        whole.term(str(call))  # this raises, since no model can hold a play term
    return whole, whole.play_model(with_objective=True)


def _solve_and_export(
    analysis: Analysis, options: SolveOptions, folder: Path, progress: Progress | None
) -> Answer:
    """Write each model that the search solves, from 0001 on, and the whole board's as 0000."""
    numbers, written, whole = count(1), set[Path](), None

    def write(name: str, cp: CpModel) -> None:
        written.add(path := folder / f"{name}.pb.txt")
        outputs.check_output(path, outputs.MODEL, is_named=False)
        outputs.write_file(path, f"# {outputs.MARK}\n{cp.proto}")

    found = answer(analysis, options, lambda at, m: write(f"{next(numbers):04}-{at}", m), progress)
    try:
        if not options.whole_board:  # or else the search has written it
            _, whole = _whole_board(analysis, options.any_rack, Clock(options.time_limit))
    except (InputError, OutOfTime) as error:
        cause = f"the whole-board model is not exported: {str(error) or 'time ran out'}"
        found = replace(found, warnings=(*found.warnings, cause))
    except KeyboardInterrupt:
        raise Interrupted(found) from None
    if whole:
        write(f"0000-{whole.name}", whole.exported())
    for path in filter(outputs.is_made_here, set(outputs.exported_models(folder)) - written):
        path.unlink()  # an earlier export would pass for part of this one
    return found


def answer(
    analysis: Analysis,
    options: SolveOptions = SolveOptions(),
    export: Export | None = None,
    progress: Progress | None = None,
) -> Answer:
    """The best plays, proven if time allows. Ctrl-C raises `Interrupted` with those so far."""
    position, lexicon, clock = analysis.position, analysis.lexicon, Clock(options.time_limit)
    search: BestFirstSearch | None = None
    plays: list[Play] = []
    replies: list[Play | None] = []
    proven_in: float | None = None  # seconds

    def so_far(status: Status, conflict: tuple[str, ...] = ()) -> Answer:
        found, bound = plays, plays[0].objective[0] if plays and status == "time_limit" else None
        if search and not plays and status == "time_limit":
            found, bound = _found_so_far(search)
        replied = [replace(play, reply=reply) for play, reply in zip(found, replies, strict=False)]
        seconds, account = clock.elapsed, None
        if search and options.explain:
            account = explained(search, proven_in or seconds, proven_in is not None)
        return Answer(
            position=position,
            status=status,
            plays=(*replied, *found[len(replies) :]),
            seconds=seconds,
            bound=bound,
            conflict=conflict,
            replied=len(replies),
            warnings=tuple(leave_warnings(search.problem)) if search else (),
            word_list=lexicon.name,
            objectives=tuple((o.expression, o.maximize) for o in analysis.question.objectives),
            is_front=options.pareto,
            wants_replies=options.replies,
            search=account,
        )

    try:
        problem = problem_of(analysis, clock, options.any_rack)
        check_term_bounds(problem)
        top, ties = options.top, options.ties
        ranking = ParetoFront(problem) if options.pareto else Ranking(problem, top, ties)
        search = BestFirstSearch(ranking, options.exchanges, export, progress)
        search.run(options.whole_board)
        plays, proven_in = [play for _, play in ranking.ranked()], clock.elapsed
        if not plays:
            return so_far("no_play", minimal_conflict(problem, options.exchanges))
        # From here the plays are proven, and only their replies can be missing.
        for play in plays if options.replies else ():
            replies.append(best_reply(position, play, lexicon, clock))
        return so_far("optimal")
    except OutOfTime:
        return so_far("time_limit")
    except KeyboardInterrupt:
        raise Interrupted(so_far("time_limit")) from None


def _found_so_far(search: BestFirstSearch) -> tuple[list[Play], int | float | None]:
    """The plays that a stopped search had found, and a bound on all the rest."""
    ranked = search.ranking.ranked()
    most = max([search.remaining_bound, *(value for value, _ in ranked[:1])])[0]
    bound = search.problem.question.as_asked([most])[0] if math.isfinite(most) else None
    return [play for _, play in ranked], bound


def leave_warnings(problem: BoundedProblem) -> Iterator[str]:
    """Warnings for where the tiles kept cannot be valued as they would be in a real game."""
    position, free = problem.candidates.position, problem.candidates.pool.free
    known = len(position.rack)
    size = position.rules.rack_size if position.bag_size else known + position.unknown
    if problem.weighs_leave and not problem.candidates.any_rack and known < size:
        part = f"the rack has {known} of its {size} tiles"
        yield f"{part}, so the tiles kept are weighed without the missing ones"
    if (uses_leave := problem.question.uses_leave) and position.bag_size:
        yield from borrowed_leaves(position.rules)
    if uses_leave and free and position.bag_size <= free:
        yield (
            "a full rack empties the bag, and with any rack allowed, leave cannot count what going"
            " out earns: give the whole rack for that"
        )


def minimal_conflict(problem: BoundedProblem, exchanges: bool) -> tuple[str, ...]:
    """A set of conditions that rules out every play, and from which none can be left out.

    Each is dropped in turn, for good if the others still rule out every play. A user's @term in an
    objective counts as a condition, since it may add constraints.
    """
    asked = problem.question
    in_objectives = dict.fromkeys(call for total in asked.sums for call in total.calls())
    own = [call for call in in_objectives if asked.catalogue.term(call).kind == "general"]
    suspects = [(text, text) for text in asked.require]
    suspects += [(str(call), f"{call} < 0 or {call} >= 0") for call in own]  # only its constraints

    def clash(some: list[tuple[str, str]]) -> bool:
        question = Question(["0"], [condition for _, condition in some], asked.own_terms)
        simpler = ProblemWithReplies(question, problem.candidates, problem.clock)
        return not best_play(simpler, exchanges)

    needed: list[tuple[str, str]] = []
    while suspects:
        suspect = suspects.pop()
        if not clash(suspects + needed):
            needed.insert(0, suspect)
            # Proving that no play exists is slow, so see if the conditions kept so far already
            # conflict.
            if len(suspects) > 1 and clash(needed):
                break
    return tuple(name for name, _ in needed)
