"""Starting a game, and taking its turns as players type them."""

from dataclasses import replace

from cpsolver import limits
from cpsolver.arguments import check_range, public
from cpsolver.errors import IllegalPlay, InputError
from cpsolver.game import Play, Position
from cpsolver.game.game import Game, deal_game
from cpsolver.referee.judge import word_fault
from .moves import read_turn
from .positions import position
from .rules import RulesLike
from .wordlist import WordsLike, load_words


@public
def new_game(
    start: Position | None = None,
    *,
    players: int | None = None,
    seed: int | str = 0,
    rules: RulesLike = None,
) -> Game:
    """A game from the empty board, or from a position, whose mover takes seat 0.

    The seed decides every tile that is dealt or drawn. By default there is a player for each of
    the position's scores, and so usually two.
    """
    start = position(start, rules=rules)
    if players is not None and players != len(start.scores):
        check_range("players", players, 2, limits.PLAYERS)
        if any(start.scores):
            raise InputError(f"the position has scores for {len(start.scores)} players")
        start = position(replace(start, scores=(0,) * players))
    return deal_game(start, seed if isinstance(seed, str) else int(seed))


@public
def take_turn(game: Game, move: str | Play, *, words: WordsLike = None) -> Game:
    """The game after a move such as "8H QUIZ", "-QV" to exchange or "-" to pass, or after a play.

    What the rules forbid raises IllegalPlay. Words are checked only if a list is given.
    """
    play = move if isinstance(move, Play) else read_turn(game.position, move)
    if words is not None and (fault := word_fault(play, load_words(words, game.rules))):
        raise IllegalPlay(fault)
    return game.after(play)
