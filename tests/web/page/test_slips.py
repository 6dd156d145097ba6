"""A slip of the hand loses nothing, and leaves no wrong answer on the page."""

import pytest
from playwright.sync_api import expect

import cpsolver
from tests.web.page.browser import EXAMPLES

GAME = (EXAMPLES / "game.gcg").read_text()
EMPTY_BOARD = "15/" * 14 + "15"


@pytest.fixture
def opening(site, sitting_down):
    """Opens the page on a game in which these moves were made."""

    def start(*moves, rack=""):
        for move in moves:
            site.do("turn", move=move)
        site.do("rack", seat=len(moves) % 2, tiles=rack)
        return sitting_down()

    return start


def answering(player, *answers):
    """Gives the questions that the page then asks."""
    questions, answers = [], iter(answers)

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept() if next(answers) else dialog.dismiss()

    player.page.on("dialog", answer)
    return questions


def test_only_the_chosen_play_has_ban_links(opening):
    player = opening(rack="QUIZTEA")
    player.sees("standing", "Proven")
    word = player.plays.last.locator(".move").inner_text().split()[1]
    assert word not in player.plays.first.inner_text().split()
    player.plays.last.hover()
    player.sees("detail", f"{word} for")
    expect(player["detail"].get_by_role("button")).to_have_count(0)
    player.plays.last.locator(".move").click()
    player.page.get_by_role("button", name=f"Ban {word}").dblclick(delay=150)
    expect(player["rulings"].get_by_role("button")).to_have_text([f"{word} banned ✕"])


def test_undo_leaves_a_game_that_was_just_dropped_whole(opening):
    player = opening("8G CAT")
    player.drop("game.gcg")
    player.sees_scores(449, 390)
    expect(player["undo"]).to_be_disabled()
    player.keys.press("Control+z")
    player.press("Take back the last turn")
    player.sees("status", "to play")
    player.press("Undo")
    player.sees_scores(449, 390)


def test_ctrl_z_in_a_name_undoes_only_the_typing(player):
    player["move"].fill("8G CAT")
    player.press("Play")
    player.sees_scores(10, 0)
    name = player.page.get_by_label("Name of player 1")
    name.press("End")
    player.keys.type("x")
    player.keys.press("Control+z")
    expect(name).to_have_value("Player 1")
    player.press("Pass")
    expect(player.turns).to_have_count(3)


def test_bans_outlast_undo_and_another_language(player):
    player.type_at("H8", "at")
    player["word"].fill("qi")
    player.press("Ban it")
    player.sees("rulings", "QI banned")
    player.press("Undo")
    player.sees_tiles("")
    player.press("Settings")
    for rules in "french", "english":
        player["rules"].select_option(rules)
        player.sees("list-name", rules)
    player.sees("entry", "QI is not a word")


def test_a_variation_is_neither_saved_as_the_game_nor_dropped_unasked(opening, site):
    site.send(GAME)
    site.do("turn", at=0, move="8G PAY")
    player = opening()
    assert cpsolver.check(player.saved("The game, as GCG")).plays > 20
    variation = player.saved("The variation, as GCG")
    assert cpsolver.check(variation).plays == 1
    questions = answering(player, False, False, True)
    player.press("Back to the game")
    player.press("To the start")
    player.sees("status", "8G PAY")
    player.press("Pass")
    player.press("To the latest position")
    player.sees_scores(16, 0)
    player.press("Back to the game")
    expect(player["variation"]).to_be_hidden()
    assert len(questions) == 3


def test_writing_a_rack_in_keeps_the_other_one(opening):
    player = opening("8G CAT", "8G CATS", "-")
    player.press("To the start")
    player.sees("status", "Turn 1")
    player["rack"].fill("catdogx")
    player.page.get_by_label("Known tiles of Player 2").fill("sqv")
    player.press("Write this rack in")
    expect(player["variation"]).to_be_hidden()
    expect(player["rack"]).to_have_value("ACDGOTX")
    player.press("Next turn")
    expect(player["rack"]).to_have_value("QSV")


def test_a_corrected_last_rack_corrects_the_final_scores(sitting_down, site):
    lines = GAME.splitlines()
    turns = [number for number, line in enumerate(lines) if line.startswith(">")]
    game = site.send("\n".join(lines[: turns[21]]))
    own = cpsolver.position(GAME, turn=22)
    mine, theirs = str(own.rack), str(own.opponent or own.unseen)
    stray = next(tile for tile in theirs if tile not in mine)
    site.do("rack", seat=1, tiles=stray + mine[1:])
    for _ in range(6):
        site.do("turn", move="-")
    player = sitting_down()
    field = player.page.get_by_label("Known tiles of Second player")
    field = field if field.is_visible() else player["rack"]
    field.fill(next(tile for tile in "QZXJK" if tile not in mine + theirs))
    player.sees("rack-fault", "cannot hold")
    field.fill(mine)
    first, second = (each["score"] for each in game["players"])
    player.sees_scores(first - own.unseen.value, second - own.rack.value)


