"""How the opponent chooses its turn, at each strength. docs/practice.md has their results."""

from typing import NamedTuple

import cpsolver
from cpsolver import limits
from cpsolver.errors import InputError, quoted
from cpsolver.game import Lexicon, Play, Position, Rack, WinChances
from cpsolver.questions.question import usual_objective


class Strength(NamedTuple):
    """One way to choose a turn."""

    meaning: str
    objective: str = ""  # with none it weighs the tiles kept, where the rules have leave values
    looks_ahead: bool = False


STRENGTHS = {
    "gentle": Strength("aims at 12 points a turn", "-abs(score - 12)"),
    "casual": Strength("lays at most four tiles", "score - 1000*(tiles > 4)"),
    "greedy": Strength("takes the highest score", "score"),
    "strong": Strength("weighs the tiles that it keeps"),
    "best": Strength("simulates, and searches the endgame", looks_ahead=True),
}


def strength_called(name: str) -> Strength:
    if name not in STRENGTHS:
        raise InputError(f"there is no strength called {quoted(name)}")
    return STRENGTHS[name]


def chosen_turn(
    strength: Strength, position: Position, lexicon: Lexicon, wins: WinChances | None = None
) -> Play:
    if not position.rack:  # under rules with last turns, going out does not end the game
        return Play(position.board)
    if strength.looks_ahead and (play := _by_looking_ahead(position, lexicon, wins)):
        return play
    objective = strength.objective or usual_objective(position.rules)
    found = cpsolver.solve(position, objective, words=lexicon, exchanges=not strength.objective)
    return found.best or _scoreless_turn(position)


def _by_looking_ahead(position: Position, lexicon: Lexicon, wins: WinChances | None) -> Play | None:
    """None if the rules are too large to simulate, or if time ran out before any answer."""
    from cpsolver.lookahead.playout.driver import too_large  # it loads numba

    if too_large(position.rules):
        return None
    seconds = limits.OPPONENT_SECONDS
    return cpsolver.simulate(position, words=lexicon, wins=wins, time_limit=seconds).best


def _scoreless_turn(position: Position) -> Play:
    """Exchange as many tiles as the bag allows, or else pass."""
    tiles = list(position.rack)[: position.rules.most_exchanged(position.bag_size)]
    return Play(position.board, exchanged=Rack.of(position.rules.alphabet, tiles) or None)
