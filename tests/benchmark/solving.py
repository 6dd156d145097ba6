"""Warm solves in one process. What is compared runs turn about, so that noise hits both alike."""

import gc
import random
import time
from dataclasses import replace
from functools import cache, partial
from itertools import count, islice
from statistics import fmean

import cpsolver
from cpsolver.experiments.players import Player
from cpsolver.experiments.selfplay import SelfPlay
from cpsolver.questions.question import Question
from tests.games import faces_of, game_of


def seconds(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def played(rules, lexicon, number):
    table = SelfPlay([Player(Question(), rules)] * 2, lexicon)
    games = (table.game(f"benchmark {seed}") for seed in count())
    return list(islice((turn.position for game in games for turn in game.turns), number))


@cache
def positions():
    """1,000 turns of self-play, with the bundled list."""
    found = played(cpsolver.load_rules(), cpsolver.load_words(), 1000)
    gc.freeze()  # as the command line does
    return found


def mid_game(blanks=0, number=100):
    dice, alphabet = random.Random(0), positions()[0].rules.alphabet
    usual = [p for p in positions() if p.board.tiles and p.bag_size and not p.rack.blanks]
    for position in dice.sample(usual, number):
        tiles = dice.sample(list(position.rack), 7 - blanks) + [alphabet.blank] * blanks
        yield replace(position, rack=cpsolver.Rack.of(alphabet, tiles))


def blanks():
    rules = cpsolver.load_rules()
    oracle = game_of(rules, cpsolver.load_words())
    oracle.plays({}, "A")  # builds its trie
    for held in range(3):
        ours = theirs = 0
        for position in mid_game(held, 40):
            board = faces_of(rules, position.board.tiles)
            started = time.perf_counter()
            best = max(
                oracle.score(board, play) for play in oracle.plays(board, str(position.rack))
            )
            theirs += time.perf_counter() - started
            answer = cpsolver.solve(position)
            ours += answer.seconds
            assert answer.best.score == best
        yield f"{held} held: {ours / 40 * 1e3:.1f} ms, {theirs / ours:.0f} times the oracle's speed"


@cpsolver.term
def sibilants(play):
    return play.uses("S") + play.uses("Z")


@cpsolver.term
def rarest(play):
    fewest = play.model.new_int_var(0, 7, "")
    play.model.add_min_equality(fewest, [play.uses("E"), play.uses("A") + play.uses("?")])
    return fewest


def questions():
    asked = {
        text: partial(lambda text, p: cpsolver.solve(p, text, models=[sibilants, rarest]), text)
        for text in (
            *("score", "score + leave", "score - 5*opens", "score - 25*blanks + 8*uses('S')"),
            *("length + words + tiles + bingo", "score - kept_value - 3*kept_vowels"),
            *("score + 20*covers('H15')", "score + 20*matches('*ING')"),
            *("score + 5*sibilants", "score + 5*rarest"),
        )
    }
    asked["any rack"] = lambda position: cpsolver.solve(
        replace(position, rack=position.rack - position.rack), any_rack=True
    )
    times = [[seconds(partial(ask, position)) for ask in asked.values()] for position in mid_game()]
    means = list(map(fmean, zip(*times, strict=True)))
    for text, mean in zip(asked, means, strict=True):
        yield f"{text}: {mean * 1e3:.1f} ms, {mean / means[0]:.1f} times score"


def slowest():
    times = [seconds(partial(cpsolver.solve, position)) for position in positions()]
    yield f"of {len(times):,} positions {max(times) * 1e3:.0f} ms; mean {fmean(times) * 1e3:.1f} ms"


def listing():
    for held, number in ((0, 20), (2, 3)):
        answers = [cpsolver.solve(position, top=None) for position in mid_game(held, number)]
        plays = sum(len(answer.plays) for answer in answers)
        each = sum(answer.seconds for answer in answers) / plays
        yield f"{held} blanks: {each * 1e3:.2f} ms a play, {plays // number:,} plays a position"


def large_rules():
    english, big = cpsolver.load_rules(), cpsolver.load_rules("super")
    wide = tuple((row * 2)[:26] for row in (big.layout * 2)[:26])
    cases = {
        "a 26x26 board": replace(big, layout=wide, start=cpsolver.Square(13, 13)),
        "a rack of 15": replace(english, rack_size=15),
    }
    turns = {
        name: played(rules, cpsolver.load_words(None, rules), 100) for name, rules in cases.items()
    }
    for name, some in (turns | {"seven blanks": list(mid_game(7))}).items():
        times = [seconds(partial(cpsolver.solve, position)) for position in some]
        yield f"{name}: mean {fmean(times) * 1e3:.1f} ms, slowest {max(times) * 1e3:.0f} ms"
