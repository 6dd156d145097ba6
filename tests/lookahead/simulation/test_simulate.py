"""Estimates against the truth, in games so small that every rack can be tried."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

import cpsolver
from tests.conftest import ROOT
from tests.games import faces_of, position_of, small_game

SMALL = small_game(8, side=(7, 7), copies=(5, 6), blanks=(1, 1), racks=(3, 3), words=(60, 60))
START = replace(position_of(SMALL, {}, "ABC"), scores=(3, 10))
TEMPO, SCALE = 4, 9
WINS = cpsolver.WinChances(START.rules.digest, (TEMPO,), (SCALE,))
TINY = {"words": cpsolver.load_words(SMALL.words, START.rules), "wins": WINS}
[REAL] = cpsolver.load_positions(ROOT / "data/examples/game.gcg", turn=9)


def leads_after(play, known=""):
    """For each rack that the other could hold, the lead after its best reply."""
    board = faces_of(START.rules, play.placed)
    hidden = SMALL.unseen({}) - Counter("ABC" + known)

    @cache
    def reply(rack):
        return max((SMALL.score(board, each) for each in SMALL.plays(board, rack)), default=0)

    racks = combinations(sorted(hidden.elements()), 3 - len(known))
    return [3 + play.score - 10 - reply(known + "".join(rack)) for rack in racks]


def chance(leads):
    return fmean(1 / (1 + math.exp(-(lead + TEMPO) / SCALE)) for lead in leads)


@pytest.mark.parametrize("known", ["", "?", "AAB"])
def test_the_estimates_come_to_the_mean_over_every_rack(known):
    position = cpsolver.position(START, opponent=known)
    found = cpsolver.simulate(position, top=4, plies=1, rollouts=3000, **TINY)
    for each in found.plays:
        leads = leads_after(each.play, known)
        error = 1e-9 if len(known) == 3 else 4 / math.sqrt(3000)
        assert each.win == pytest.approx(chance(leads), abs=error / 4)
        assert each.equity == pytest.approx(
            fmean(leads) + 7, abs=error * (max(leads) - min(leads) + 1) / 2
        )
    assert [each.rollouts for each in found.plays] == [3000] * 4
    assert [each.win for each in found.plays] == sorted((e.win for e in found.plays), reverse=True)


def test_the_intervals_cover():
    play = cpsolver.solve(START, words=TINY["words"]).best
    truth = chance(leads_after(play))
    runs = [
        cpsolver.simulate(START, play=play, plies=1, rollouts=400, seed=seed, **TINY).plays[0]
        for seed in range(200)
    ]
    assert 0.92 <= fmean(run.interval[0] <= truth <= run.interval[1] for run in runs) <= 0.995


def test_after_two_plies_the_other_is_to_move_and_both_leaves_count():
    """With no word to play, each keeps its blank and swaps the rest."""
    rules = cpsolver.load_rules(START.rules)
    copies = [[-5]] * len(SMALL.values) + [[30]]
    values = cpsolver.LeaveValues(rules.alphabet, copies, [[0] * len(copies)] * len(copies), [[0]])
    for mine, theirs, lead in [("AB?", "", -7 + 30), ("ABC", "?", -7 - 30)]:
        position = cpsolver.position(START, rack=mine, opponent=theirs)
        [found] = cpsolver.simulate(
            position, play="-AB", rollouts=5, leaves=values, wins=WINS, words=["AAAAAAA"]
        ).plays
        assert found.win == pytest.approx(1 - chance([-lead]))


@pytest.mark.parametrize(("scores", "win"), [("0/0", 0), ("30/0", 0.5), ("31/0", 1)])
def test_a_rollout_that_reaches_the_end_scores_the_ending(folder, scores, win):
    """AT for 2 draws QQ. Then ATSS for 4 goes out, and earns 2 x 14."""
    (folder / "few.toml").write_text(
        "board = ['....']\nstart = 'A1'\nrack_size = 2\nbingo_bonus = 0\nblanks = 0\n[tiles]\n"
        "A = {count = 1, value = 1}\nT = {count = 1, value = 1}\n"
        "S = {count = 2, value = 1}\nQ = {count = 2, value = 7}\n"
    )
    position = cpsolver.position(rack="AT", opponent="SS", scores=scores, rules="few.toml")
    [found] = cpsolver.simulate(position, play="1A AT", rollouts=3, words=["AT", "ATSS"]).plays
    assert (found.win, found.equity) == (win, 2 - 4 - 28)


def test_the_seed_fixes_the_result_whatever_the_jobs():
    def plays(**options):
        return cpsolver.simulate(START, top=6, **TINY, **options).plays

    assert plays(seed=1) == plays(seed=1, jobs=3) != plays(seed=2)


def test_plays_that_are_clearly_behind_are_dropped():
    first, *_, last = found = cpsolver.simulate(REAL).plays
    assert first.play.notation == "O4 IRISATE"
    assert (first.is_behind, last.is_behind) == (False, True)
    assert last.rollouts < first.rollouts < cpsolver.limits.USUAL_ROLLOUTS
    assert {each.play for each in found} == set(
        cpsolver.solve(REAL, "score + leave", top=15, exchanges=True).plays
    )


def test_conditions_and_objectives_pick_the_candidates():
    found = cpsolver.simulate(REAL, "leave", require="tiles == 0", top=3, play="O8 TAI", rollouts=2)
    assert [bool(each.play.exchanged) for each in found.plays] == [True] * 3
    assert found.warnings == ("O8 TAI does not meet the conditions, and is left out",)
    nothing = cpsolver.simulate(REAL, require=["tiles > 0", "score > 200"])
    assert (nothing.status, nothing.conflict, nothing.best) == ("no_play", ("score > 200",), None)


def test_moves_that_are_given_stand_alone_or_join_the_top():
    moves = ["O8 TAI", "-II", "-", "o8 tai", "O4 IRISATE"]
    for top, more in [(None, set()), (2, {"14A IRISATE"})]:
        found = cpsolver.simulate(REAL, play=moves, top=top, rollouts=2).plays
        assert sorted(each.play.notation for each in found) == sorted({*moves} - {"o8 tai"} | more)


def test_with_nothing_to_play_and_too_few_to_exchange_it_passes():
    [position] = cpsolver.load_positions(ROOT / "data/examples/game.gcg", turn=19)
    assert cpsolver.simulate(position, words=["QQ"], rollouts=2).best.notation == "-"


def test_ctrl_c_gives_the_table_as_it_stands():
    def press(now):
        if now.plays and now.plays[0].rollouts > 1:
            raise KeyboardInterrupt

    with pytest.raises(cpsolver.Interrupted) as stopped:
        cpsolver.simulate(START, top=3, rollouts=10**6, jobs=2, progress=press, **TINY)
    [rollouts] = {each.rollouts for each in stopped.value.so_far.plays}
    assert (stopped.value.so_far.status, 1 < rollouts < 10**6) == ("estimated", True)


def test_with_no_time_there_are_no_candidates():
    found = cpsolver.simulate(REAL, time_limit=0)
    assert (found.status, found.plays) == ("time_limit", ())
    given = cpsolver.simulate(REAL, top=3, play="O8 TAI", time_limit=0)
    assert (given.plays[0].rollouts, "time ran out" in given.warnings[0]) == (1, True)


def test_rules_that_have_no_model_are_warned_of():
    def warnings(position, **options):
        return " ".join(cpsolver.simulate(position, top=1, rollouts=1, **options).warnings)

    assert "no chances of winning are fitted" in warnings(START, words=SMALL.words)
    assert "score alone" in warnings(START, **TINY)
    for name in ("english", "wwf", "wordfeud", "super"):
        assert warnings(cpsolver.position(rack="AEINRST", rules=name)) == ""


@pytest.mark.parametrize(("rack", "lead", "best"), [("AEINRST", 50, "-"), ("AEINRQZ", -3, "-QZ")])
def test_a_scoreless_turn_that_ends_the_game_is_weighed(rack, lead, best):
    start = cpsolver.position(after="8G CAT", rack=rack, scores=(60 + lead, 60))
    found = cpsolver.simulate(replace(start, scoreless_turns=5), top=1, rollouts=30)
    wins = {each.play.notation: each.win for each in found.plays}
    assert wins[best] == 1 if best == "-" else wins[best] > wins["-"]
