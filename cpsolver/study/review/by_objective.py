"""Judging a turn by how far it fell short on an objective."""

from dataclasses import replace
from fractions import Fraction

from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.questions.question import Question
from cpsolver.solver.appraise import appraise
from cpsolver.solver.search.answering import Options, answer
from cpsolver.study.review.habits import plain
from cpsolver.study.review.results import TurnReview
from cpsolver.study.review.turns import Recorded, not_judged


def by_objective(
    lexicon: Lexicon, question: Question, turn: TurnReview, position: Position, recorded: Recorded
) -> TurnReview:
    best = answer(position, lexicon, question, Options(exchanges=True)).best
    worth = appraise(position, lexicon, recorded.made, question)
    whole_rack = Play(position.board, exchanged=position.rack)
    if worth is None or (
        recorded.step.is_unnamed_exchange
        and worth != appraise(position, lexicon, whole_rack, question)
    ):
        return not_judged(replace(turn, best=best), "its objective is not known")
    ideal = question.value_of(best) if best else worth
    missed = plain(Fraction(max(0, ideal[0] - worth[0]), question.sums[0].scale))
    played = turn.played and replace(turn.played, objective=question.as_asked(worth))
    return replace(turn, best=best, missed=missed, played=played)
