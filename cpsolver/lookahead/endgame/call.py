"""The public call `endgame`, and the checks of its arguments."""

from collections.abc import Sequence
from functools import partial

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs
from cpsolver.arguments import check_range, public
from cpsolver.formats.moves import Moves, legal_turn, listed_moves
from cpsolver.formats.wordlist import WordsLike
from cpsolver.game import Play, Position
from cpsolver.game.results import Endgame
from cpsolver.lookahead.preconditions import check_endgame
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Conditions
from .run import EndgameRun, Listener, SearchLimits


@public
def endgame(
    position: Position,
    *,
    top: int | None = None,
    play: Moves = (),
    require: Conditions = (),
    last: str | Play | None = None,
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

    With tiles in the bag it ranks the turns by the deals that they win, and with two or more it
    stops after a minute unless given a `time_limit`. `last` is as in `infer`, for `win_inferred`.
    """
    inputs = Inputs(None, words, models, encoding=encoding)
    analysis = inputs.analysis(position, inputs.question((), require))
    budget = SearchLimits(time_limit, jobs, memory)
    return solve_endgame(analysis.with_last_turn(last), budget, listed_moves(play), top, progress)


def solve_endgame(
    analysis: Analysis,
    budget: SearchLimits,
    moves: Sequence[str | Play],
    top: int | None,
    progress: Listener | None,
    also: Sequence[str | Play] = (),
) -> Endgame:
    """Check the position and the moves, and then search, as in `EndgameRun.result`."""
    check_range("plays", top, 1, limits.TOP)
    check_range("jobs", budget.threads, 1, limits.JOBS)
    check_range("megabytes", budget.megabytes, limits.FEWEST_MEGABYTES, limits.MEGABYTES)
    with analysis.located():
        check_endgame(analysis.position)
        legal = partial(legal_turn, analysis.position, analysis.lexicon)
        given, beside = list(map(legal, moves)), list(map(legal, also))
        run = EndgameRun(analysis, budget, progress, analysis.position_warnings())
        return run.result(given, top, beside)
