"""One search to the end of a game: choosing the first turns to value, and running the threads."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cpsolver import limits
from cpsolver.analysis import Analysis
from cpsolver.errors import Interrupted
from cpsolver.game import Play, Position, Rack
from cpsolver.game.game import Bag, Game
from cpsolver.game.results import Answer, Endgame, Status
from cpsolver.lookahead.preconditions import gain_limit
from cpsolver.lookahead.word_graph import word_graph
from cpsolver.referee.warnings import left_out_warning
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.threads import Report, run_threads
from .first_turns import FirstTurns
from .pre_endgame.run import PreEndgameRun
from .preparing import prepare_search
from .proof import EndgameProver
from .pruning import PASSES_TO_RANK, PASSES_TO_VALUE
from .searcher import EndgamePosition, RootPlays, Searcher, SharedMemory

Listener = Callable[[Endgame], None]


class SearchLimits(NamedTuple):
    """The time, threads and memory that an endgame search may use."""

    seconds: float | None
    threads: int = 1
    megabytes: int = limits.USUAL_MEGABYTES
    is_brief: bool = False  # with two or more in the bag, stop after the first stages


class EndgameRun:
    """One search of a position that has been checked: its threads, its clock and its reports."""

    def __init__(
        self,
        analysis: Analysis,
        budget: SearchLimits,
        progress: Listener | None = None,
        warnings: tuple[str, ...] = (),
    ) -> None:
        self._analysis, self._progress, self._warnings = analysis, progress, warnings
        position = self._position = analysis.position
        prepare_search(position, analysis.lexicon)
        graph, seconds = word_graph(analysis.lexicon), budget.seconds
        if seconds is None and position.bag_size > 1:
            seconds = limits.BRIEF_SECONDS if budget.is_brief else limits.PRE_ENDGAME_SECONDS
        self._clock, self._is_brief = Clock(seconds), budget.is_brief
        shared = SharedMemory(budget.megabytes, budget.threads)
        searcher = partial(Searcher, position.board, graph, position.rack + position.unseen, shared)
        self._searchers = [searcher() for _ in range(budget.threads)]

    def result(
        self, given: Sequence[Play] = (), top: int | None = None, also: Sequence[Play] = ()
    ) -> Endgame:
        """Value the `given` first plays, or else the `top` ones that meet the conditions.

        With tiles in the bag, the plays in `also` are valued beside them.
        """
        position, require = self._position, self._analysis.question.require
        wanted, is_restricted = top or len(given) or 1, bool(given or require)
        # A pass's own value needs a deeper search. An endgame's best play alone does not.
        is_ranked = is_restricted or wanted > 1 or position.bag_size
        every = self._every_play(PASSES_TO_RANK if is_ranked else PASSES_TO_VALUE)
        allowed, conflict = list(given) or None, require
        if require:
            found = self._allowed_plays()
            if found.status == "time_limit":
                return self._without_plays("time_limit")
            meets = {play.tiles_moved for play in found.plays}
            allowed = [play for play in given or found.plays if play.tiles_moved in meets]
            conflict = require if given else found.conflict
            failed = [play for play in also if play.tiles_moved not in meets]
            self._warnings += self._analysis.log_warnings(map(left_out_warning, failed))
            if not allowed:
                return replace(self._without_plays("no_play"), conflict=conflict)
        if position.bag_size:
            return self._pre_endgame(every, allowed, wanted, also)
        if allowed:
            numbers = FirstTurns.of(position, every.plays).numbers_of(allowed, position.rules)
            every = every.only(numbers)
        return self._endgame(every, wanted, is_restricted)

    def _every_play(self, passes: int) -> RootPlays:
        start = EndgamePosition.of(_game(self._position), passes)
        if self._position.bag_size:  # the unseen tiles make no rack, and have very many plays
            start = start._replace(other=Rack.of(start.board.rules.alphabet))
        return self._searchers[0].choices(start)

    def _allowed_plays(self) -> Answer:
        """Every turn that meets the conditions, as CP-SAT lists them, and the pass if it does."""
        from cpsolver.solver.evaluate import evaluated  # only conditions need OR-Tools
        from cpsolver.solver.solve import SolveOptions, answer

        try:
            options = SolveOptions(top=None, exchanges=True, time_limit=self._clock.left)
            found = answer(self._analysis, options)
        except Interrupted:
            raise Interrupted(self._without_plays("time_limit")) from None
        passing = Play(self._position.board)
        for text in self._analysis.question.require:
            if not evaluated(self._analysis.asking(require=text), passing):
                return replace(found, conflict=tuple(dict.fromkeys([*found.conflict, text])))
        return replace(found, plays=(*found.plays, passing))

    def _endgame(self, choices: RootPlays, top: int, is_restricted: bool) -> Endgame:
        position, lexicon = self._position, self._analysis.lexicon
        proof = EndgameProver(_game(position), lexicon, choices, top, gain_limit(position))

        def so_far(idle: Searcher | None = None) -> Endgame:
            found = proof.so_far(position, self._clock.elapsed, idle)
            return self._labelled(replace(found, is_restricted=is_restricted))

        report = self._reporter(so_far)
        search = partial(run_threads, proof.work, self._searchers, self._clock, report, race=True)
        return _even_if_stopped(search, partial(so_far, self._searchers[0]))

    def _pre_endgame(
        self, every: RootPlays, allowed: Sequence[Play] | None, top: int, also: Sequence[Play]
    ) -> Endgame:
        position = self._position
        turns = all_turns = FirstTurns.of(position, every.plays)
        if allowed:
            turns = turns.only(turns.numbers_of(allowed, position.rules))
        left_out = len(all_turns.plays) - len(turns.plays)
        kept = turns.numbers_of(also, position.rules)
        run = PreEndgameRun(self._analysis, turns, every, self._searchers, top, kept)

        def so_far(in_full: bool = False) -> Endgame:
            found = run.so_far(self._clock.elapsed, in_full)
            return self._labelled(replace(found, not_weighed=left_out, is_restricted=bool(allowed)))

        search = partial(run.run, self._clock, self._reporter(so_far), self._is_brief)
        return _even_if_stopped(search, partial(so_far, in_full=True))

    def _reporter(self, so_far: Callable[[], Endgame]) -> Report:
        """With thousands of plays an answer is slow to make, so reports get a tenth of the time."""
        next_report = 0.0

        def report() -> None:
            nonlocal next_report
            if self._progress and (started := self._clock.elapsed) >= next_report:
                found = so_far()
                next_report = started + 10 * (self._clock.elapsed - started)
                self._progress(found)

        return report

    def _without_plays(self, status: Status) -> Endgame:
        return self._labelled(Endgame(self._position, status, self._clock.elapsed))

    def _labelled(self, found: Endgame) -> Endgame:
        return replace(found, word_list=self._analysis.lexicon.name, warnings=self._warnings)


def _even_if_stopped(search: Callable[[], None], so_far: Callable[[], Endgame]) -> Endgame:
    try:
        with suppress(OutOfTime):
            search()
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()


def _game(position: Position) -> Game:
    """The position as a game in which the other player holds all the unseen tiles."""
    game = Game(position.board, Bag(()), (position.rack, position.unseen), (0, 0), position.scores)
    return replace(game, scoreless_turns=position.scoreless_turns, turns_left=position.turns_left)
