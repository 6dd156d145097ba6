"""Which plays are simulated: the best that CP-SAT finds, and those that are given."""

from collections.abc import Sequence
from dataclasses import replace

from cpsolver.game.answer import Answer
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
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
    """The `top` plays, those given and any that end the game, if they meet the conditions.

    With no play, there is the pass.
    """
    found = Answer(position, "no_play", (), 0, conflict=question.require)
    if top:
        options = Options(top, exchanges=True, time_limit=clock.left if clock else None)
        found = answer(position, lexicon, question, options)
        if found.status == "no_play" and not question.require:
            given = [*given, Play(position.board)]
    plays, warnings = list(found.plays), []
    if found.status == "time_limit":
        warnings.append("time ran out while the plays were picked, so better ones may be missing")
    for play in [*given, *(_last_scoreless_turns(position) if top else ())]:
        if any(same_turn(play, other) for other in plays):
            continue
        if allowed := appraised(position, lexicon, play, question):
            plays.append(allowed)
        elif play in given:
            warnings.append(f"{play.notation} does not meet the conditions, and is left out")
    return replace(found, plays=tuple(plays), warnings=tuple(warnings))


def _last_scoreless_turns(position: Position) -> list[Play]:
    """No objective sees that these may win. The best exchange of a size sheds the most value."""
    passing, rules = Play(position.board), position.rules
    if not position.ends_with(passing):
        return []
    tiles = sorted(position.rack, key=lambda kind: -rules.alphabet.values[kind])
    sizes = range(1, min(len(tiles), rules.most_exchanged(position.bag_size)) + 1)
    swaps = [Play(position.board, exchanged=Rack.of(rules.alphabet, tiles[:n])) for n in sizes]
    return [passing, *swaps]


def same_turn(play: Play, other: Play) -> bool:
    return (play.placed, play.exchanged) == (other.placed, other.exchanged)
