"""From a position and a question to an answer."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cpsolver import limits
from cpsolver.arguments import check_range
from cpsolver.errors import InputError, Interrupted
from cpsolver.game.answer import Answer, Status
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.questions.algebra import Call
from cpsolver.questions.question import Question
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.collecting import Progress
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.measures.measured_question import MeasuredQuestion
from cpsolver.solver.search.best_first import Search
from cpsolver.solver.search.conflicts import minimal_conflict
from cpsolver.solver.search.explaining import explained
from cpsolver.solver.search.finishing import try_bounds
from cpsolver.solver.search.pieces import Export
from cpsolver.solver.search.ranking import Front, Ranking
from cpsolver.solver.search.replies import WithReplies, best_reply


@dataclass(frozen=True)
class Options:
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
            raise InputError("`pareto=True` weighs objectives against each other: give two or more")


def answer(
    position: Position,
    lexicon: Lexicon,
    question: Question,
    options: Options = Options(),
    export: Export | None = None,
    progress: Progress | None = None,
) -> Answer:
    """The best plays, proven if time allows. Ctrl-C raises `Interrupted` with those so far."""
    clock = Clock(options.time_limit)
    search: Search | None = None
    plays: list[Play] = []
    replies: list[Play | None] = []
    proven_in: float | None = None  # seconds

    def so_far(status: Status, conflict: tuple[str, ...] = ()) -> Answer:
        found, bound = plays, plays[0].objective[0] if plays and status == "time_limit" else None
        if search and not plays and status == "time_limit":
            found, bound = _stopped(search)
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
            warnings=tuple(leave_warnings(search.posed)) if search else (),
            word_list=lexicon.name,
            objectives=tuple((each.expression, each.maximize) for each in question.objectives),
            is_front=options.pareto,
            wants_replies=options.replies,
            search=account,
        )

    try:
        posed = WithReplies(question, Candidates(position, lexicon, options.any_rack), clock)
        try_bounds(posed)
        ranking = Front(posed) if options.pareto else Ranking(posed, options.top, options.ties)
        search = Search(ranking, options.exchanges, export, progress)
        search.run(options.whole_board)
        plays, proven_in = [play for _, play in ranking.ranked()], clock.elapsed
        if not plays:
            return so_far("no_play", minimal_conflict(posed, options.exchanges))
        # From here the plays are proven, and only their replies can be missing.
        for play in plays if options.replies else ():
            replies.append(best_reply(position, play, lexicon, clock))
        return so_far("optimal")
    except OutOfTime:
        return so_far("time_limit")
    except KeyboardInterrupt:
        raise Interrupted(so_far("time_limit")) from None


def _stopped(search: Search) -> tuple[list[Play], int | float | None]:
    """The plays so far, and a bound on all the rest."""
    ranked = search.ranking.ranked()
    most = max([search.frontier, *(value for value, _ in ranked[:1])])[0]
    bound = search.posed.question.as_asked([most])[0] if math.isfinite(most) else None
    return [play for _, play in ranked], bound


def leave_warnings(posed: MeasuredQuestion) -> Iterator[str]:
    """Where the tiles kept cannot be weighed as they would be in a real game."""
    position, free = posed.candidates.position, posed.candidates.pool.free
    known = len(position.rack)
    size = position.rules.rack_size if position.bag_size else known + position.unknown
    if posed.weighs_leave and not posed.candidates.any_rack and known < size:
        yield (
            f"the rack has {known} of its {size} tiles, so the tiles kept are weighed without the"
            " missing ones"
        )
    if free and position.bag_size <= free and Call("leave") in posed.question.calls:
        yield (
            "a full rack empties the bag, and with any rack allowed, leave cannot count what going"
            " out earns: give the whole rack for that"
        )
