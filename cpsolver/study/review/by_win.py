"""Judging a turn by the chance of winning that it gave up, as a simulation estimates it."""

from dataclasses import dataclass, replace

from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.game.win_chances import WinChances
from cpsolver.limits import USUAL_CANDIDATES
from cpsolver.lookahead.simulation.candidates import candidates_for, same_turn
from cpsolver.lookahead.simulation.simulator import Effort, Simulator
from cpsolver.questions.question import Question
from cpsolver.runtime.clock import Clock
from cpsolver.study.review.by_endgame import obstacle
from cpsolver.study.review.results import TurnReview
from cpsolver.study.review.turns import Recorded, not_judged

_MOST_ROLLOUTS = 1_000


@dataclass(frozen=True)
class ByWin:
    lexicon: Lexicon
    question: Question
    chances: WinChances
    rollouts: int | None
    seed: int

    def __call__(self, turn: TurnReview, position: Position, recorded: Recorded) -> TurnReview:
        if cause := obstacle(position, recorded):
            return not_judged(turn, cause)
        made = recorded.made
        found = candidates_for(position, self.lexicon, self.question, USUAL_CANDIDATES).plays
        plays = [next((play for play in found if same_turn(play, made)), made)]
        plays += [play for play in found if not same_turn(play, made)]
        effort = Effort(self.rollouts, seed=f"{self.seed} {turn.turn}", most=_MOST_ROLLOUTS)
        simulator = Simulator(position, self.lexicon, plays, self.chances, effort)
        simulator.run(Clock(), kept=[0])
        best, *_ = ranked = simulator.standings.candidates()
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
