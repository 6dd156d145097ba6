"""Plans, composed puzzles and recounts."""

import time
from random import Random
from statistics import median

import cpsolver
from cpsolver.experiments.selfplay import SelfPlay, usual_player
from tests.benchmark.solving import mid_game

THEMES = ["bingo == 1", "words >= 4 and tiles <= 5", "uses('Q') == 1 and uses('U') == 0"]


def timed(call, *given, **named):
    started = time.perf_counter()
    call(*given, **named)
    return time.perf_counter() - started


def summary(times):
    return f"median {median(times):.2f} s, at most {max(times):.2f} s, of {len(times)}"


def plans():
    words, random = cpsolver.load_words(), Random(0)
    for objective, turns, number in [("score", 2, 20), ("score + leave", 2, 5), ("score", 3, 3)]:
        times = []
        for position in mid_game(number=number):
            draws = "".join(random.sample(tiles := str(position.unseen).strip("?"), len(tiles)))
            times.append(
                cpsolver.plan(position, objective, turns=turns, draws=draws, words=words).seconds
            )
        yield f"{turns} turns of {objective}: {summary(times)}"


def composing():
    words = cpsolver.load_words()
    for theme in THEMES:
        yield f"ten with {theme}: {timed(cpsolver.compose, require=theme, words=words):.1f} s"


def recounts():
    rules, words = cpsolver.load_rules(), cpsolver.load_words()
    games = [SelfPlay([usual_player(rules)] * 2, words).game(str(seed)) for seed in range(20)]
    for wrong in range(3):
        times = []
        for number, game in enumerate(games):
            sheet = [turn.play.score for turn in game.turns]
            for turn in Random(number).sample(range(len(sheet)), wrong):
                sheet[turn] += 10
            times.append(timed(cpsolver.recount, cpsolver.position(game.board), sheet, words=words))
        yield f"{wrong} wrong: {summary(times)}"
