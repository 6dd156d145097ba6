import json

import pytest

import cpsolver
from tests.conftest import ROOT
from tests.screenshots import saved, screenshot, smudged

EXAMPLE = "data/examples/screenshot.png"
MIDGAME = cpsolver.position((ROOT / "data/examples/midgame.txt").read_text(), rack="AEQRUZ?")


@pytest.fixture
def smudge(folder):
    (folder / "smudge.png").write_bytes(saved(smudged(MIDGAME, "E8")))
    return "smudge.png"


def test_each_picture_has_its_line_and_one_with_no_board_an_error(cli, folder, smudge):
    (folder / "sky.png").write_bytes(saved(screenshot(MIDGAME).crop((0, 0, 700, 120))))
    ran = cli("read", EXAMPLE, "sky.png", smudge, "gone.png", "--json")
    clear, sky, smudged, gone = map(json.loads, ran.out.splitlines())
    assert ran.status == 1
    assert clear == {
        "file": EXAMPLE,
        "rules": "english",
        "cgp": cpsolver.write_cgp(MIDGAME),
        "layout": list(MIDGAME.rules.layout),
        "doubts": [],
        "readings": {},
        "warnings": [],
    }
    assert sky.keys() == {"file", "error"} and sky["error"].startswith("no board was found")
    assert smudged["doubts"] == list(smudged["readings"]) == ["E8"]
    assert gone["error"].startswith("cannot be read")


def test_the_printed_board_marks_its_doubts_and_reads_back(cli, smudge):
    printed, seen = cli("read", smudge).out, cpsolver.read(smudge)
    used = seen.doubts[0].readings[0]
    assert f" P ({used}) O " in printed and f"To confirm it, add --fix E8={used}" in printed
    assert cpsolver.position(printed) == seen.position


@pytest.mark.parametrize(
    "question",
    [
        ["solve"],
        ["solve", "--require", "score > 900"],
        ["solve", "--maximize", "score", "--maximize", "leave", "--pareto"],
        ["simulate", "--require", "score > 900"],
        ["endgame", "--empty-bag", "--rack", "QI", "--opponent", "V"],
    ],
    ids=" ".join,
)
def test_an_answer_that_rests_on_a_doubt_is_not_called_proven(cli, smudge, question):
    text = cli(*question, smudge, "--svg", "answer.svg").out
    assert "(not proven: it rests on the reading of E8)" in text and "(proven" not in text
    answer = json.loads(cli(*question, smudge, "--json").out)
    assert (answer["status"], answer["doubts"]) == ("in_doubt", ["E8"])
    settled = json.loads(cli(*question, smudge, "--fix", "E8=I", "--json").out)
    assert settled["status"] in ("optimal", "no_play") and "doubts" not in settled


def test_a_rack_that_is_given_settles_the_doubt_about_it(cli, folder):
    (folder / "bare.png").write_bytes(saved(screenshot(cpsolver.position(MIDGAME.board))))
    assert "there is no rack" in cli("solve", "bare.png").err
    assert "(proven optimal)" in cli("solve", "bare.png", "--rack", "QI").out


def test_score_takes_the_pictures_before_and_after(cli, folder, smudge):
    after = cpsolver.position(MIDGAME, after="E5 AQU(IF)ER")
    (folder / "after.jpg").write_bytes(saved(screenshot(after), "JPEG"))
    assert "E5 AQU(IF)ER scores 76" in cli("score", EXAMPLE, "after.jpg").out
    assert "rests on the reading of E8" in cli("score", smudge, "--play", "15D (IDANT)S").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["read", EXAMPLE, EXAMPLE, "--fix", "H8=E"], "one picture"),
        (["read", EXAMPLE, "--fix", "H8"], "--fix 'H8': write a square"),
        (["solve", "--rack", "QI", "--fix", "H8=E"], "corrects a screenshot"),
        (["solve", "data/examples/midgame.txt", "--fix", "H8=E"], "corrects a screenshot"),
        (["solve", EXAMPLE, "--turn", "3"], "only from a GCG game"),
        (["solve", "--cgp", EXAMPLE], "leave out --cgp"),
    ],
)
def test_a_call_that_cannot_be_used(cli, arguments, cause):
    ran = cli(*arguments)
    assert ran.status == 2 and cause in ran.err
