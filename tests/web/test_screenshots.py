"""Screenshots that are sent to the page's server."""

import pytest

import cpsolver
from tests.conftest import ROOT
from tests.screenshots import saved, screenshot, smudged
from tests.web.site import Refused

GRID = (ROOT / "data/examples/midgame.txt").read_text()
MIDGAME = cpsolver.position(GRID, rack="AEQRUZ?")


def standing(site):
    return site.ask("solve", objectives=["score"], top=1)["standing"]


def test_a_picture_brings_its_own_game_and_is_not_kept(site, folder):
    site.new(rules="wordfeud_dutch")
    crossplay = cpsolver.position(GRID, rack="AEQRUZ?", rules="crossplay")
    view = site.send(saved(screenshot(crossplay)) + bytes(2_000_000), "shot.png")
    assert (view["cgp"], view["doubts"]) == (cpsolver.write_cgp(crossplay), {})
    assert standing(site) == "proven"
    assert sum(file.stat().st_size for file in (folder / "kept").rglob("*.*")) < 5_000


def test_the_open_games_rules_count_where_the_picture_cannot_tell(site):
    moves = ["8D JOUERAI", "D8 (J)ETERAIS", "J8 (I)NONDAIT"]
    picture = saved(screenshot(cpsolver.position(after=moves, rack="AEINRST", rules="french")))
    assert site.send(picture)["doubts"]["rules"][0][0] == "english"
    assert site.do("settle", name="rules", reading="french")["rules"]["name"] == "french"
    view = site.send(picture)
    assert (view["rules"]["name"], view["doubts"]) == ("french", {})


def test_a_doubt_outlasts_the_server_until_it_is_settled_or_typed_over(serving):
    site = serving()
    doubted = site.send(saved(smudged(MIDGAME, "E8")))
    site = serving()
    assert site.call(f"games/{doubted['key']}/show")["doubts"] == doubted["doubts"]
    site.do("write", square="O11", down=False, text="S")
    assert standing(site) == "doubtful"
    assert site.do("write", square="E8", down=False, text="X")["doubts"] == {}
    assert site.do("restore", **doubted["snapshot"])["doubts"] == doubted["doubts"]
    with pytest.raises(Refused, match="no reading"):
        site.do("settle", name="E8", reading="<b>")
    second = doubted["doubts"]["E8"][1][0]
    board = cpsolver.position(site.do("settle", name="E8", reading=second)["cgp"]).board
    assert (board.letter("E8") or ".") == second.upper() and standing(site) == "proven"


def test_doubts_follow_the_board_into_turns_variations_and_copies(site):
    second = site.send(saved(smudged(MIDGAME, "E8")))["doubts"]["E8"][1][0]
    site.do("turn", move="pass")
    site.do("try_line", at=0, moves=["pass", "pass"])
    key = site.game["key"]
    assert list(site.on_game("copy")["doubts"]) == ["E8"]
    site.call(f"games/{key}/show")
    tried = site.do("settle", name="E8", reading=second)
    for view in tried, site.do("come_back"):
        assert (cpsolver.position(view["cgp"]).board.letter("E8") or ".") == second.upper()


def test_a_short_rack_is_in_doubt_until_it_is_typed(site):
    site.send(saved(screenshot(cpsolver.position(MIDGAME, rack="AEQRU"))))
    site.do("turn", move="pass")
    assert list(site.do("turn", move="pass")["doubts"]) == ["rack"]
    assert site.do("rack", seat=0, tiles="AEQRU")["doubts"] == {}


def test_a_picture_with_no_board_changes_nothing(site):
    before = site.send(GRID)
    with pytest.raises(Refused, match=r"sky\.png: no board was found"):
        site.send(saved(screenshot(MIDGAME).crop((0, 0, 700, 120))), "sky.png")
    assert site.on_game("show")["cgp"] == before["cgp"]


def test_a_later_picture_finds_its_game_among_others(site):
    first = site.send(
        earlier := saved(screenshot(cpsolver.position(after="8G CAT", rack="DEGIIOX")))
    )
    assert first["label"] == "Screenshot with CAT"
    other = site.send(saved(screenshot(MIDGAME)))
    later = cpsolver.position(after=["8G CAT", "H8 AXE", "8G CATS"], rack="DGIINOR")
    view = site.send(saved(screenshot(later)))
    assert (view["key"], view["turnsAdded"], view["warnings"]) == (first["key"], 2, [])
    assert [player["score"] for player in view["players"]] == [10, 6]
    assert site.call(f"games/{other['key']}/show")["cgp"] == other["cgp"]
    site.send(earlier)  # by a slip
    assert site.send(saved(screenshot(later)))["key"] == first["key"]


def test_turns_that_fit_in_several_ways_are_added_only_when_asked(site):
    game = cpsolver.load_game(ROOT / "data/examples/game.gcg")
    first, later = site.send(saved(screenshot(game.position_after(3)))), game.position_after(7)
    view = site.send(saved(screenshot(later)))
    assert view["key"] != first["key"] and "several ways" in view["warnings"][0]
    view = site.on_game("join")
    assert (view["key"], len(site.call("games")["games"])) == (first["key"], 1)
    assert cpsolver.position(view["cgp"]).board == later.board
    assert "check these turns" in view["warnings"][0]
