import json
import subprocess
import sys

import pytest

EXAMPLE = "data/examples/endgame.cgp"
PUZZLE = ["endgame", "--after", "8G CAT", "--empty-bag", "--opponent", "Q", "--rack"]


def test_two_stuck_players_pass(cli, folder):
    found = json.loads(cli(*PUZZLE, "V", "--scores", "1/9", "--json", "--svg", "e.svg").out)
    assert (found["gain"], found["spread"], found["bounds"]) == (6, -2, [6, 6])
    assert [(play["notation"], play["tiles"]) for play in found["line"]] == [("-", [])] * 6
    assert "gains +6" in (folder / "e.svg").read_text()
    assert "a pass gains +6, and loses by 2" in cli(*PUZZLE, "V", "--scores", "1/9").out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["endgame", "--rack", "AT"], 2, "simulate"),
        (["endgame", EXAMPLE, "--rack", "ZZ"], 2, "extra"),
        (["endgame", EXAMPLE, "--opponent", "ZZ"], 2, "the other rack ZZ has"),
        (["endgame", EXAMPLE, "--scores", "1/2/3"], 2, "two players"),
        ([*PUZZLE, "S", "--play", "J8 E"], 1, "the rack S lacks E"),
        ([*PUZZLE, "X", "--play", "J8 X"], 1, "not in the word list: CATX"),
        ([*PUZZLE, "S", "--play", "-S"], 1, "too few for an exchange"),
        ([*PUZZLE, "S", "--play", "-"], 0, ""),
    ],
)
def test_endings(cli, arguments, status, message):
    ran = cli(*arguments)
    assert (ran.status, message in ran.err) == (status, True), ran.err


def test_solve_points_to_it(cli):
    assert "cpsolver endgame" in cli("solve", EXAMPLE).out
    assert "cpsolver endgame" not in cli("solve", "--rack", "AT").out


@pytest.mark.parametrize(
    ("call", "unneeded"),
    [
        ([*PUZZLE, "S"], "ortools"),
        (["solve", EXAMPLE], "numba"),
        (["-h"], "numba"),
        (["simulate", "--rack", "AEINRST", "--rollouts", "2"], "matplotlib"),
        (["compare", "score", "score", "--games", "1"], "ortools"),
    ],
)
def test_a_new_process_compiles_nothing_and_loads_only_what_it_needs(cli, call, unneeded):
    cli(*call)
    code = f"import sys, cpsolver.cli.main as m; print(m.run({call}), {unneeded!r} in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], text=True, capture_output=True, check=True)
    assert (ran.stdout.endswith("0 False\n"), ran.stderr) == (True, "")
