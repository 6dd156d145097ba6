"""From a position and a question to an answer."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cpsolver import limits
from cpsolver.errors import InputError, Interrupted
from cpsolver.game.answer import Answer, Status
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.questions.algebra import Call
from cpsolver.questions.question import Question
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.measures.measured_question import MeasuredQuestion
from cpsolver.solver.search.best_first import Export, Search
from cpsolver.solver.search.ranking import Ranking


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
    search: Search | None = None
    plays: list[Play] = []
    replies: list[Play | None] = []

    def so_far(status: Status, conflict: tuple[str, ...] = ()) -> Answer:
        found, bound = plays, plays[0].objective[0] if plays and status == "time_limit" else None
        if search and not plays and status == "time_limit":
            found, bound = _stopped(search)
        replied = [replace(play, reply=reply) for play, reply in zip(found, replies, strict=False)]
        found, warnings = replied + found[len(replies) :], _warnings(search.posed) if search else ()
        return Answer(
            position,
            status,
            tuple(found),
            clock.elapsed,
            bound,
            conflict,
            len(replies),
            (*warnings,),
            lexicon.name,
        )

    try:
        posed = MeasuredQuestion(question, Candidates(position, lexicon, options.any_rack), clock)
        search = Search(posed, Ranking(posed, options.top, options.ties), export)
        _run(search, options)
        plays = [play for _, play in search.ranking.ranked()]
        if not plays:
            return so_far("no_play", _conflict(posed, options))
        # From here the plays are proven, and only their replies can be missing.
        for play in plays if options.replies else ():
            replies.append(_best_reply(position, play, lexicon, clock))
        return so_far("optimal")
    except OutOfTime:
        return so_far("time_limit")
    except KeyboardInterrupt:
        raise Interrupted(so_far("time_limit")) from None


def _run(search: Search, options: Options) -> None:
    search.add_slots()
    if options.exchanges and search.posed.candidates.most_exchanged:
        search.add_exchanges()
    if options.whole_board:
        search.merge_slots()
    search.run()


def _stopped(search: Search) -> tuple[list[Play], int | float | None]:
    """The plays so far, and a bound on all the rest."""
    ranked = search.ranking.ranked()
    most = max([search.frontier, *(value for value, _ in ranked[:1])])[0]
    bound = search.posed.question.as_asked([most])[0] if math.isfinite(most) else None
    return [play for _, play in ranked], bound


def _warnings(posed: MeasuredQuestion) -> Iterator[str]:
    """Where the tiles kept cannot be weighed as they would be in a real game."""
    position, free = posed.candidates.position, posed.candidates.pool.free
    held, size = len(position.rack), position.rules.rack_size
    if posed.weighs_leave and not posed.candidates.any_rack and position.bag_size and held < size:
        yield (
            f"the rack has {held} of its {size} tiles while the bag has more, so the tiles kept are"
            " weighed without the missing ones"
        )
    if free and position.bag_size <= free and Call("leave") in posed.question.calls:
        yield (
            "a full rack empties the bag, and with any rack allowed, leave cannot count what going"
            " out earns: give the whole rack for that"
        )


def best_play(posed: MeasuredQuestion, options: Options = Options()) -> Play | None:
    """Proven best, or proven to be none: a search that is stopped raises."""
    search = Search(posed, Ranking(posed, 1, ties=False))
    _run(search, options)
    return next((play for _, play in search.ranking.ranked()), None)


def _best_reply(position: Position, play: Play, lexicon: Lexicon, clock: Clock) -> Play | None:
    """The highest score from any rack that the other player could have, for all the mover knows."""
    if position.ends_with(play):
        return None
    nothing = Rack.of(position.rules.alphabet)
    own = (play.leave or nothing) + (play.exchanged or nothing)
    theirs = Position(
        play.after, position.opponent or nothing, opponent=own, empty_bag=position.empty_bag
    )
    return best_play(
        MeasuredQuestion(Question(), Candidates(theirs, lexicon, any_rack=True), clock)
    )


def _conflict(posed: MeasuredQuestion, options: Options) -> tuple[str, ...]:
    """Drop each suspect in turn, and for good if the others still rule out every play.

    The suspects are the conditions, and users' terms in the objectives, which may add constraints.
    """
    asked = posed.question
    in_objectives = dict.fromkeys(call for total in asked.sums for call in total.calls())
    own = [call for call in in_objectives if asked.catalogue.term(call).kind == "general"]
    clashing = [(text, text) for text in asked.require] + [(str(c), f"0*{c} == 0") for c in own]
    for index in reversed(range(len(clashing))):
        others = clashing[:index] + clashing[index + 1 :]
        question = Question(["0"], [condition for _, condition in others], asked.own_terms)
        if not best_play(
            MeasuredQuestion(question, posed.candidates, posed.clock),
            Options(exchanges=options.exchanges),
        ):
            clashing = others
    return tuple(name for name, _ in clashing)
