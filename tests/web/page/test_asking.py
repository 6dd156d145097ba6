"""Questions about a position."""

import re

from playwright.sync_api import expect

import cpsolver
from tests.clocks import eventually
from tests.web.page.browser import EXAMPLES

PUZZLE = cpsolver.position((EXAMPLES / "midgame.txt").read_text(), rack="AEQRUZ?")


def sees_the_plays(player, *objectives, require=()):
    plays = cpsolver.solve(PUZZLE, *objectives, require=require, top=10, exchanges=True).plays
    names = [play.notation if play.placed else f"exchange {play.exchanged}" for play in plays]
    expect(player.plays.locator(".move")).to_have_text(names)


def test_plays_previews_conditions_and_words(player):
    player.drop("midgame.txt")
    player["rack"].press_sequentially("zquare?")
    sees_the_plays(player)
    player.sees("standing", "Proven")
    player.plays.nth(1).hover()
    player.sees_tiles("E5 A, E6 Q, E7 U, E10 E, E11 R", ".new")
    player.sees("detail", "(1 + 10 + 1 + 1 + 4 + 1 + 1) × 4")

    for tile in "Z", "blank", "blank, to use":
        player.press(tile)
    player["square-N3"].click()
    player.press("Through N3")
    expect(player["require"]).to_have_value(clicked := "uses('Z') and kept('?') and through('N3')")
    sees_the_plays(player, require=clicked)
    player["require"].fill("tiles == 2 or tiles ==")
    player.sees("require-fault", "cannot be read")
    player["require"].press_sequentially(" 3")
    player.press("Q")
    expect(player["require"]).to_have_value("(tiles == 2 or tiles == 3) and uses('Q')")
    player.press("+ Leave")
    sees_the_plays(player, "score + leave", require="1 < tiles < 4 and uses('Q')")
    expect(player["require-fault"]).to_be_hidden()

    player.press("Clear")
    player.press("Score")
    player.press("Ban QUEAZIER")
    expect(player.plays.first).to_contain_text("AQU(IF)ER")
    player["word"].fill("queazier")
    player.sees("entry", "is not a word")
    player.press("Allow it")
    sees_the_plays(player)
    player["rack"].press_sequentially("s")
    player.sees("rack-fault", "has 8 tiles")
    expect(player.plays).to_have_count(0)


def test_a_search_stops_when_it_is_stopped_replaced_or_left(player, site):
    def dawdle():
        player["objective1"].fill("dawdle")
        expect(player["progress"]).to_have_attribute("value", re.compile(r"\d"))

    player["rack"].fill("aeirs??")
    dawdle()
    player.press("Stop")
    player.sees("standing", "Not proven")
    player.press("Score")
    player.sees("standing", "✓ Proven")
    dawdle()
    player.press("Score")
    player.sees("standing", "✓ Proven")
    assert eventually(lambda: not site.searches)
    dawdle()
    player.page.close()
    assert eventually(lambda: not site.searches)


def test_a_simulation_and_a_proven_line(player, endless_simulation):
    player["rack"].fill("retains")
    player.press("Simulate")
    expect(player["plays-head"]).to_contain_text("Wins")
    expect(player["standing"]).to_have_text("Searching…")
    player.press("Stop")
    player.sees("standing", "Estimated")

    player.drop("endgame.cgp")
    player.press("Endgame")
    player.sees("verdict", "14E ODA gains +25, and wins by 1.")
    player.sees("standing", "Proven")
    player.page.get_by_role("button", name="2. 3E HEND").hover()
    player.sees_tiles("E3 H, F3 E, G3 N, H3 D, E14 O, F14 D, G14 A", ".new")
    player.press("Follow it")
    player.sees("status", "Turn 1, Player 1: 14E ODA")
    player.press("Next turn")
    player.sees("verdict", "loses by 1")
    for _ in range(2):
        player.press("Next turn")
    player.sees("result", "Player 1 won by 1.")
    player.page.once("dialog", lambda asked: asked.accept())
    player.press("Back to the game")
    player.sees_scores(382, 406)
