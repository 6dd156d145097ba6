"""Finding a Chromium, and handling the page as a player does."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import ROOT

EXAMPLES = ROOT / "data/examples"
# The first has no windows, and runs these tests in half the time.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--disable-gpu"]  # with no screen, it is emulated at a high cost
PATIENCE = 60_000  # milliseconds; only a test that fails waits so long
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE)


def leave_out(cause):
    (pytest.fail if os.environ.get("BROWSER_TESTS") == "required" else pytest.skip)(cause)


def launched(playwright):
    """The one that CHROMIUM names, or one on the PATH, or Playwright's own; or None."""
    named = os.environ.get("CHROMIUM")
    paths = [named] if named else [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    for path in paths:
        if path and Path(path).exists():
            return playwright.chromium.launch(executable_path=path, args=QUIET)
    return None


class Player:
    def __init__(self, page):
        self.page, self.keys = page, page.keyboard
        self.plays = page.get_by_role("listbox", name="Plays").get_by_role("option")
        self.turns = page.get_by_role("listbox", name="Turns").get_by_role("option")

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def visit(self, site):
        self.page.goto(site.address)
        expect(self["square-A1"]).to_be_visible()

    def reload(self):
        self.page.reload()
        expect(self["square-A1"]).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab_to(self, name):
        for _ in range(80):
            if self[name].evaluate("(element) => element === document.activeElement"):
                return
            self.keys.press("Tab")
        raise AssertionError(f"the Tab key never reaches {name}")

    def make(self, *moves):
        for move in moves:
            self["move"].fill(move)
            self["move"].press("Enter")
            expect(self["move"]).to_have_value("")

    def type_at(self, square, text):
        self[f"square-{square}"].click()
        self.keys.type(text)

    def transfer(self, event, text, name=None, to="body"):
        """Paste or drop some text, or with a name a file, which may be of bytes."""
        script = """(target, [type, text, name]) => {
            const data = new DataTransfer();
            const content = Array.isArray(text) ? new Uint8Array(text) : text;
            name ? data.items.add(new File([content], name)) : data.setData("text/plain", text);
            const how = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
            target.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, how));
        }"""
        content = list(text) if isinstance(text, bytes) else text
        self.page.locator(to).evaluate(script, [event, content, name])

    def drop(self, example):
        self.transfer("drop", (EXAMPLES / example).read_text(), example)
        expect(self["board"].locator(".tile").first).to_be_visible()

    def sees(self, name, text):
        expect(self[name]).to_contain_text(text)

    def sees_tiles(self, tiles, kind=""):
        """Such as "H8 A, I8 blank T": all that there are, as a screen reader is told of them."""
        script = """([kind, expected]) => {
            const squares = [...document.querySelectorAll(`[role=gridcell]:has(.tile${kind})`)];
            const told = squares.map((each) => each.ariaLabel.split(", ").slice(0, 2).join(" "));
            return told.join(", ") === expected;
        }"""
        self.page.wait_for_function(script, arg=[kind, tiles])

    def sees_scores(self, *scores):
        fields = self.page.get_by_label("Score of")
        expect(fields).to_have_count(len(scores))
        for seat, score in enumerate(scores):
            expect(fields.nth(seat)).to_have_value(str(score))

    def saved(self, button):
        self.press("Save")
        with self.page.expect_download() as download:
            self.press(button)
        return Path(download.value.path())
