import json

import pytest

GAME = ["simulate", "data/examples/game.gcg", "--rollouts", "20", "--turn"]
OPENING = ["simulate", "--rollouts", "20", "--rack"]


def test_each_play_is_a_whole_play_with_its_estimate(cli, folder):
    found = json.loads(cli(*GAME, 9, "--top", 1, "--json", "--svg", "s.svg").out)
    solved = json.loads(cli("solve", GAME[1], "--turn", 9, "--maximize=score+leave", "--json").out)
    first = found["plays"][0]
    assert (found["status"], first["rollouts"]) == ("estimated", 20)
    assert first.items() >= solved["plays"][0].items()
    assert first["interval"][0] < first["win"] < first["interval"][1]
    assert "wins about" in (folder / "s.svg").read_text()


def test_plays_that_cannot_be_told_apart_are_said_to_be(cli):
    out = cli(*OPENING, "AEINRST", "--play", "8G AT", "--play", "H7 AT").out
    assert "cannot be told apart from" in out
    assert "clearly ahead" in cli(*OPENING, "AEINRST", "--play", "8G RETAINS", "--play=-AEINRS").out


def test_with_the_bag_empty_the_answer_is_the_endgames(cli):
    ours, theirs = (
        json.loads(cli(name, "data/examples/endgame.cgp", "--json").out) | {"seconds": 0}
        for name in ("simulate", "endgame")
    )
    assert ours == theirs


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["simulate"], 2, "there is no rack"),
        ([*OPENING, "CAT"], 2, "the rack ACT is missing 4"),
        ([*OPENING, "ZZAEIOU"], 2, "extra"),
        ([*OPENING, "AEINRST", "--scores", "1/2/3"], 2, "two players"),
        ([*OPENING, "AEINRST", "--play", "8G TTN"], 1, "lacks T"),
        ([*OPENING, "AEINRST", "--play", "8G TNR"], 1, "not in the word list"),
        ([*OPENING, "AEINRST", "--play=-Q"], 1, "lacks Q"),
        ([*GAME, 19, "--play=-V"], 1, "too few for an exchange"),
        ([*OPENING, "AEINRST", "--rules", "big.toml"], 2, "rack size is over the limit of 12"),
        ([*OPENING, "AEINRST", "--wins", "big.toml"], 2, "big.toml: unknown key"),
        ([*OPENING, "AEINRST", "--rules", "own.toml", "--top", 1], 0, "`cpsolver fit-wins`"),
    ],
)
def test_endings(cli, folder, arguments, status, message):
    (folder / "big.toml").write_text("extends = 'english'\nrack_size = 13\n")
    (folder / "own.toml").write_text("extends = 'english'\nbingo_bonus = 10\n")
    ran = cli(*arguments)
    assert (ran.status, message in ran.err) == (status, True), ran.err
