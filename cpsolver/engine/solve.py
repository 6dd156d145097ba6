"""From a position and a question to an answer."""

import math
from dataclasses import dataclass, replace

from cpsolver import limits
from cpsolver.engine.clock import Clock, OutOfTime
from cpsolver.engine.findings import Findings
from cpsolver.engine.goal import Goal
from cpsolver.engine.question import Question
from cpsolver.engine.search import Export, Search
from cpsolver.engine.turn import Turn
from cpsolver.errors import InputError, Interrupted
from cpsolver.game.answer import Answer
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack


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

    def __post_init__(self) -> None:
        if self.top is not None and not 1 <= self.top <= limits.TOP:
            raise InputError(f"the number of plays must be from 1 to {limits.TOP:,}")


def answer(
    position: Position,
    lexicon: Lexicon,
    question: Question,
    options: Options = Options(),
    export: Export | None = None,
) -> Answer:
    """The best plays, proven if time allows. Ctrl-C raises `Interrupted` with those so far."""
    clock = Clock(options.time_limit)
    goal = Goal(question, Turn(position, lexicon, options.any_rack), clock)
    search = Search(goal, Findings(goal, options.top, options.ties), export)
    found = None
    try:
        _run(search, options)
        plays = tuple(play for _, play in search.findings.ranked())
        found = Answer(position, "optimal" if plays else "no_play", plays, clock.elapsed)
        if not plays:
            found = replace(found, conflict=_conflict(goal, options))
        for rank, play in enumerate(plays if options.replies else ()):
            replied = replace(play, reply=_best_reply(play, lexicon, clock))
            plays = (*plays[:rank], replied, *plays[rank + 1 :])
            found = replace(found, plays=plays, replied=rank + 1)
    except OutOfTime:
        return _unfinished(search, found)
    except KeyboardInterrupt:
        raise Interrupted(_unfinished(search, found)) from None
    return replace(found, seconds=clock.elapsed)


def _run(search: Search, options: Options) -> None:
    search.add_slots()
    if options.exchanges and search.goal.turn.may_exchange:
        search.add_exchanges()
    if options.whole_board:
        search.merge_slots()
    search.run()


def _unfinished(search: Search, found: Answer | None) -> Answer:
    """`found` is there if the search itself ended, and only the replies or the conflict did not."""
    goal, seconds = search.goal, search.goal.clock.elapsed
    if found and found.best:
        return replace(found, status="time_limit", seconds=seconds, bound=found.best.objective[0])
    if found:
        return replace(found, seconds=seconds)
    ranked = search.findings.ranked()
    most = max([search.frontier, *(value for value, _ in ranked[:1])])[0]
    bound = goal.question.as_asked([most])[0] if math.isfinite(most) else None
    return Answer(
        goal.turn.position, "time_limit", tuple(play for _, play in ranked), seconds, bound
    )


def _first(goal: Goal, options: Options) -> Play | None:
    search = Search(goal, Findings(goal, 1, ties=False))
    _run(search, options)
    return next((play for _, play in search.findings.ranked()), None)


def _best_reply(play: Play, lexicon: Lexicon, clock: Clock) -> Play | None:
    """The highest score from any rack of the tiles that the mover cannot see."""
    board = play.after
    nothing = Rack.of(board.rules.alphabet)
    own = (play.leave or nothing) + (play.exchanged or nothing)
    turn = Turn(Position(board, nothing), lexicon, any_rack=True, out_of_reach=own)
    return _first(Goal(Question(), turn, clock), Options())


def _conflict(goal: Goal, options: Options) -> tuple[str, ...]:
    """Drop each condition in turn, and for good if the others still rule out every play."""
    clashing = list(goal.question.require)
    for index in reversed(range(len(clashing))):
        others = clashing[:index] + clashing[index + 1 :]
        question = Question(["0"], others, goal.question.own_terms)
        if not _first(Goal(question, goal.turn, goal.clock), Options(exchanges=options.exchanges)):
            clashing = others
    return tuple(clashing)
