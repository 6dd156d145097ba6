"""The public call `simulate`, and the choice of the plays that it simulates."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import index
from typing import Literal

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs
from cpsolver.arguments import check_range, public
from cpsolver.errors import InputError, Interrupted
from cpsolver.formats.moves import Moves, legal_turn, listed_moves
from cpsolver.formats.rules import LeavesLike
from cpsolver.formats.winfile import WinsLike
from cpsolver.formats.wordlist import WordsLike
from cpsolver.game import Answer, Endgame, Play, Position, Rack, Simulation
from cpsolver.lookahead.endgame.call import solve_endgame
from cpsolver.lookahead.endgame.run import Listener, SearchLimits
from cpsolver.lookahead.inference.likelihood import compile_inference
from cpsolver.lookahead.inference.likely_leaves import can_infer
from cpsolver.lookahead.playout.driver import index_words
from cpsolver.lookahead.playout.rollout_runner import compile_rollouts
from cpsolver.lookahead.preconditions import check_two_racks, check_unseen
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Conditions, Objectives, objectives_in, usual_objective
from cpsolver.referee.warnings import left_out_warning
from cpsolver.runtime.clock import Clock
from cpsolver.solver.evaluate import evaluated
from cpsolver.solver.solve import SolveOptions, answer
from .simulator import RolloutSettings, Simulator, chances_for

_SEARCHED_PLAYS = 5  # listed by default, when a search of two or more in the bag gives the answer


@public
def simulate(
    position: Position,
    *objectives: Objectives,
    top: int | None = None,
    play: Moves = (),
    require: Conditions = (),
    last: str | Play | None = None,
    infer: bool | None = None,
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
    The other rack is random. With `infer` or `last`, it is dealt by what its last turn suggests.

    With at most one tile in the bag, the answer is that of `endgame`. So it is with up to six,
    unless objectives, `plies` or `rollouts` ask for a simulation.
    """
    moves = listed_moves(play)
    check_range("plays", top, 1, limits.CANDIDATES)
    check_range("plays", len(moves), 0, limits.CANDIDATES)
    check_range("plies", plies, 1, limits.PLIES)
    check_range("rollouts", rollouts, 1, limits.ROLLOUTS)
    check_range("jobs", jobs, 1, limits.JOBS)
    Clock(time_limit)  # only to refuse a bad time limit at once
    inputs = Inputs(None, words, models, leaves, wins, encoding)
    usual = usual_objective(inputs.with_leaves(position.rules))
    analysis = inputs.analysis(
        position, inputs.question(objectives, require, usual)
    ).with_last_turn(last)
    if infer is False or not (infer or last):
        analysis = analysis.without_last_turn()
    position, lexicon = analysis.position, analysis.lexicon
    if infer and not position.other_turns and position.board.tiles:
        raise InputError("`infer=True` needs the other player's last turn: give it with `last=`")
    is_plain = not (objectives_in(objectives) or rollouts) and plies == limits.USUAL_PLIES
    if position.bag_size <= most_in_bag_to_search(is_plain):
        budget = SearchLimits(time_limit, jobs, is_brief=time_limit is None)
        return _by_search(analysis, budget, moves, top, progress)
    with analysis.located():
        check_two_racks(position, "a simulation")
        chances, cautions = chances_for(position.rules, inputs.chances(position.rules))
        check_unseen(position)
        given = [legal_turn(position, lexicon, move) for move in moves]
        warnings = analysis.position_warnings() + analysis.log_warnings(cautions)
        compile_rollouts()
        if can_infer(position):
            compile_inference()
        index_words(lexicon)
        clock, simulator = Clock(time_limit), None

        def so_far() -> Simulation:
            plays = simulator.statistics.candidates() if simulator else ()
            status: Literal["estimated", "time_limit"] = "estimated" if plays else "time_limit"
            found = Simulation(
                position, status, clock.elapsed, plies, plays, (), warnings, lexicon.name
            )
            return replace(found, is_inferred=can_infer(position))

        try:
            wanted = top or (None if given else limits.USUAL_CANDIDATES)
            found = candidates_for(analysis, wanted, given, clock)
            if found.plays:
                warnings += analysis.log_warnings(x for x in found.warnings if x not in warnings)
                most = limits.USUAL_ROLLOUTS if time_limit is None else limits.ROLLOUTS
                effort = RolloutSettings(rollouts, plies, index(seed), jobs, most)
                simulator = Simulator(analysis, found.plays, chances, effort)
                simulator.run(clock, lambda: progress(so_far()) if progress else None)
            elif found.has_no_play:
                return replace(so_far(), status="no_play", conflict=found.conflict)
        except KeyboardInterrupt:
            raise Interrupted(so_far()) from None
        return so_far()


def most_in_bag_to_search(is_plain: bool) -> int:
    """With so few in the bag, a search judges better than a simulation that is not asked for."""
    return limits.PRE_ENDGAME_BAG if is_plain else 1


def _by_search(
    analysis: Analysis,
    budget: SearchLimits,
    moves: Sequence[str | Play],
    top: int | None,
    progress: Listener | None,
) -> Endgame:
    conditions = analysis.asking(require=analysis.question.require)
    if analysis.position.bag_size <= 1 or (moves and not top):
        return solve_endgame(conditions, budget, moves, top, progress)
    return solve_endgame(conditions, budget, (), top or _SEARCHED_PLAYS, progress, also=moves)


def candidates_for(
    analysis: Analysis, top: int | None, given: Sequence[Play] = (), clock: Clock | None = None
) -> Answer:
    """The plays to simulate: the `top` ones, those given, and game-ending scoreless turns.

    They must meet the conditions. If no play is legal, the one candidate is the pass.
    """
    position, question = analysis.position, analysis.question
    found = Answer(position, "no_play", (), 0, conflict=question.require)
    if top:
        options = SolveOptions(top, exchanges=True, time_limit=clock.left if clock else None)
        found = answer(analysis, options)
        if found.has_no_play and not question.require:
            given = [*given, Play(position.board)]
    plays, warnings = list(found.plays), []
    if found.status == "time_limit":
        warnings.append("time ran out while the plays were picked, so better ones may be missing")
    for play in [*given, *(_last_scoreless_turns(position) if top else ())]:
        if any(play.tiles_moved == other.tiles_moved for other in plays):
            continue
        if allowed := evaluated(analysis, play):
            plays.append(allowed)
        elif play in given:
            warnings.append(left_out_warning(play))
    return replace(found, plays=tuple(plays), warnings=tuple(warnings))


def _last_scoreless_turns(position: Position) -> list[Play]:
    """The pass and the exchanges, if they would end the game. Each swaps the costliest tiles."""
    passing, rules = Play(position.board), position.rules
    if not position.ends_with(passing):
        return []
    tiles = sorted(position.rack, key=lambda kind: -rules.alphabet.values[kind])
    sizes = range(1, min(len(tiles), rules.most_exchanged(position.bag_size)) + 1)
    swaps = [Play(position.board, exchanged=Rack.of(rules.alphabet, tiles[:n])) for n in sizes]
    return [passing, *swaps]
