"""Starting a game, and taking its turns as players type them."""

from dataclasses import replace

from cpsolver import limits
from cpsolver.arguments import checked
from cpsolver.errors import IllegalPlay, InputError
from cpsolver.formats.move import read_rack
from cpsolver.formats.positions import make_move, position
from cpsolver.formats.rulefile import RulesLike
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.game import Game, dealt_from
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.referee.judge import word_fault


@checked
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
        if not 2 <= players <= limits.PLAYERS:
            raise InputError(f"the number of players must be from 2 to {limits.PLAYERS}")
        if any(start.scores):
            raise InputError(f"the position has scores for {len(start.scores)} players")
        start = position(replace(start, scores=(0,) * players))
    return dealt_from(start, seed if isinstance(seed, str) else int(seed))


@checked
def take_turn(game: Game, move: str | Play, *, words: WordsLike = None) -> Game:
    """The game after a move such as "8H QUIZ", "-QV" to exchange or "-" to pass, or after a play.

    What the rules forbid raises IllegalPlay. Words are checked only if a list is given.
    """
    if isinstance(move, Play):
        play = move
    elif (move := move.strip()).startswith("-"):
        play = Play(game.board, exchanged=read_rack(move[1:], game.rules) or None)
    else:
        play = make_move(game.board, move)
    if words is not None and (fault := word_fault(play, load_words(words, game.rules))):
        raise IllegalPlay(fault)
    return game.after(play)
