import pytest
from playwright.sync_api import expect

import cpsolver
from tests.screenshots import saved, smudged
from tests.web.page.browser import EXAMPLES

MIDGAME = cpsolver.position((EXAMPLES / "midgame.txt").read_text(), rack="AEQRUZ?")


def test_a_doubt_is_marked_beside_the_picture_and_one_click_settles_it(player):
    player.transfer("paste", saved(smudged(MIDGAME, "E8")), "shot.png")
    expect(player["screenshot"]).to_be_visible()
    expect(player["rack"]).to_have_value("AEQRUZ?")
    expect(player["board"].locator(".doubted")).to_have_id("square-E8")
    player.sees("standing", "In doubt")
    choice = player.page.get_by_role("group", name="E8, in doubt").get_by_role("button").last
    letter = choice.inner_text()
    choice.click()
    player.sees("standing", "Proven")
    expect(player["square-E8"]).to_have_accessible_name(f"E8, {letter}")
    expect(player["board"].locator(".doubted")).to_have_count(0)
    player.press("Undo")
    player.sees("standing", "In doubt")
    player.reload()
    expect(player["doubts"]).to_contain_text("E8")
    expect(player["screenshot"]).to_be_hidden()


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_a_screenshot_of_the_page_itself_is_read(sitting_down, colours):
    """The browser draws it, so it owes nothing to the code that drew the network's examples."""
    player = sitting_down(color_scheme=colours, device_scale_factor=1.5)
    player.transfer("paste", cpsolver.write_cgp(MIDGAME))
    player.sees("standing", "Proven")
    assert cpsolver.read(player.page.screenshot()).position == MIDGAME
