"""What one job establishes, against every turn that the games of a tiny set reach."""

from functools import cache

import pytest

import cpsolver
from cpsolver.engine.clock import Clock
from cpsolver.tasks.record.anneal import Annealer
from cpsolver.tasks.record.cases import Cases, rough_bound
from cpsolver.tasks.record.frame import Frame
from cpsolver.tasks.record.jobs import Decide, Tighten, do
from cpsolver.tasks.record.puzzle import Puzzle
from cpsolver.tasks.record.result import replayed
from tests.games import rules_of
from tests.tasks.record.tiny import last_score, skeleton_of, tiny


@cache
def reached(seed):
    """The puzzle, and each skeleton after the opening with its highest score."""
    game, turns = tiny(seed)
    later = sorted((turn for turn in turns if turn[0]), key=lambda turn: game.score(*turn))
    puzzle = Puzzle(rules := rules_of(game), cpsolver.load_words(game.words, rules))
    return puzzle, {skeleton_of(*turn): game.score(*turn) for turn in later}


@pytest.mark.parametrize("seed", range(24))
def test_the_arithmetic_bounds_hold_for_every_turn(seed):
    puzzle, scores = reached(seed)
    cases, bounds = Cases(puzzle, Clock()), {}
    lowest = rough_bound(puzzle)
    while cases.bound >= 0:
        lowest = min(lowest, cases.bound)  # a case that waits is under all that was said of it
        if found := cases.step(-1):
            bounds[found[0]] = min(found[1], lowest)
    frames = cache(lambda case: Frame(puzzle, case, Clock()))
    game = tiny(seed)[0]
    mirrored = [*map("".join, zip(*game.layout, strict=True))], game.start[::-1]
    for skeleton, score in scores.items():
        if not skeleton.case.down or mirrored != (game.layout, game.start):
            assert score <= bounds[skeleton.case]
    for skeleton, score in list(scores.items())[-30:]:
        frame = frames(skeleton.case)
        assert score <= frame.ceilings[frame.options_in(skeleton)].min()


@pytest.mark.parametrize("dive", [False, True])
@pytest.mark.parametrize("seed", [0, 8, 10, 13])
def test_tightening_keeps_each_turn_in_doubt_or_under_the_bound(seed, dive):
    puzzle, scores = reached(seed)
    for case in list({skeleton.case: 0 for skeleton in reversed(scores)})[:6]:
        bound, doubtful, seen = rough_bound(puzzle), {}, ()
        for _ in range(4):
            outcome = do(puzzle, Clock(), Tighten(case, bound, seen, 0, -1, dive))
            bound, seen = outcome.bound, (*seen, *outcome.refuted, *outcome.doubtful)
            doubtful |= outcome.doubtful
            for skeleton in (each for each in scores if each.case == case):
                most = doubtful[skeleton].score if skeleton in doubtful else bound
                assert scores[skeleton] <= most


@pytest.mark.parametrize("seed", [0, 8, 10, 13])
def test_a_skeleton_that_annealing_misses_still_gets_its_game(monkeypatch, seed):
    monkeypatch.setattr(Annealer, "run", lambda *_: None)
    puzzle, scores = reached(seed)
    for skeleton, score in list(scores.items())[-3:]:
        outcome = do(puzzle, Clock(), Decide(skeleton, 0))
        assert not outcome.refuted
        assert last_score(tiny(seed)[0], replayed(puzzle, outcome.game)) == score
