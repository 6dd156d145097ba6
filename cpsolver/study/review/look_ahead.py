"""Judging a turn by looking ahead: with the endgame search, or with a simulation."""

from dataclasses import dataclass, replace
from operator import index

from cpsolver.analysis import Analysis
from cpsolver.errors import InputError
from cpsolver.game import Endgame, Lexicon, Play
from cpsolver.game.game import exchange_fault
from cpsolver.game.win_chances import WinChances, outcome
from cpsolver.limits import USUAL_CANDIDATES
from cpsolver.lookahead.endgame.run import EndgameRun, SearchLimits
from cpsolver.lookahead.preconditions import check_two_racks, check_unseen
from cpsolver.lookahead.simulation.call import candidates_for
from cpsolver.lookahead.simulation.simulator import RolloutSettings, Simulator
from cpsolver.referee.judge import word_fault
from cpsolver.runtime.clock import Clock
from .results import TurnReview
from .turns import Judge, RecordedTurn, not_judged

_MOST_ROLLOUTS = 1_000


@dataclass(frozen=True)
class EndgameJudge:
    """Judges a turn by the endgame search. Any turn that this cannot judge goes to `otherwise`."""

    time_limit: float  # for each search
    most_in_bag: int
    otherwise: Judge

    def __call__(self, turn: TurnReview, recorded: RecordedTurn) -> TurnReview:
        made, in_bag = recorded.made, recorded.position.bag_size
        if in_bag > self.most_in_bag or obstacle(recorded):
            return self.otherwise(turn, recorded)
        analysis = _accepting(recorded.analysis, made).without_last_turn()
        budget = SearchLimits(self.time_limit, is_brief=True)
        if in_bag:
            return _by_draws(turn, made, EndgameRun(analysis, budget).result(also=[made]))
        best = own = EndgameRun(analysis, budget).result()
        if not best.best or best.best.tiles_moved != made.tiles_moved:
            own = EndgameRun(analysis, budget).result([made])
        return _by_spread(turn, best, own)


def _accepting(analysis: Analysis, made: Play) -> Analysis:
    """With any phony of this play in the list. Since it stood, it was a word for both players."""
    lexicon, alphabet = analysis.lexicon, analysis.lexicon.alphabet
    if not word_fault(made, lexicon):
        return analysis
    words = Lexicon.of(alphabet, [word.letters for word in made.words])
    return replace(analysis, lexicon=lexicon.changed(Lexicon.of(alphabet, []), words, lexicon.name))


def obstacle(recorded: RecordedTurn) -> str:
    """Why there is no looking ahead from a turn, or "" if there is."""
    if recorded.step.is_unnamed_exchange:
        return "the tiles exchanged are not recorded"
    try:
        check_two_racks(position := recorded.position, "looking ahead")
        check_unseen(position)
    except InputError as error:
        return str(error)
    swapped = len(recorded.made.exchanged or ())
    return exchange_fault(position.rules, position.bag_size, swapped) if swapped else ""


def _by_spread(turn: TurnReview, best: Endgame, own: Endgame) -> TurnReview:
    is_proven = best.status == own.status == "optimal"
    best = max(best, own, key=lambda each: each.spread or 0)  # an estimate may be too low
    ideal, reached = best.spread or 0, own.spread or 0
    return replace(
        turn,
        best=best.best,
        missed=ideal - reached,
        win=float(outcome(reached)),
        win_lost=float(outcome(ideal) - outcome(reached)),
        spread_lost=ideal - reached,
        is_proven=is_proven,
    )


def _by_draws(turn: TurnReview, made: Play, found: Endgame) -> TurnReview:
    """Judge a pre-endgame. Draws are counted only as won or lost, so no points are missed."""
    own = next(first for first in found.plays if first.play.tiles_moved == made.tiles_moved)
    ideal, reached = found.plays[0].win or 0.0, own.win or 0.0
    is_true_chance = found.is_true_chance(made)
    return replace(
        turn,
        best=found.best if ideal > reached else own.play,
        missed=0,
        win=round(reached, 4),
        win_lost=round(ideal - reached, 4),
        is_proven=found.status == "optimal" and is_true_chance and own.bounds[0] == own.bounds[1],
    )


@dataclass(frozen=True)
class SimulationJudge:
    """Judges a turn by the chance of winning that it gave up, as a simulation estimates it."""

    chances: WinChances
    rollouts: int | None
    seed: int
    infers: bool

    def __call__(self, turn: TurnReview, recorded: RecordedTurn) -> TurnReview:
        if cause := obstacle(recorded):
            return not_judged(turn, cause)
        made = recorded.made
        found = candidates_for(recorded.analysis, USUAL_CANDIDATES).plays
        plays = [next((play for play in found if play.tiles_moved == made.tiles_moved), made)]
        plays += [play for play in found if play.tiles_moved != made.tiles_moved]
        seed = f"{index(self.seed)} {turn.turn}"
        effort = RolloutSettings(self.rollouts, seed=seed, most=_MOST_ROLLOUTS)
        analysis = recorded.analysis if self.infers else recorded.analysis.without_last_turn()
        simulator = Simulator(analysis, plays, self.chances, effort)
        simulator.run(Clock(), kept=[0])
        best, *_ = ranked = simulator.statistics.candidates()
        own = next(each for each in ranked if each.play is plays[0])
        remarks = turn.remark, "" if own is best or own.is_behind else "too close to call"
        return replace(
            turn,
            best=best.play,
            missed=round(max(0.0, best.equity - own.equity), 1),
            remark="; ".join(filter(None, remarks)),
            win=round(own.win, 4),
            win_lost=round(best.win - own.win, 4),
            is_proven=False,
        )
