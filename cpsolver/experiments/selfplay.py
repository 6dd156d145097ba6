"""One whole game between questions, with every turn chosen by the solver."""

from collections.abc import Sequence

from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.formats.turns import new_game
from cpsolver.game.game import Game
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.rules import Rules
from cpsolver.questions.question import Question
from cpsolver.solver.search.answering import Options, answer


def game_numbers(games: int) -> range:
    if not 1 <= games <= limits.GAMES:
        raise InputError(f"the number of games must be from 1 to {limits.GAMES:,}")
    return range(games)


def played_out(rules: Rules, lexicon: Lexicon, players: Sequence[Question], seed: str) -> Game:
    """The seed alone decides the bag."""
    game = new_game(players=len(players), seed=seed, rules=rules)
    while not game.is_over:
        position = game.position
        best = answer(position, lexicon, players[game.to_move], Options(exchanges=True)).best
        game = game.after(best or Play(game.board, leave=position.rack))
    return game
