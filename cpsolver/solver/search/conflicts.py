"""Why there is no play: a set of conditions that rules them all out, with none to spare."""

from cpsolver.questions.question import Question
from cpsolver.solver.measures.measured_question import MeasuredQuestion
from cpsolver.solver.search.best_first import best_play
from cpsolver.solver.search.replies import WithReplies


def minimal_conflict(posed: MeasuredQuestion, exchanges: bool) -> tuple[str, ...]:
    """Drop each suspect in turn, and for good if the others still rule out every play.

    The suspects are the conditions, and users' terms in the objectives, which may add constraints.
    """
    asked = posed.question
    in_objectives = dict.fromkeys(call for total in asked.sums for call in total.calls())
    own = [call for call in in_objectives if asked.catalogue.term(call).kind == "general"]
    suspects = [(text, text) for text in asked.require]
    suspects += [(str(call), f"{call} < 0 or {call} >= 0") for call in own]  # only its constraints

    def clash(some: list[tuple[str, str]]) -> bool:
        question = Question(["0"], [condition for _, condition in some], asked.own_terms)
        return not best_play(WithReplies(question, posed.candidates, posed.clock), exchanges)

    needed: list[tuple[str, str]] = []
    while suspects:
        suspect = suspects.pop()
        if not clash(suspects + needed):
            needed.insert(0, suspect)
            # Finding a play is quick and proving that there is none is slow, so try for just once.
            if len(suspects) > 1 and clash(needed):
                break
    return tuple(name for name, _ in needed)
