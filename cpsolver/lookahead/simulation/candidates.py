"""Which plays are simulated: the best that CP-SAT finds, and those that are given."""

from collections.abc import Sequence
from dataclasses import replace

from cpsolver.game.answer import Answer
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.questions.question import Question
from cpsolver.runtime.clock import Clock
from cpsolver.solver.appraise import appraised
from cpsolver.solver.search.answering import Options, answer


def candidates_for(
    position: Position,
    lexicon: Lexicon,
    question: Question,
    top: int | None,
    given: Sequence[Play] = (),
    clock: Clock | None = None,
) -> Answer:
    """The `top` plays and those given that meet the conditions. With no play, the pass."""
    found = Answer(position, "no_play", (), 0, conflict=question.require)
    if top:
        options = Options(top, exchanges=True, time_limit=clock.left if clock else None)
        found = answer(position, lexicon, question, options)
        if found.status == "no_play" and not question.require:
            given = [*given, Play(position.board)]
    plays, warnings = list(found.plays), []
    if found.status == "time_limit":
        warnings.append("time ran out while the plays were picked, so better ones may be missing")
    for play in given:
        if any(same_turn(play, other) for other in plays):
            continue
        if allowed := appraised(position, lexicon, play, question):
            plays.append(allowed)
        else:
            warnings.append(f"{play.notation} does not meet the conditions, and is left out")
    return replace(found, plays=tuple(plays), warnings=tuple(warnings))


def same_turn(play: Play, other: Play) -> bool:
    return (play.placed, play.exchanged) == (other.placed, other.exchanged)
