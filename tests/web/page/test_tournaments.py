"""Keeping a real game to its end, and checking it afterwards."""

from playwright.sync_api import expect

import cpsolver
from tests.web.page.browser import EXAMPLES


def test_amending_challenges_and_overtime(player):
    player.make("8G CAT", "8G CATS", "J8 SOXQ")
    player.press("Amend or challenge turn 3")
    player["amend-withdrawn"].check()
    player.press("Amend it")
    player.sees_scores(10, 6)
    player.sees("turns", "challenged off")
    player.make("J8 SO")

    player.turns.first.click()
    player.press("Amend or challenge turn 1")
    player["amend-move"].fill("8G CATS")
    player.keys.press("Enter")
    player.sees("amend-dialog", "turn 2, 8G (CAT)S, would no longer fit")
    player["amend-move"].fill("8G HAT")
    player["amend-bonus"].fill("5")
    player.keys.press("Enter")
    player.sees("notice", "Turn 2 is now 8G (HAT)S for 7.")
    player.sees("status", "Turn 1, Player 1: 8G HAT +12")

    player.press("Overtime")
    player["penalty2"].fill("20")
    player.keys.press("Enter")
    player.press("To the latest position")
    player.sees_scores(12 + 5, 7 + 2 - 20)
    report = cpsolver.check(player.saved("The game, as GCG"))
    assert (report.plays, report.errors) == (4, [])
    player.press("Undo")
    player.sees("turns", "challenge bonus")
    expect(player["turns"]).not_to_contain_text("overtime")


def test_a_play_on_the_board_takes_an_earlier_turns_place(player):
    player.make("8G CAT", "8G CATS")
    player.press("To the start")
    player.press("Amend or challenge turn 1")
    player["amend-bonus"].fill("5")
    player.keys.press("Enter")
    player.type_at("G8", "zit")
    player.keys.press("Enter")
    player.press("Write this turn in")
    expect(player["variation"]).to_be_hidden()
    player.press("To the latest position")
    player.sees_scores(24 + 5, 13)


def test_what_the_other_player_kept_stands_beside_the_unseen_tiles(player):
    player.make("8G QAT")
    inference = cpsolver.infer(cpsolver.position(after="8G QAT"), last="8G QAT")
    tile = max(inference.kept, key=lambda each: inference.kept[each] - inference.prior[each])
    player.sees("unseen-card", "What Player 1 probably kept")
    player.sees("inference", f"Likelier:{tile} {inference.kept[tile]:.0%}")
    player.page.get_by_label("Known tiles of Player 1").fill("abcd")
    expect(player["inference"]).to_be_hidden()


def test_a_recount_finds_the_miscount_and_opens_as_a_game(player):
    record = cpsolver.load_game(EXAMPLES / "game.gcg")
    scores = [turn.points for turn in record.turns]
    player.transfer("paste", cpsolver.write_cgp(cpsolver.position(record.game.board)))
    player.press("Recount a score sheet")
    player["sheet"].fill(", ".join(map(str, [scores[0] + 3, *scores[1:]])))
    player.press("Recount")
    player.sees("recount", f"the play scores {scores[0]}, and the sheet has {scores[0] + 3}")
    player.press("Open it as a game")
    player.sees_scores(449, 390)


def test_a_plan(player):
    player.transfer("paste", cpsolver.write_cgp(cpsolver.position(after="8G CAT", rack="SAZERET")))
    player.press("Plan")
    player.sees("verdict", "Best plan")
    player["plan-draws"].fill("quidlno")
    player.keys.press("Enter")
    player.sees("verdict", "161 points in 2 turns")
    player.page.get_by_role("button", name="2. K5 QUA(R)TZES").hover()
    expect(player["board"].locator(".new:not(.reply)")).to_have_count(9)
