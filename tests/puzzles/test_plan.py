"""Plans, against trying every series of plays."""

import json
from collections import Counter
from random import Random

import pytest

import cpsolver
from tests import oracle
from tests.games import faces_of, position_of, small_turn

# The objectives, and the conditions on each play and on the last; then the same for the oracle.
ANY = lambda *_: True  # noqa: E731
QUESTIONS = [
    (["score"], [], [], lambda score, tiles: (score,), ANY, ANY),
    (["2*score"], ["tiles <= 2"], [], lambda score, tiles: (2 * score,), lambda n, _: n <= 2, ANY),
    (["score"], [], ["kept_tiles == 0"], lambda score, _: (score,), ANY, lambda _, kept: not kept),
    (["score", "-tiles"], [], [], lambda score, tiles: (score, -tiles), ANY, ANY),
    (["score - 4*tiles"], [], ["tiles > 1"], lambda s, n: (s - 4 * n,), ANY, lambda n, _: n > 1),
]


def refilled(game, rack, play, draws):
    kept = list((Counter(rack) - oracle.spent(play)).elements())
    wanted = game.rack_size - len(kept)
    return kept, "".join(kept) + draws[:wanted], draws[wanted:]


def best(game, board, rack, draws, turns, question):
    """The best value, and the negative of the fewest turns that reach it; or None."""
    *_, value_of, each, last = question
    found = []
    for play in game.plays(board, rack):
        kept, *after = refilled(game, rack, play, draws)
        if each(len(play), kept):
            value = value_of(game.score(board, play), len(play))
            found += [(value, -1)] * bool(last(len(play), kept))
            if turns > 1 and (rest := best(game, board | play, *after, turns - 1, question)):
                found.append((tuple(map(sum, zip(value, rest[0], strict=True))), rest[1] - 1))
    return max(found, default=None)


@pytest.mark.parametrize("seed", range(60))
def test_the_best_series_is_that_of_brute_force(seed):
    (game, board, rack), question = small_turn(seed), QUESTIONS[seed % len(QUESTIONS)]
    rack, turns = rack[:3], 3 if seed % 3 == 0 else 2
    draws = "".join(Random(seed).choices(list(game.values), k=seed % 4))[: 5 - turns]
    position = position_of(game, board, rack)
    asked = {"require": question[1], "finally_": question[2], "words": game.words}
    plan = cpsolver.plan(position, *question[0], turns=turns, draws=draws, **asked)
    expected = best(game, board, rack, draws, turns, question)
    assert plan.status == ("optimal" if expected else "no_play")
    assert (plan.objective, -len(plan.line)) == (expected or ((), 0))
    for play in plan.line:
        placed = faces_of(position.rules, play.placed)
        assert game.is_legal(board, placed) and not oracle.spent(placed) - Counter(rack)
        board, (_, rack, draws) = board | placed, refilled(game, rack, placed, draws)


POSITION = cpsolver.position(after="8G CAT", rack="SAZERET")


def test_a_stop_gives_a_true_bound():
    whole = cpsolver.plan(POSITION, draws="QUIDLNO")

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(cpsolver.Interrupted) as interruption:
        cpsolver.plan(POSITION, draws="QUIDLNO", turns=3, progress=stop)
    stopped = interruption.value.so_far
    assert (stopped.status, stopped.line) == ("time_limit", whole.line)
    at_once = cpsolver.plan(POSITION, draws="QUIDLNO", time_limit=0)
    assert (at_once.status, at_once.line) == ("time_limit", ()) and at_once.bound >= whole.score


def test_the_command(cli):
    ran = cli(
        "plan", "--after", "8G CAT", "--rack", "VEXIS", "--finally", "kept_tiles == 0", "--json"
    )
    plan = json.loads(ran.out)
    assert plan["status"] == "optimal" and plan["line"][-1]["leave"] == ""
    assert plan["score"] == sum(play["score"] for play in plan["line"])
    assert cli("plan", "--rack", "AT", "--turns", "9").status == 2
    assert "the draws '7'" in cli("plan", "--rack", "AT", "--draws", "7").err


def test_a_longer_series_that_only_ties_on_score_may_win_on_the_next_objective():
    position, words = cpsolver.position(rack="???"), ["AT", "CAT"]
    plan = cpsolver.plan(position, "score", "words", words=words)
    assert (plan.objective, len(plan.line)) == ((0, 2), 2)
