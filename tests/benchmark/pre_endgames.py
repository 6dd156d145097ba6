"""Whose choice wins more with two to six in the bag: that of `endgame`, or of a simulation."""

from itertools import count, islice
from statistics import fmean, stdev

import numpy as np

import cpsolver
from cpsolver.experiments.selfplay import SelfPlay, usual_player
from cpsolver.game.game import deal_game
from cpsolver.lookahead.endgame.searcher import EndgamePosition, Searcher, SharedMemory
from cpsolver.lookahead.word_graph import word_graph

POSITIONS, SECONDS, DEALS = 240, 3, 60


def close_positions(words):
    table = SelfPlay([usual_player(cpsolver.load_rules())] * 2, words)
    for seed in count():
        seen = (turn.position for turn in table.game(f"peg {seed}").turns)
        position = next((each for each in seen if 2 <= each.bag_size <= 6), None)
        if position and -90 < position.scores[0] - position.scores[1] < 50:
            position = cpsolver.position(cpsolver.write_cgp(position))  # with no last turn to read
            if 0.1 < cpsolver.simulate(position, top=4, rollouts=30).plays[0].win < 0.92:
                yield position


def result(game, searcher):
    """The mover's share of an endgame: proven if that is quick, and else by a narrow search."""
    for_a_tie = game.scores[1 - game.to_move] - game.scores[game.to_move]
    searcher.expect_more(5_000)
    for nodes, breadth, plays in ((1_500, 0, None), (10**9, 10, 25)):
        choices = searcher.choices(EndgamePosition.of(game))
        numbers = np.arange(len(choices.plays))[:plays]
        with searcher.within(nodes, breadth):
            goals = for_a_tie + 1, for_a_tie
            return fmean(searcher.first_to_reach(choices, numbers, x) is not None for x in goals)
    raise AssertionError


def wins(position, play, words):
    """Its share of some random games, in which nobody sees the bag."""
    player, tiles, shares = usual_player(position.rules), position.rack + position.unseen, []
    searcher = Searcher(position.board, word_graph(words), tiles, SharedMemory(224, 1))
    for seed in range(DEALS):
        game = deal_game(position, seed).after(play)
        while game.bag and not game.is_over:
            game = game.after(player.turn(game, words))
        if game.is_over:
            shares.append(np.sign(game.scores[0] - game.scores[1]) / 2 + 0.5)
        else:
            shares.append(abs(game.to_move - result(game, searcher)))
    return fmean(shares)


def pre_endgames():
    words, gains = cpsolver.load_words(), []
    for position in islice(close_positions(words), POSITIONS):
        searched = cpsolver.endgame(position, time_limit=SECONDS).best
        simulated = cpsolver.simulate(position, "score + leave", time_limit=SECONDS).best
        differ = searched.tiles_moved != simulated.tiles_moved
        gains.append(differ and wins(position, searched, words) - wins(position, simulated, words))
    margin = 196 * stdev(gains) / len(gains) ** 0.5
    yield f"the search's choice wins {100 * fmean(gains):+.1f} ± {margin:.1f} points more often"
