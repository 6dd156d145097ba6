import pytest
from playwright.sync_api import Error, sync_playwright

from tests.web.page.browser import PATIENCE, Player, launched, leave_out


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium, cause = launched(playwright), "there is no Chromium"
        except Error as error:
            chromium, cause = None, f"Chromium did not start ({error.message.splitlines()[0]})"
        if chromium is None:
            leave_out(f"the page is not tested in a browser: {cause}. CHROMIUM may name one")
        yield chromium
        chromium.close()


@pytest.fixture
def sitting_down(browser, site):
    """Opens the page in a new browser profile. It must raise nothing and call no other site."""
    contexts, faults = [], []

    def note(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:")):
            faults.append(request.url)

    def start(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1400, "height": 900}} | options)
        )
        contexts[-1].set_default_timeout(PATIENCE)
        player = Player(contexts[-1].new_page())
        player.page.on("pageerror", faults.append)
        player.page.on("request", note)
        player.page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said)
        )
        player.visit(site)
        return player

    yield start
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def player(sitting_down):
    return sitting_down()