def test_a_list_cannot_be_removed_while_another_game_uses_it(opening, site):
    site.new("North", "South")
    first = site.send("cat\n", "mine.txt", to="add-list")["key"]
    site.new(like=first)
    player = opening()
    answering(player, True, True)
    player.press("Settings")
    player.press("Remove this list")
    player.sees("settings-dialog", "still used by 'North v South'")
    site.call(f"games/{first}/delete")
    player.press("Remove this list")
    player.sees("list-name", "bundled")


def test_conditions_go_when_another_position_is_pasted(opening):
    player = opening(rack="QUIZTEA")
    player["require"].fill("tiles == 2")
    player.sees("detail", "for 22")
    player.transfer("paste", f"{EMPTY_BOARD} RETAINS/ 0/0 0")
    player.sees("detail", "for 66")
    expect(player["require"]).to_have_value("")


def test_a_double_click_makes_one_game(opening, site):
    site.do("turn", move="8G CAT")
    site.do("turn", at=0, move="8G DOG")
    player = opening()
    twice = "(button) => { button.click(); button.click(); }"  # before any answer can come
    player["keep-variation"].evaluate(twice)
    player.sees("game-label", "a variation")
    player.press("New")
    player.page.get_by_role("button", name="Start a game").evaluate(twice)
    player.sees("game-label", "Untitled")
    player.press("Pass")  # it waits for all that was asked before it
    expect(player.turns).to_have_count(2)
    assert len(site.call("games")["games"]) == 3


def test_a_held_enter_passes_once(player):
    player["pass"].focus()
    player.keys.down("Enter")
    expect(player.turns).to_have_count(2)
    player.keys.down("Enter")
    player.keys.up("Enter")
    player["rack"].fill("qi")
    player.sees("detail", "QI")
    expect(player.turns).to_have_count(2)


def test_notes_are_shown_and_saved(player):
    text = "#note Round 3\n#- at table 2\n>a: ACT 8G CAT +10 10\n#note Hasty\n#- and short\n"
    player.transfer("drop", text, "noted.gcg")
    player.press("To the start")
    for words in "Round 3", "at table 2", "Hasty", "and short":
        player.sees("status", words)
    saved = player.saved("The game, as GCG").read_text()
    assert all(words in saved for words in ("Round 3", "at table 2", "Hasty", "and short"))


def test_a_page_from_before_a_restart_says_what_to_do(player, site):
    site.server.guard.token = "another"
    player.press("Pass")
    player.sees("notice", "open the whole address")


def test_a_stray_click_loses_no_simulation_and_no_review(opening, site, monkeypatch):
    monkeypatch.setattr("cpsolver.limits.USUAL_ROLLOUTS", 50)
    monkeypatch.setattr("cpsolver.study.review.look_ahead._MOST_ROLLOUTS", 50)
    site.do("rack", seat=0, tiles="CATDOGS")
    player = opening("8G CAT", rack="RETAINS")
    player.press("Review by chances")
    player.sees("review-units", "points of winning chance")
    player.press("Simulate")
    player.sees("standing", "Estimated")
    player.press("Review by points")
    player.sees("review-units", "points of score + leave")
    for call in "simulate", "review":
        monkeypatch.setattr(cpsolver, call, None)  # neither is run again
    player.press("Review by chances")
    for away, back in [
        ("This turn", "Simulate"),
        ("Bingo", "Bingo"),
        ("Previous turn", "Next turn"),
        ("Pass", "Undo"),
    ]:
        player.press(away)
        expect(player["standing"]).not_to_contain_text("Estimated")
        player.press(back)
        player.sees("standing", "Estimated")
        player.sees("review-units", "points of winning chance")


def test_leave_gives_way_under_rules_that_have_none(opening, site):
    player = opening(rack="TALO")
    player.press("+ Leave")
    site.new(rules="wordfeud_finnish")
    site.send("talo\n", "finnish.txt", to="add-list")
    site.do("rack", seat=0, tiles="TALO")
    player.visit(site)
    player.sees("verdict", "by score: ")
    player.press("Settings")
    answering(player, True)
    player["rules"].select_option("wordfeud")
    player.sees("verdict", "by score + leave: ")


def test_an_english_list_offers_the_english_rules_back(opening, site):
    site.new(rules="french")
    site.send("table\nchat\nmaison\n", "mots.txt", to="add-list")
    site.send("dog\nhouse\nquickly\n", "words.txt", to="add-list")
    player = opening()
    questions = answering(player, True)
    player.press("Settings")
    for name, rules in ("mots.txt", "french"), ("words.txt", "english"):
        player["word-list"].select_option(label=name)
        player.sees("list-name", f"Rules: {rules}. Words: {name}")
    assert len(questions) == 1


def test_a_rack_typed_while_the_server_was_away_arrives_by_itself(player):
    player.page.context.set_offline(True)
    player["rack"].fill("quiz")
    player.sees("rack-fault", "does not answer")
    player.page.context.set_offline(False)
    player.sees("verdict", "QUIZ")
    expect(player["rack-fault"]).to_be_hidden()


def test_a_folder_that_is_dropped_is_called_a_folder(player, folder):
    tools = player.page.context.new_cdp_session(player.page)
    data = {"items": [], "files": [str(folder / "data")], "dragOperationsMask": 1}
    for event in "dragEnter", "dragOver", "drop":
        tools.send("Input.dispatchDragEvent", {"type": event, "x": 300, "y": 300, "data": data})
    player.sees("notice", "that is a folder")
