"""Comparing objectives and fitting leaves, on a game small enough to play in a moment."""

import random
from functools import partial

import pytest
from distributed import LocalCluster

import cpsolver
from cpsolver.errors import log
from cpsolver.experiments.match import win_rate_interval
from cpsolver.runtime.workers import in_order
from tests.games import rules_of, small_game

GAME = small_game(3, side=(7, 7), copies=(4, 6), blanks=(1, 1), racks=(3, 3), words=(60, 60))
SMALL = {"rules": rules_of(GAME), "words": GAME.words}


def test_an_objective_against_itself_is_even():
    result = cpsolver.compare("score", "score", games=6, **SMALL)
    assert (result.win_rate, result.spread, result.within_noise) == (0.5, 0, True)


def test_the_better_objective_wins_and_the_games_pass_the_check(tmp_path):
    result = cpsolver.compare("score", "tiles - score", games=20, save=tmp_path, **SMALL)
    reports = [cpsolver.check(path, **SMALL) for path in tmp_path.iterdir()]
    assert result.interval[0] > 0.5
    assert [report.findings for report in reports] == [()] * 20
    cpsolver.plot(result, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_results_follow_the_seed_and_not_the_workers(caplog):
    def match(**options):
        return cpsolver.compare("score", "tiles", games=6, **SMALL, **options)

    def tuned(**options):
        return cpsolver.tune(
            "w*tiles", vary="w=-1:1:2", against="tiles", games=2, **SMALL, **options
        )

    with LocalCluster(
        host="127.0.0.1", n_workers=1, threads_per_worker=1, dashboard_address=None
    ) as cluster:
        on_cluster = match(cluster=cluster.scheduler_address)
        assert tuned(cluster=cluster.scheduler_address) == tuned()
        with in_order(
            partial(log.warning, "task %s"), "ab", cluster=cluster.scheduler_address
        ) as done:
            assert list(done) == [None, None]
    assert [said for said in caplog.messages if said.startswith("task")] == ["task a", "task b"]
    assert match() == match(jobs=2) == on_cluster != match(seed=1)


def test_a_cluster_with_no_workers_is_named(cli, monkeypatch):
    monkeypatch.setattr("cpsolver.runtime.workers._CLUSTER_WAIT", 1)
    with LocalCluster(host="127.0.0.1", n_workers=0, dashboard_address=None) as cluster:
        ran = cli("compare", "score", "tiles", "--cluster", address := cluster.scheduler_address)
    assert (ran.status, f"the cluster at {address} has no workers" in ran.err) == (2, True)


def test_an_interrupted_match_reports_its_games():
    def stop(done, _):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(cpsolver.Interrupted) as stopped:
        cpsolver.compare("score", "tiles", games=100, progress=stop, **SMALL)
    assert stopped.value.so_far == cpsolver.compare("score", "tiles", games=4, **SMALL)


def test_the_interval_covers_the_truth_when_the_games_of_a_pair_go_together():
    rng, covered = random.Random(0), 0
    for _ in range(400):
        spreads = [spread for _ in range(100) for spread in [rng.choices([1, -1], [6, 4])[0]] * 2]
        low, high = win_rate_interval(spreads)
        covered += low <= 0.6 <= high
    assert 0.92 <= covered / 400 <= 0.98


def test_fitted_values_repeat_and_serve_the_leave_term():
    values = cpsolver.fit_leaves(games=10, seed=1, **SMALL)
    assert (values.alone() == cpsolver.fit_leaves(games=10, seed=1, **SMALL).alone()).all()
    position = cpsolver.position(
        rack="AB", rules=cpsolver.load_rules(SMALL["rules"], leaves=values)
    )
    swaps = cpsolver.solve(
        position, "leave", require="tiles == 0", exchanges=True, top=None, words=GAME.words
    )
    worth = {str(play.leave): play.terms["leave"] for play in swaps.plays}
    assert [worth["A"], worth["B"]] == values.alone()[:2].round().tolist()


def test_ctrl_c_in_the_first_game_gives_no_result_of_another_kind():
    @cpsolver.term
    def pressed(play):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        cpsolver.compare("pressed", "score", models=pressed, **SMALL)
    assert not isinstance(stopped.value, cpsolver.Interrupted)


def test_saving_the_games_does_not_change_them(tmp_path):
    unsaved = cpsolver.compare("score", "-score", games=9, **SMALL)
    assert unsaved == cpsolver.compare("score", "-score", games=9, save=tmp_path, **SMALL)
    assert unsaved.win_rate > 0.8


@pytest.mark.parametrize("objective", ["score + leave", "score + leave + tiles/1000"])
def test_the_second_can_have_its_own_leaves(objective):
    """It hoards its tiles, and so scores little."""
    alphabet = SMALL["rules"].alphabet
    pairs = [[0] * len(alphabet.kinds)] * len(alphabet.kinds)
    plain, hoarding = (
        cpsolver.LeaveValues(alphabet, [[worth]] * len(pairs), pairs, [[0]]) for worth in (0, 999)
    )
    result = cpsolver.compare(
        objective, objective, games=4, leaves=plain, second_leaves=hoarding, **SMALL
    )
    assert result.points_per_turn[0] > 1.5 * result.points_per_turn[1]


def test_simulating_mends_a_poor_choice_of_plays():
    wins = cpsolver.fit_wins(games=100, **SMALL)
    result = cpsolver.compare("tiles", "tiles", games=16, simulate=10, wins=wins, **SMALL)
    assert (result.objectives[0], result.spread > 10) == ("tiles, simulated", True)


def test_a_player_who_misses_plays_scores_less_and_each_side_is_named():
    options = {"games": 6, **SMALL}
    careful, careless = (cpsolver.compare("score", "score", misses=m, **options) for m in (0, 0.8))
    assert sum(careless.points_per_turn) < 0.9 * sum(careful.points_per_turn)
    both = {"simulate": 3, "second_simulate": 3, **options}
    blind, reading = (cpsolver.compare("score", "score", infer=x, **both) for x in (False, True))
    assert reading.objectives == ("score, simulated with inference", "score, simulated")
    assert blind.spread == 0 and reading.spreads != blind.spreads
