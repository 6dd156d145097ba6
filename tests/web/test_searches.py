"""Searches side by side, and every way that one is stopped."""

import json

import pytest

from cpsolver import limits
from tests.clocks import eventually
from tests.web.site import last_of

INFINITY = {"objectives": ["dawdle"]}  # minutes, for this rack


@pytest.fixture(autouse=True)
def rack(site):
    site.do("rack", seat=0, tiles="AEIRS??")


def test_a_short_search_passes_a_long_one_which_ends_when_its_page_leaves(site):
    with site.start("solve", **INFINITY):
        assert eventually(lambda: site.dawdler.plays)
        assert site.ask("solve", objectives=[])["standing"] == "proven"
        assert site.searches == 1
    assert eventually(lambda: not site.searches)


def test_a_stop_gives_the_answer_so_far_and_spares_the_others(site):
    with site.start("solve", ticket="other", **INFINITY):
        response = site.start("solve", ticket="mine", **INFINITY)
        assert next(line for line in map(json.loads, response) if line)["progress"]["done"] >= 0
        site.call("stop/mine")
        answer = last_of(response)
        assert (answer["standing"], bool(answer["plays"]), site.searches) == ("stopped", True, 1)


def test_long_searches_leave_room_for_a_short_one(site, monkeypatch):
    monkeypatch.setattr(limits, "LONG_SEARCHES", 1)
    monkeypatch.setattr(limits, "LONG_SECONDS", 0)
    with site.start("solve", **INFINITY) as first:
        first.readline()
        assert "long searches are running" in site.ask("solve", **INFINITY)["error"]
        assert eventually(lambda: site.searches == 1)
        monkeypatch.setattr(limits, "LONG_SECONDS", 60)
        assert site.ask("solve", objectives=[])["standing"] == "proven"
        monkeypatch.setattr(limits, "SEARCHES", 1)
        assert "the limit" in site.ask("solve", objectives=[])["error"]


def test_no_search_runs_for_ever(site, monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_SECONDS", 0)
    assert site.ask("solve", **INFINITY)["standing"] == "stopped"


def test_the_server_does_not_wait_for_a_search(site):
    with site.start("solve", **INFINITY) as response:
        response.readline()
        site.close()
        assert eventually(lambda: not site.thread.is_alive())


@pytest.mark.parametrize("question", ["simulate", "endgame", "review"])
def test_looking_ahead_is_stopped_too(site, folder, endless_simulation, question):
    site.send((folder / "data/examples/game.gcg").read_bytes())
    arguments = {
        "simulate": {"at": 0, "objectives": []},
        "endgame": {"at": 18, "top": 500},
        "review": {"by": "win"},
    }
    response = site.start(question, **arguments[question])
    assert any("progress" in line for line in map(json.loads, response))
    site.call("stop/t")
    answer = last_of(response)
    standings = {"simulate": "estimated", "endgame": "estimated"}
    assert answer.get("standing") == standings.get(question)
    assert question != "review" or "stopped" in answer["story"][0]
