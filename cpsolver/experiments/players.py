"""The players of self-play, and how each chooses its turn."""

from dataclasses import dataclass, replace
from functools import cached_property

from cpsolver.game.game import Game
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.rules import Rules
from cpsolver.game.win_chances import WinChances
from cpsolver.lookahead.playout.games import best_turn
from cpsolver.lookahead.playout.setting_up import weighing_of
from cpsolver.lookahead.playout.strategy import Weighing
from cpsolver.lookahead.simulation.simulator import Effort, Simulator
from cpsolver.questions.question import Question, usual_objective
from cpsolver.runtime.clock import Clock

CANDIDATES = 10  # of a player who simulates


@dataclass(frozen=True)
class Player:
    """It takes the best play under its question or, with `chances`, simulates the best few."""

    question: Question
    rules: Rules  # with its own leave values
    chances: WinChances | None = None
    rollouts: int = 0  # of each

    @cached_property
    def weighing(self) -> Weighing | None:
        """Its objective, if compiled code alone can play for it."""
        return None if self.chances else weighing_of(self.question, self.rules)

    def turn(self, game: Game, lexicon: Lexicon) -> Play:
        if self.weighing:
            return best_turn(game, lexicon, self.weighing)
        from cpsolver.lookahead.simulation.candidates import candidates_for  # it loads OR-Tools

        position = replace(game.position, board=replace(game.board, rules=self.rules))
        top = CANDIDATES if self.chances else 1
        plays = candidates_for(position, lexicon, self.question, top).plays
        if not self.chances or len(plays) < 2:
            return plays[0] if plays else Play(game.board, leave=position.rack)
        # With the bag empty there is no luck left, so one rollout says all that they can.
        rollouts, seed = self.rollouts if game.bag else 1, f"{position.scores} {position.rack}"
        simulator = Simulator(position, lexicon, plays, self.chances, Effort(rollouts, seed=seed))
        simulator.run(Clock())
        return simulator.standings.candidates()[0].play

    def __str__(self) -> str:
        return str(self.question.objectives[0]) + ", simulated" * bool(self.chances)


def usual_player(rules: Rules) -> Player:
    return Player(Question([usual_objective(rules)]), rules)
