"""The play that is likeliest to win, as one call."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from cpsolver import limits
from cpsolver.arguments import check_range, checked
from cpsolver.errors import Interrupted, located, log, place
from cpsolver.formats.positions import Moves, listed_moves, with_leaves
from cpsolver.formats.rulefile import LeavesLike
from cpsolver.formats.turns import legal_turn
from cpsolver.formats.winfile import WinsLike
from cpsolver.formats.wordlist import WordLists, WordsLike
from cpsolver.game.endgame import Endgame
from cpsolver.game.position import Position
from cpsolver.game.simulation import Simulation
from cpsolver.lookahead.endgame.call import endgame
from cpsolver.lookahead.playout.setting_up import index_words
from cpsolver.lookahead.preconditions import check_two_racks, check_unseen
from cpsolver.lookahead.simulation.candidates import candidates_for
from cpsolver.lookahead.simulation.model import chances_for
from cpsolver.lookahead.simulation.simulator import Effort, Simulator, compile_rollouts
from cpsolver.questions.own_terms import TermSources, own_terms
from cpsolver.questions.question import Conditions, Objectives, Question, usual_objective
from cpsolver.referee.oddities import position_oddities
from cpsolver.runtime.clock import Clock


@checked
def simulate(
    position: Position,
    *objectives: Objectives,
    top: int | None = None,
    play: Moves = (),
    require: Conditions = (),
    plies: int = limits.USUAL_PLIES,
    rollouts: int | None = None,
    seed: int = 0,
    words: WordsLike = None,
    models: TermSources = (),
    leaves: LeavesLike = None,
    wins: WinsLike = None,
    time_limit: float | None = None,
    jobs: int = 1,
    progress: Callable[[Simulation | Endgame], None] | None = None,
    encoding: str | None = None,
) -> Simulation | Endgame:
    """Estimate each candidate's chance of winning, by playing `plies` more turns on random racks.

    The candidates are the `top` (15) under the objectives ("score + leave") and `require`, and the
    moves in `play`, which with no `top` stand alone. Each has so many `rollouts`, or as many as it
    takes for one to stand out. `progress` is given the answer so far, and so is `Interrupted`.
    With at most one tile in the bag, the answer is that of `endgame`.
    """
    moves = listed_moves(play)
    check_range("plays", top, 1, limits.CANDIDATES)
    check_range("plays", len(moves), 0, limits.CANDIDATES)
    check_range("plies", plies, 1, limits.PLIES)
    check_range("rollouts", rollouts, 1, limits.ROLLOUTS)
    check_range("jobs", jobs, 1, limits.JOBS)
    Clock(time_limit)  # which refuses a bad limit
    position, terms = with_leaves(position, leaves, encoding), own_terms(models, encoding)
    question = Question(objectives, require, terms, usual_objective(position.rules))
    if position.bag_size <= 1:
        return endgame(
            position,
            top=top,
            play=moves,
            require=question.require,
            words=words,
            models=terms,
            time_limit=time_limit,
            jobs=jobs,
            progress=progress,
            encoding=encoding,
        )
    source, line = position.origin
    warnings: list[str] = []

    def warn(messages: Iterable[str]) -> None:
        for message in messages:
            warnings.append(message)
            log.warning("%s%s", place(source, line), message)

    with located(source if line else None, line):
        check_two_racks(position, "a simulation")
        chances, cautions = chances_for(position.rules, wins, encoding)
        check_unseen(position)
        lexicon = WordLists(words, encoding).for_position(position)
        given = [legal_turn(position, lexicon, move) for move in moves]
        warn([*position_oddities(position, lexicon), *cautions])
        compile_rollouts()
        index_words(lexicon)
        clock, simulator = Clock(time_limit), None

        def so_far() -> Simulation:
            plays = simulator.standings.candidates() if simulator else ()
            status: Literal["estimated", "time_limit"] = "estimated" if plays else "time_limit"
            told = tuple(warnings)
            return Simulation(position, status, clock.elapsed, plies, plays, (), told, lexicon.name)

        try:
            wanted = top or (None if given else limits.USUAL_CANDIDATES)
            found = candidates_for(position, lexicon, question, wanted, given, clock)
            if found.plays:
                warn(found.warnings)
                most = limits.USUAL_ROLLOUTS if time_limit is None else limits.ROLLOUTS
                effort = Effort(rollouts, plies, seed, jobs, most)
                simulator = Simulator(position, lexicon, found.plays, chances, effort)
                simulator.run(clock, lambda: progress(so_far()) if progress else None)
            elif found.status == "no_play":
                return replace(so_far(), status="no_play", conflict=found.conflict)
        except KeyboardInterrupt:
            raise Interrupted(so_far()) from None
        return so_far()
