"""The public call `endgame`: choosing the first plays to value, and running the threads."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs
from cpsolver.arguments import check_range, public
from cpsolver.errors import IllegalPlay, InputError, Interrupted
from cpsolver.formats.positions import Moves, listed_moves
from cpsolver.formats.positions import position as set_up
from cpsolver.formats.turns import legal_turn
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game import Play, Position
from cpsolver.game.game import Bag, Game
from cpsolver.game.notation import in_usual_form
from cpsolver.game.results import Answer, Endgame, Status
from cpsolver.lookahead.compiling import announced
from cpsolver.lookahead.packing import placed_by
from cpsolver.lookahead.preconditions import check_endgame, gain_limit
from cpsolver.lookahead.word_graph import new_word_graph, word_graph
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Conditions
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.threads import run_threads
from .pre_endgame import PreEndgameSearch
from .proof import EndgameProver
from .pruning import PASSES_TO_RANK, PASSES_TO_VALUE
from .searcher import EndgamePosition, RootPlays, Searcher, SharedMemory
from .state import INFINITY

Listener = Callable[[Endgame], None]


@public
def endgame(
    position: Position,
    *,
    top: int | None = None,
    play: Moves = (),
    require: Conditions = (),
    words: WordsLike = None,
    models: TermSources = (),
    time_limit: float | None = None,
    jobs: int = 1,
    memory: int = limits.USUAL_MEGABYTES,
    progress: Listener | None = None,
    encoding: str | None = None,
) -> Endgame:
    """The best play when both players play their best to the end, proven unless time runs out.

    It values the `top` first plays, by default one; or each move in `play`, where "-" is a pass.
    `require` limits the first play. `jobs` counts threads, and `memory` the search's megabytes.
    `progress` is given the answer so far, and so is `Interrupted`, which Ctrl-C raises.
    """
    inputs = Inputs(None, words, models, encoding=encoding)
    analysis = inputs.analysis(position, inputs.question((), require))
    budget = SearchLimits(time_limit, jobs, memory)
    return solve_endgame(analysis, budget, listed_moves(play), top, progress)


class SearchLimits(NamedTuple):
    """The time, threads and memory that an endgame search may use."""

    seconds: float | None
    threads: int = 1
    megabytes: int = limits.USUAL_MEGABYTES


def solve_endgame(
    analysis: Analysis,
    budget: SearchLimits,
    moves: Sequence[str | Play],
    top: int | None,
    progress: Listener | None,
) -> Endgame:
    """Check the position and the moves, and then search."""
    check_range("plays", top, 1, limits.TOP)
    check_range("jobs", budget.threads, 1, limits.JOBS)
    check_range("megabytes", budget.megabytes, limits.FEWEST_MEGABYTES, limits.MEGABYTES)
    with analysis.located():
        check_endgame(analysis.position)
        given = [legal_play(analysis, move) for move in moves]
        run = EndgameRun(analysis, budget, progress, analysis.position_warnings())
        return run.result(given, top)


class EndgameRun:
    """One search of a position that has been checked: its threads, its clock and its reports."""

    def __init__(
        self,
        analysis: Analysis,
        budget: SearchLimits,
        progress: Listener | None = None,
        warnings: tuple[str, ...] = (),
    ) -> None:
        compile_search()
        self._analysis, self._progress, self._warnings = analysis, progress, warnings
        position = self._position = analysis.position
        graph, self._clock = word_graph(analysis.lexicon), Clock(budget.seconds)
        shared = SharedMemory(budget.megabytes, budget.threads)
        searcher = partial(Searcher, position.board, graph, position.rack + position.unseen, shared)
        self._searchers = [searcher() for _ in range(budget.threads)]

    def result(self, given: Sequence[Play] = (), top: int | None = None) -> Endgame:
        """Value the `given` first plays, or else the `top` ones that meet the conditions."""
        position, require = self._position, self._analysis.question.require
        wanted, is_restricted = top or len(given) or 1, bool(given or require)
        # With several plays to value, a pass's own value may be asked for, which needs a deeper
        # search.
        passes = PASSES_TO_RANK if is_restricted or wanted > 1 else PASSES_TO_VALUE
        every = self._searchers[0].choices(EndgamePosition.of(_game(position), passes))
        choices, conflict = among(every, given, position) if given else every, require
        if require:
            allowed = self._allowed_plays()
            choices = among(choices, allowed.plays, position)
            conflict = require if given else allowed.conflict
            if allowed.status == "time_limit":
                return self._without_plays("time_limit")
        if not len(choices.plays):
            return replace(self._without_plays("no_play"), conflict=conflict)
        if position.bag_size:
            return self._pre_endgame(choices, every, wanted, is_restricted)
        lexicon, limit = self._analysis.lexicon, gain_limit(position)
        proof = EndgameProver(_game(position), lexicon, choices, wanted, limit)

        def so_far(idle: Searcher | None = None) -> Endgame:
            found = proof.so_far(position, self._clock.elapsed, idle)
            return self._labelled(replace(found, is_restricted=is_restricted))

        search = partial(self._on_every_thread, proof.work, so_far, race=True)
        return _even_if_stopped(search, partial(so_far, self._searchers[0]))

    def _allowed_plays(self) -> Answer:
        """Every play that meets the conditions, as CP-SAT lists them, and the pass if it does."""
        from cpsolver.solver.evaluate import evaluated  # only conditions need OR-Tools
        from cpsolver.solver.solve import SolveOptions, answer

        try:
            found = answer(self._analysis, SolveOptions(top=None, time_limit=self._clock.left))
        except Interrupted:
            raise Interrupted(self._without_plays("time_limit")) from None
        passing = Play(self._position.board)
        for text in self._analysis.question.require:
            if not evaluated(self._analysis.asking(require=text), passing):
                return replace(found, conflict=tuple(dict.fromkeys([*found.conflict, text])))
        return replace(found, plays=(*found.plays, passing))

    def _pre_endgame(
        self, choices: RootPlays, every: RootPlays, top: int, is_restricted: bool
    ) -> Endgame:
        bag, exchanges = self._position.bag_size, _exchanges(self._position)
        # A pass can be searched only if the other player cannot answer it with an exchange.
        is_whole = bag == 1 and not exchanges
        weighed = choices if is_whole else choices.only(choices.plays["length"] >= bag)
        not_weighed = len(choices.plays) - len(weighed.plays) + exchanges * (not is_restricted)
        if is_restricted and not len(weighed.plays):
            raise InputError(
                f"with {bag} in the bag, only plays that empty it are weighed, and"
                " none of those asked for does: a simulation weighs any play"
            )
        if not len(weighed.plays):
            return replace(self._without_plays("no_play"), not_weighed=not_weighed)
        tally = PreEndgameSearch(self._position, self._analysis.lexicon, weighed, every, top)

        def so_far() -> Endgame:
            found, some = tally.so_far(self._clock.elapsed), is_restricted or not_weighed > 0
            if found.is_finished and not_weighed and found.plays[0].win != 1:
                found = replace(found, status="estimated")
            return self._labelled(replace(found, not_weighed=not_weighed, is_restricted=some))

        def rounds() -> None:
            while tally.next_round():
                self._on_every_thread(tally.work, so_far, race=False)

        return _even_if_stopped(rounds, so_far)

    def _on_every_thread(
        self, work: Callable[[Searcher], None], so_far: Callable[[], Endgame], race: bool
    ) -> None:
        def report() -> None:
            if self._progress:
                self._progress(so_far())

        for searcher in self._searchers:
            searcher.resume()
        run_threads(work, self._searchers, self._clock, report, race)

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


def _exchanges(position: Position) -> int:
    sizes = range(1, position.rules.most_exchanged(position.bag_size) + 1)
    return sum(len(set(combinations(position.rack, size))) for size in sizes)


@cache
def compile_search() -> None:
    """Compile now: before the clock starts, and on the thread that Ctrl-C can reach."""
    tiny = set_up(rack="AA", opponent="A", empty_bag=True)
    memory, endgame = SharedMemory(limits.FEWEST_MEGABYTES, 1), EndgamePosition.of(_game(tiny))
    with announced("the endgame search"):
        graph = new_word_graph(load_words(["AA"]))
        searcher = Searcher(tiny.board, graph, tiny.rack, memory)
        searcher.first_to_reach(searcher.choices(endgame), np.arange(1), -INFINITY)
        memory.expect(2**16)


def legal_play(analysis: Analysis, move: str | Play) -> Play:
    text = in_usual_form(move)
    if text.startswith("-") and text != "-":
        raise IllegalPlay(f"{text}: exchanges are not weighed at the end of a game")
    return legal_turn(analysis.position, analysis.lexicon, move)


def among(choices: RootPlays, plays: Iterable[Play], position: Position) -> RootPlays:
    wanted = {play.placed for play in plays}
    listed = map(choices.play, range(len(choices.plays)))
    return choices.only([placed_by(play, position.rules) in wanted for play in listed])
