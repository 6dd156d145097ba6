"""What reading the other rack costs, and what it gains in a turn."""

from itertools import islice, pairwise
from statistics import fmean, median, stdev

import cpsolver
from cpsolver.experiments.selfplay import SelfPlay, usual_player

TURNS = 1_200


def turns_and_leaves():
    """Positions from self-play, each with the tiles that the other player had really kept."""
    table = SelfPlay([usual_player(cpsolver.load_rules())] * 2, cpsolver.load_words())
    for seed in range(TURNS):
        turns = table.game(f"inference {seed}").turns
        for before, turn in list(pairwise(turns))[seed % 3 :: 3]:
            if turn.position.bag_size > 6 and (kept := before.position.rack - before.play.given_up):
                yield turn.position, kept


def gain(position, kept):
    """The chance of winning that inference adds, by other rollouts against the true leave."""
    reading, blind = (
        cpsolver.simulate(position, top=8, rollouts=200, infer=x).best for x in (True, False)
    )
    if reading == blind:
        return 0
    truth = cpsolver.position(position, opponent=kept)
    judged = cpsolver.simulate(truth, play=[reading, blind], rollouts=600, seed=1, infer=False)
    wins = {each.play.notation: each.win for each in judged.plays}
    return wins[reading.notation] - wins[blind.notation]


def inference():
    turns = list(islice(turns_and_leaves(), TURNS))
    times = [cpsolver.infer(position).seconds for position, _ in turns[:200]]
    yield f"200 turns: median {median(times):.2f} s, at most {max(times):.2f} s"
    gains = [100 * gain(*turn) for turn in turns]
    margin = 1.96 * stdev(gains) / len(gains) ** 0.5
    yield f"{fmean(gains):+.3f} ± {margin:.3f} points of winning chance a turn"
