"""What a given play is worth to a question, by the same model that would have chosen it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.questions.algebra import Call
from cpsolver.questions.question import Question
from cpsolver.runtime.clock import Clock
from cpsolver.solver.candidates.of_position import Candidates
from cpsolver.solver.cpsat.exchange import exchange_model
from cpsolver.solver.cpsat.formulation import Formulation, Solution
from cpsolver.solver.cpsat.placement import slot_model
from cpsolver.solver.cpsat.running import optimize
from cpsolver.solver.measures.measured_question import MeasuredQuestion


def appraise(position: Position, play: Play, question: Question) -> tuple[int, ...] | None:
    """`Question.value` for a play from this rack, or None if a user's term forbids it.

    The play's words need not be in any list. A pass counts as an exchange of nothing.
    """
    terms = _terms(position, play, question)
    return None if terms is None else question.value(terms)


def appraised(position: Position, play: Play, question: Question) -> Play | None:
    """The play as the solver would have given it, or None if it fails a condition."""
    if (terms := _terms(position, play, question)) is None:
        return None
    return replace(
        play,
        leave=position.rack - play.given_up,
        objective=question.as_asked(question.value(terms)),
        terms={str(call): terms[call] for call in question.calls},
    )


def _terms(position: Position, play: Play, question: Question) -> Mapping[Call, int] | None:
    its_words = Lexicon.of(position.rules.alphabet, [word.letters for word in play.words])
    posed = MeasuredQuestion(question, Candidates(position, its_words), Clock())
    formulation = _placement(posed, play) if play.placed else _exchange(posed, play)
    found: list[Solution] = []
    optimize(
        formulation.model,
        posed.clock,
        lambda values: found.append(Solution.of(formulation, values)),
    )
    return found[0].terms if found else None


def _placement(posed: MeasuredQuestion, play: Play) -> Formulation:
    slots = posed.candidates.slots
    squares = [[slots.rules.number_of(square)] for square in play.placed]
    same = (slots.tiles == len(squares)) & (slots.squares[: len(squares)] == squares).all(axis=0)
    formulation = slot_model(posed, posed.candidates.tables.table(np.flatnonzero(same).tolist()))
    chosen = [int(part) for tile in play.placed.values() for part in tile]
    formulation.model.add_allowed_assignments(formulation.choices, [chosen])
    return formulation


def _exchange(posed: MeasuredQuestion, play: Play) -> Formulation:
    rack = posed.candidates.position.rack
    kept = rack - (play.exchanged or Rack.of(rack.alphabet))
    return exchange_model(
        posed, np.array([sum(posed.candidates.numbering.steps[kind] for kind in kept)])
    )
