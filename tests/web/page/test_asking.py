"""Questions about a position."""

import re
from concurrent.futures import Future

from playwright.sync_api import expect

import cpsolver
from cpsolver.web.precompiling import SIMULATION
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
    player.sees("line", "2. 3E HEND")
    for _ in range(2):
        player.press("Next turn")
    player.sees("result", "Player 1 won by 1.")
    player.press("Back to the game")
    player.sees_scores(382, 406)
    player.sees("verdict", "14E ODA gains +25")


def test_stop_is_heard_while_the_search_is_still_compiled(player, site):
    site.settings.precompiler._jobs[SIMULATION] = compiling = Future()
    compiling.set_running_or_notify_cancel()
    player["rack"].fill("retains")
    player.press("Simulate")
    player.sees("verdict", "Compiling the simulation")
    player.press("Stop")
    player.sees("verdict", "stopped before")
    assert eventually(lambda: not site.searches)
    player.press("Simulate")
    player.sees("verdict", "Compiling the simulation")
    compiling.set_result(None)
    player.sees("plays-head", "Wins")


def test_a_slow_click_counts_while_a_simulation_redraws(player, endless_simulation):
    player["rack"].fill("retains")
    player.press("Simulate")
    player.sees("verdict", "rollouts so far")
    player.plays.nth(3).locator(".move").hover()
    player.page.mouse.down()
    name = player.plays.nth(3).locator(".move").inner_text()
    player.page.wait_for_timeout(700)  # three reports of progress
    player.page.mouse.up()
    expect(player["plays"].locator("[aria-selected=true] .move")).to_have_text(name)
    player["detail"].hover()
    player.page.get_by_role("button", name="Play this").click(delay=700)
    expect(player.turns).to_have_count(2)


def test_the_line_that_is_followed_is_the_one_that_a_condition_gave(player):
    player.drop("endgame.cgp")
    player["require"].fill("tiles == 1")
    player.press("Endgame")
    player.sees("verdict", "of those weighed")
    line = player["line"].get_by_role("button").all_inner_texts()
    player.press("Follow it")
    for turn in range(3):
        expect(player["line"].locator("[aria-current=true]")).to_contain_text(f"{turn + 1}. ")
        assert player["line"].get_by_role("button").all_inner_texts() == line
        player.press("Next turn")


def test_a_line_that_ends_in_passes_is_followed_to_its_end(player):
    racks = {"rack": "SQ", "opponent": "Q", "empty_bag": True}
    player.transfer("paste", cpsolver.write_cgp(cpsolver.position(after="8G DOG", **racks)))
    player.press("Endgame")
    player.sees("line", "7. pass")
    player.press("Follow it")
    for turn in range(1, 8):
        player.sees("status", f"Turn {turn},")
        player.press("Next turn")
    player.sees("status", "Player 1 won by")
    player.sees("line", "7. pass")
