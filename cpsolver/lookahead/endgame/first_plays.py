"""Which first plays are weighed: those given, or those that CP-SAT finds to meet conditions."""

from collections.abc import Iterable
from dataclasses import replace

from cpsolver.errors import IllegalPlay
from cpsolver.formats.turns import legal_turn
from cpsolver.game.answer import Answer
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.lookahead.endgame.searcher import Choices
from cpsolver.lookahead.packing import placed_by
from cpsolver.questions.question import Question
from cpsolver.runtime.clock import Clock


def legal_play(position: Position, lexicon: Lexicon, move: str | Play) -> Play:
    text = (move if isinstance(move, str) else move.notation).strip()
    if text.startswith("-") and text != "-":
        raise IllegalPlay(f"{text}: exchanges are not weighed at the end of a game")
    return legal_turn(position, lexicon, move)


def meeting(position: Position, lexicon: Lexicon, question: Question, clock: Clock) -> Answer:
    """Every play that meets a question's conditions, and the pass if it does."""
    from cpsolver.solver.appraise import appraise  # only conditions need OR-Tools
    from cpsolver.solver.search.answering import Options, answer

    found = answer(position, lexicon, question, Options(top=None, time_limit=clock.left))
    passing = Play(position.board)
    for text in question.require:
        if appraise(position, lexicon, passing, Question((), text, question.own_terms)) is None:
            return replace(found, conflict=tuple(dict.fromkeys([*found.conflict, text])))
    return replace(found, plays=(*found.plays, passing))


def among(choices: Choices, plays: Iterable[Play], position: Position) -> Choices:
    wanted = {play.placed for play in plays}
    listed = map(choices.play, range(len(choices.plays)))
    return choices.only([placed_by(play, position.rules) in wanted for play in listed])
