"""Keeping games, and going back over them."""

import re

from playwright.sync_api import expect

import cpsolver
from cpsolver.experiments.selfplay import SelfPlay, usual_player


def start(player, *names):
    player.press("New")
    for seat, name in enumerate(names, 1):
        player[f"name{seat}"].fill(name)
    player.press("Start a game")
    player.sees("game-label", " v ".join(names))


def test_a_game_of_three_outlives_the_page_and_the_server(player, site, serving):
    start(player, "North", "East", "West")
    player.reload()
    player["rack"].press_sequentially("quizvvw")
    player.type_at("E8", "quiz")
    player.sees("status", "8E QUIZ scores 44")
    player.keys.press("Enter")
    player.sees("status", "East to play")
    player["move"].fill("E8 QI")
    player.press("Play")
    player.sees_scores(44, 11, 0)
    player["pass"].dblclick(delay=150)  # which must not pass for two
    expect(player["rack"]).to_have_value("VVW")
    player["rack"].press("End")
    player.keys.type("oxen")
    expect(player["draw"]).to_be_disabled()
    player.press("Exchange")
    for tile in "VW":
        player["exchange-tiles"].get_by_role("button", name=tile).first.click()
    player.press("Exchange them")
    player.sees("status", "East to play")
    player["rack"].fill("s")
    player.sees("detail", "SQUIZ")
    player.press("Play this")
    player.sees_scores(44, 35, 0)
    player.sees("bag", "73 in the bag")
    player.sees("unseen-heading", "94 unseen")

    game = player.saved("The game, as GCG")
    report = cpsolver.check(game)
    assert (report.plays, [each.kind for each in report.findings]) == (3, ["ending"])
    assert ">first: ENOVVWX -VW +0 44" in game.read_text()

    start(player, "South", "East", "Third")
    player.visit(serving())  # on another port, so the browser remembers nothing
    player["games-button"].click()
    player.page.get_by_role("button", name="North v East v West english").click()
    player.sees_scores(44, 35, 0)
    player.press("Take back the last turn")
    player.sees_scores(44, 11, 0)
    player.reload()
    player.sees_scores(44, 11, 0)
    player.page.on("dialog", lambda asked: asked.accept())
    player["games-button"].click()
    player.press("Delete North v East v West")
    player.sees("game-label", "South")


def test_stepping_through_a_review_and_trying_another_play(player, folder):
    review = cpsolver.review("data/examples/game.gcg", "score + leave")
    worst = review.costliest[0]
    player.drop("game.gcg")
    player.sees("review", "First player beat Second player, 449 to 390.")
    player.sees("review-units", "points of score + leave; from turn 20, points of final spread")
    before = sum(turn.missed for turn in review.turns[:19:2])
    player.sees("review", f"First player missed {before} points of score + leave in 10 turns, and")
    player.sees(
        "review", f"costliest was turn {worst.turn}: Second player missed {worst.missed} points"
    )
    player.press(f"turn {worst.turn}")
    player.sees("status", f"{worst.move} +{worst.score}. Missed {worst.missed} by score + leave.")
    player.sees_scores(*worst.totals)
    expect(player["rack"]).to_have_value(worst.rack)
    player.press(f"{worst.best.notation} for {worst.best.score}")
    player.sees("variation", f"from turn {worst.turn}")
    expect(player["rack"]).to_have_value(review.turns[worst.turn].rack)
    player.reload()
    player.page.once("dialog", lambda asked: asked.accept())
    player.press("Back to the game")
    player.sees("status", f"Turn {worst.turn},")
    player["rack"].fill(str(worst.played.spent))
    player.press("Write this rack in")
    player.sees("status", "Not judged: the rack is incomplete")
    player.reload()
    player.press("Previous turn")
    expect(player["undo"]).to_be_disabled()
    player.press("To the latest position")
    player.sees_scores(449, 390)


def test_a_second_tab_is_brought_up_to_date_and_cannot_undo_the_first(sitting_down):
    first, second = sitting_down(), sitting_down()
    first.type_at("H8", "at")
    first.sees_tiles("H8 A, I8 T")
    second["mode-play"].check()
    second.type_at("J8", "e")
    second.sees("notice", "another tab")
    second.keys.type("e")
    second.sees("status", "8H (AT)E scores 3")
    second.keys.press("Enter")
    second.sees_scores(3, 0)
    second.press("Pass")
    second.sees("status", "Player 1 to play")
    first["games-button"].click()
    first.page.get_by_role("button", name="Player 2 english").click()
    first.sees_scores(3, 0)
    expect(first["undo"]).to_be_disabled()
    first.press("Take back the last turn")
    first.sees("status", "Player 2 to play")
    first.sees_scores(3, 0)


def test_a_whole_game_of_crossplay(player):
    rules = cpsolver.load_rules("crossplay")
    game = SelfPlay([usual_player(rules)] * 2, cpsolver.load_words()).game("page")
    player.press("New")
    player["new-rules"].select_option("crossplay")
    player.press("Start a game")
    player.sees("bag", "86 in the bag")
    for _, position, play in game.turns:
        if position.turns_left:
            player.sees("bag", f"0 in the bag, {position.turns_left} turn")
        player["move"].fill(re.sub("[a-z]", r"[?\g<0>]", play.notation))
        player.press("Play")
        expect(player["move"]).to_have_value("")
    totals = [sum(turn.play.score for turn in game.turns[seat::2]) for seat in (0, 1)]
    player.reload()
    player.sees_scores(*totals)
    player.sees("status", f"won by {abs(totals[0] - totals[1])}")
    assert cpsolver.check(player.saved("The game, as GCG")).findings == ()


def test_a_random_board_is_kept_with_its_game(player):
    player.press("Settings")
    player["rules"].select_option("wordfeud")
    expect(player["layout"]).to_have_value(re.compile(r"^t\.\.\.T"))
    player["layout"].fill("15/" * 7 + "7Tt6" + "/15" * 7)
    player["layout"].press("Tab")
    expect(player["layout"]).to_have_value(re.compile(r"\n\.{7}Tt\.{6}\n"))
    player.reload()
    player["move"].fill("8H QI")
    player.press("Play")
    player.sees_scores((10 + 3) * 3, 0)
    player.press("Settings")
    expect(player["rules"]).to_have_value("wordfeud")
    player["layout"].fill("")
    player["layout"].press("Tab")
    player.sees("settings-dialog", "it would not score 39")


def test_a_position_that_was_set_up_is_asked_for_its_turns_left(player):
    racks = {"rack": "S", "opponent": "QI", "empty_bag": True}
    start = cpsolver.position(after="8G CAT", rules="crossplay", **racks)
    player.transfer("paste", cpsolver.write_cgp(start))
    player.sees("bag", "0 in the bag")
    player["pass"].click()
    player.sees("notice-text", "choose “Turns left” under Settings")
    player.press("Settings")
    player["turns-left"].select_option("1")
    player.sees("bag", "1 turn left")
    player.keys.press("Escape")
    player["move"].fill("J8 S")
    player.press("Play")
    player.sees("status", "won by 7")
