"""The two built-in terms that need more than a file in models/ can reach."""

from cpsolver.game.play import Play
from cpsolver.questions.term import Term


def bag(in_bag: int) -> int:
    """The number of tiles in the bag before the play."""
    return in_bag


def reply(best: Play | None) -> int:
    """The highest reply that any rack allows; 0 if there is none, or the game is over."""
    return best.score if best else 0


TERMS = Term(bag, "bag"), Term(reply, "reply")
