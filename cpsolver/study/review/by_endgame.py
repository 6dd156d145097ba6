"""Judging a turn by searching to the end of the game."""

from dataclasses import dataclass, replace

from cpsolver.errors import InputError
from cpsolver.game.endgame import Endgame
from cpsolver.game.game import exchange_fault
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.win_chances import outcome
from cpsolver.lookahead.endgame.call import Room, searched
from cpsolver.lookahead.preconditions import check_two_racks, check_unseen
from cpsolver.lookahead.simulation.candidates import same_turn
from cpsolver.referee.judge import word_fault
from cpsolver.study.review.results import TurnReview
from cpsolver.study.review.turns import Judge, Recorded


@dataclass(frozen=True)
class ByEndgame:
    """A turn with more in the bag, or that the search cannot judge, is judged `otherwise`."""

    lexicon: Lexicon
    time_limit: float  # for each search
    most_in_bag: int
    otherwise: Judge

    def __call__(self, turn: TurnReview, position: Position, recorded: Recorded) -> TurnReview:
        made = recorded.made
        if position.bag_size > self.most_in_bag or made.exchanged or obstacle(position, recorded):
            return self.otherwise(turn, position, recorded)
        lexicon, room = self._accepting(made), Room(self.time_limit)
        best = own = searched(position, lexicon, room)
        if not (best.best and same_turn(best.best, made)):
            if position.bag_size and (best.not_weighed or best.status != "optimal"):
                return self.otherwise(turn, position, recorded)
            own = searched(position, lexicon, room, [made])
        if not position.bag_size and best.plays and own.plays:
            return _by_spread(turn, best, own)
        if best.status == own.status == "optimal":
            return _by_draws(turn, best, own)
        return self.otherwise(turn, position, recorded)

    def _accepting(self, made: Play) -> Lexicon:
        """A phony that stood was a word for both players."""
        if not word_fault(made, self.lexicon):
            return self.lexicon
        alphabet = self.lexicon.alphabet
        words = Lexicon.of(alphabet, [word.letters for word in made.words])
        return self.lexicon.changed(Lexicon.of(alphabet, []), words, self.lexicon.name)


def obstacle(position: Position, recorded: Recorded) -> str:
    """Why there is no looking ahead from a turn, or nothing."""
    if recorded.step.is_unnamed_exchange:
        return "the tiles exchanged are not recorded"
    try:
        check_two_racks(position, "looking ahead")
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


def _by_draws(turn: TurnReview, best: Endgame, own: Endgame) -> TurnReview:
    """The draws are counted as won or lost, so no points are."""
    ideal, reached = (each.plays[0].win or 0.0 for each in (best, own))
    lost = round(ideal - reached, 4)
    return replace(turn, best=best.best, missed=0, win=reached, win_lost=lost, is_proven=True)
