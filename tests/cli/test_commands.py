import json
import subprocess
import sys

import pytest

import cpsolver

PUZZLES = "data/examples/puzzles.cgp"


def test_solve_answers_each_line_in_order_whatever_the_jobs(cli, folder):
    def answers(*options):
        lines = cli("solve", PUZZLES, "--json", *options).out.splitlines()
        return [(answer["cgp"], answer["plays"]) for answer in map(json.loads, lines)]

    assert [cgp for cgp, _ in answers()] == (folder / PUZZLES).read_text().splitlines()
    assert answers("--jobs", 2) == answers()


def test_a_play_as_json(cli):
    play = json.loads(
        cli("score", "--after", "8G FOR", "--rack", "ABE?", "--play", "J8 E", "--json").out
    )
    assert play == {
        "notation": "8G (FOR)E",
        "score": 7,
        "objective": [7],
        "bonus": 0,
        "leave": "AB?",
        "tiles": [{"square": "J8", "letter": "E", "blank": False}],
        "words": [{"word": "FORE", "score": 7}],
        "word_list": "the bundled word list",
    }


def test_objectives_rank_in_the_order_given(cli):
    out = cli("solve", "--rack", "CATS", "--minimize", "tiles", "--maximize", "score", "--json").out
    assert json.loads(out)["plays"][0]["objective"] == [2, 4]


def test_the_printed_answer_reads_back_as_a_board(cli):
    printed = cpsolver.position(cli("solve", "--after", "8G CAT", "--rack", "SAZER?T").out)
    best = cpsolver.solve(cpsolver.position(after="8G CAT", rack="SAZER?T")).best
    assert printed.board == best.after


def test_a_record_game_passes_the_check(cli, folder):
    words = ["--words", "data/examples/words.in"]
    ran = cli("record", *words, "--time-limit", 1, "--gcg", "r.gcg", "--svg", "r.svg", "--json")
    record = json.loads(ran.out)
    assert record["game"][-1]["score"] == record["score"] <= record["bound"]
    assert cli("check", "r.gcg", *words).status == 0
    assert (folder / "r.svg").read_text().startswith("<svg")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["solve", "--rack", "Q"], 0, ""),
        (["solve", "--rack", "ZZA"], 0, "warning: the position has more tiles"),
        (["score", "--play", "8H CAT", "--expect", "11"], 1, "10"),
        (["score", "--play", "1A CAT"], 1, "start square"),
        (["solve"], 2, "no rack"),
        (["solve", "missing.txt", "--rack", "A"], 2, "missing.txt: cannot be read"),
        (["solve", "--rack", "A", "--rules", "frensh"], 2, "did you mean 'french'"),
        (["solve", "--rack", "A", "--rules", "french"], 2, "--words"),
        (["solve", "--rack", "A", "--top", "100001"], 2, "100000"),
        (["solve", "--rack", "A\x1b[2J"], 2, r"\x1b"),
        (["solve", "--rack", "AT", "--svg", "no/such.svg"], 2, "cannot be written"),
        (["record", "--tiles", "8"], 2, "from 1 to 7"),
        (["slove"], 2, "did you mean 'solve'"),
    ],
)
def test_endings(cli, arguments, status, message):
    ran = cli(*arguments)
    assert ran.status == status
    assert message in ran.err


@pytest.mark.parametrize("call", [["--help"], ["score", "--play", "8H AT"], ["check", "data"]])
def test_what_needs_no_solver_does_not_load_it(folder, call):
    code = f"import sys, cpsolver.cli.main as m; print(m.run({call}), 'ortools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("0 False\n")
