"""What stays in place, and what can be read, on a laptop's screen."""

from playwright.sync_api import expect

import cpsolver

# The names of plays that are cut off, or that take more than one line.
BROKEN = """() => [...document.querySelectorAll("#plays .move")]
    .filter((name) => name.scrollWidth > name.clientWidth
        || name.offsetHeight > 1.5 * parseFloat(getComputedStyle(name).lineHeight))
    .map((name) => name.textContent)"""


def test_the_objective_stays_put_as_answers_arrive(sitting_down):
    player = sitting_down(viewport={"width": 1366, "height": 650})
    field = player["objective1"]
    place = field.bounding_box()
    player.drop("midgame.txt")
    player["rack"].fill("aeqruz?")
    expect(player.plays.nth(9)).to_be_in_viewport(ratio=0.99)
    for objective, verdict in ("score +", "has a fault"), ("score + leave", "AQU(IF)ER"):
        assert field.bounding_box() == place
        field.fill(objective)
        player.sees("verdict", verdict)
    assert field.bounding_box() == place
    expect(field).to_be_in_viewport(ratio=1)


def test_no_word_is_broken_in_a_list_that_looks_ahead(player, monkeypatch):
    monkeypatch.setattr("cpsolver.limits.USUAL_ROLLOUTS", 50)
    position = cpsolver.position(after="8D WORKMAN", rack="SHIPLYE")
    player.transfer("paste", cpsolver.write_cgp(position))
    for question, answer in ("Simulate", "(WORKMAN)LY"), ("Endgame", "ODA"):
        player.press(question)
        player.sees("plays-head", "Equity" if question == "Simulate" else "Spread")
        player.sees("plays", answer)
        for width in 1280, 1366, 1440:
            player.page.set_viewport_size({"width": width, "height": 900})
            assert player.page.evaluate(BROKEN) == []
        player.drop("endgame.cgp")
        player.sees("bag", "0 in the bag")


def test_a_blank_l_is_drawn_as_a_capital_in_a_ring(player):
    player.make("8G IlL")
    player["rack"].fill("s")
    for part in "turns", "verdict", "plays", "detail":
        blank = player[part].locator(".blank-letter").first
        expect(blank).to_have_text("L", use_inner_text=True)
        expect(blank).to_have_css("border-top-style", "solid")
    expect(player["verdict"].locator(".blank-letter")).to_have_count(1)
