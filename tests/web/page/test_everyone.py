"""With a keyboard alone, a screen reader, a phone, and either set of colours."""

import re

import pytest
from playwright.sync_api import expect

# The lowest ratio of contrast, as WCAG defines it, among all the text that is shown.
CONTRAST = """() => {
    const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const linear = (part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) =>
        0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const behind = (element) => {
        const colour = parts(getComputedStyle(element).backgroundColor);
        return colour[3] === 0 ? behind(element.parentElement) : colour;
    };
    const hasText = (e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    const shown = [...document.querySelectorAll("body *")]
        .filter((e) => hasText(e) && e.checkVisibility());
    const ratios = shown.map((e) => light(parts(getComputedStyle(e).color)) / light(behind(e)));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


def test_a_keyboard_alone(player):
    def press(*keys):
        for key in keys:
            player.keys.press(key)

    player.tab_to("keys")
    press("ArrowUp", "Space")
    player.keys.type("cat")
    player.sees_tiles("H7 C, H8 A, H9 T")
    expect(player["keys"]).to_have_attribute("aria-activedescendant", "square-H10")
    press("Enter")
    expect(player["rack"]).to_be_focused()
    player.keys.type("sz")
    press("Enter")
    expect(player["plays"]).to_be_focused()
    player.sees_tiles("G8 S, I8 Z", ".new")
    press("ArrowDown")
    player.sees_tiles("G8 Z, I8 S", ".new")
    press("Enter")
    player.sees("spoken", "Player 1: 8G Z(A)S, +12. Player 2 to play.")
    expect(player["keys"]).to_be_focused()
    press("PageUp")
    player.sees("spoken", "Turn 1, Player 1")


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_a_phone_in_both_colours_with_everything_named(sitting_down, colours):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    player = sitting_down(color_scheme=colours, **phone)
    page = player.page
    player.drop("game.gcg")
    player.sees("review", "beat")
    player.turns.nth(16).tap()
    player.sees("status", "Turn 17")
    player.plays.nth(1).tap()
    expect(player["board"]).to_be_in_viewport(ratio=0.99)
    player["more-options"].locator("summary").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert player["board"].bounding_box()["width"] > 320
    assert page.evaluate(CONTRAST) >= 4.5
    is_dark = "(root) => getComputedStyle(root).backgroundColor.match(/\\d+/)[0] < 128"
    assert page.locator("html").evaluate(is_dark) == (colours == "dark")
    page.evaluate("document.querySelectorAll('dialog').forEach((dialog) => dialog.show())")
    controls = "button|textbox|searchbox|checkbox|radio|combobox|listbox|option|dialog|grid"
    assert re.findall(rf"- (?:{controls})\b(?! \").*", page.locator("body").aria_snapshot()) == []
