"""The line of play to the end of the game, turn by turn through the referee."""

import numpy as np

from cpsolver.game.game import Game
from cpsolver.game.lexicon import Lexicon
from cpsolver.lookahead.endgame.searcher import Searcher, Standoff
from cpsolver.lookahead.packing import refereed
from cpsolver.lookahead.pieces import PackedPlay


def played_on(
    searcher: Searcher, lexicon: Lexicon, game: Game, play: PackedPlay, gain: int | None
) -> Game:
    """Each player holds to the first play's gain or, given none, takes the likeliest play."""
    while True:
        game = game.after(refereed(play, game.board, game.racks[game.to_move], lexicon))
        if game.is_over:
            return game
        choices, found = searcher.choices(Standoff.of(game)), None
        if gain is not None:
            gain = int(play.score) - gain
            found = searcher.first_to_reach(choices, np.arange(len(choices.plays)), gain)
        play = choices.play(found or 0)


def gain_over(game: Game) -> int:
    """What seat 0 has gained in a game that is played out."""
    points = [(turn.seat, turn.play.score) for turn in game.turns]
    points += [(ending.seat, ending.points) for ending in game.ending]
    return sum(-number if seat else number for seat, number in points)
