"""What the server tells of a game that it deals, and what it keeps."""

import json

import pytest

from tests.web.site import Refused


def stored(site, folder):
    return json.loads((folder / f"kept/games/{site.game['key']}.json").read_text())


def advanced(site):
    assert site.ask("advance") == {}
    return site.on_game("show")


def test_no_answer_holds_the_hidden_rack(site, folder):
    site.on_game("new-match", strength="strong", goes_first=False)
    for _ in range(2):
        key, hidden = site.game["key"], site.settings.games.load(site.game["key"]).record
        racks = [
            str(hidden.game.racks[0]),
            *(turn.event.rack for turn in hidden.turns[::2] if len(turn.spent) < 7),
        ]
        answers = [site.call("games"), site.on_game("gcg"), site.on_game("picture")]
        answers += [
            site.on_game("show", at=0),
            site.ask("review", by="objective"),
            site.on_game("copy"),
        ]
        assert [rack for rack in racks if rack in json.dumps(answers)] == []
        assert racks[0] in stored(site.call(f"games/{key}/show") and site, folder)["gcg"]
        if site.game["practice"]["isWaiting"]:
            advanced(site)
    assert site.do("give_up")["players"][0]["rack"] == racks[0]


def test_a_dealt_game_cannot_be_changed_by_hand_or_replaced(site):
    match = site.on_game("new-match", strength="gentle", goes_first=True)
    for action, arguments in {
        "rack": {"seat": 0, "tiles": "Q"},
        "restore": match["snapshot"],
    }.items():
        with pytest.raises(Refused, match="cannot be changed by hand"):
            site.do(action, **arguments)
    assert "your turn" in site.ask("advance")["error"]
    site.do("turn", move="-")
    advanced(site)
    with pytest.raises(Refused, match="latest position"):
        site.do("turn", at=0, move="-")
    puzzle = site.on_game("new-exercise", kind="score")
    assert site.send(match["cgp"])["key"] != puzzle["key"]


def test_an_exercise_outlasts_the_server_and_a_damaged_one_says_why(serving, folder):
    site = serving()
    site.on_game("new-exercise", kind="duplicate")
    advanced(site)
    before = site.do("turn", move="-")
    site = serving()
    assert site.call(f"games/{before['key']}/show")["practice"] == before["practice"]
    kept = stored(site, folder)
    del kept["exercise"]["attempts"][0]["best"]
    (folder / f"kept/games/{before['key']}.json").write_text(json.dumps(kept))
    with pytest.raises(Refused, match="best: is missing"):
        site.on_game("show")


def test_a_sheet_cannot_name_a_file(site, folder):
    (folder / "sheet.txt").write_text("10")
    site.do("turn", move="8G CAT")
    assert "opens no file" in site.ask("recount", sheet="@sheet.txt")["error"]
    assert site.ask("recount", sheet="10")["verdict"][0] == "The sheet is right."


def test_rules_with_no_word_list_start_nothing(site):
    with pytest.raises(Refused, match="needs a word list for the french rules"):
        site.on_game("new-match", strength="gentle", goes_first=False, rules="french")
    assert len(site.call("games")["games"]) == 1


@pytest.mark.parametrize(("kind", "on_another_rack"), [("duplicate", 0), ("score", 7)])
def test_only_duplicate_has_no_other_rack(site, kind, on_another_rack):
    site.on_game("new-exercise", kind=kind)
    view = advanced(site)
    assert view["unseen"]["total"] - view["bag"] == on_another_rack
