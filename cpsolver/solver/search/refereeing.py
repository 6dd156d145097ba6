"""Every play that the solver proposes passes the referee, and a disagreement is no answer."""

from dataclasses import replace

from cpsolver.errors import IllegalPlay, InternalError
from cpsolver.game.play import Play
from cpsolver.referee.judge import judge, word_fault
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.cpsat.formulation import Move


def refereed(candidates: Candidates, move: Move, score: int) -> Play:
    board, known = candidates.position.board, candidates.position.rack
    try:
        play = judge(board, move.placed) if move.exchanged is None else Play(board)
    except IllegalPlay as error:
        raise InternalError(f"the referee rejects a play at {move.slot}: {error}") from error
    spent = move.exchanged or play.spent
    fits = candidates.pool.allows(spent)
    if not fits or word_fault(play, candidates.lexicon) or play.score != score:
        raise InternalError(f"the referee and the solver disagree about {play.notation}")
    rack = spent + (known - spent) if candidates.any_rack else None
    return replace(play, leave=known - spent, exchanged=move.exchanged, rack=rack)
