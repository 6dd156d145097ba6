"""The page in a real browser: from the last key of a rack until its plays are painted."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

import cpsolver
from cpsolver import limits
from tests.benchmark.solving import positions, seconds
from tests.web.page.browser import Player, launched

TIMER = """() => {
    window.timed = new Promise((done) => {
        const rack = document.getElementById("rack");
        rack.addEventListener("keydown", ({ timeStamp }) => {
            const watcher = new MutationObserver(() => {
                if (document.getElementById("plays-card").ariaBusy === "true") return;
                watcher.disconnect();
                // A task that follows a frame runs once that is painted.
                requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
            });
            watcher.observe(document.getElementById("plays"), { childList: true });
        }, { once: true });
    });
}"""


GRIND = """
import time
import cpsolver

@cpsolver.play_term
def grind(play):
    end = time.thread_time() + 0.005
    while time.thread_time() < end:
        sum(range(100))
    return 0
"""


@contextmanager
def served():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "grind.py").write_text(GRIND)
        options = "--port=0", "--no-browser", "--json", "--folder=.", "--models=grind.py"
        command = [sys.executable, "-m", "cpsolver", "serve", *options]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=folder, **streams) as server:
            try:
                address = json.loads(server.stdout.readline())["address"]
                yield partial(new_board, launched(playwright), address)
            finally:
                server.terminate()


def new_board(browser, address):
    player = Player(browser.new_page(viewport={"width": 1400, "height": 900}))
    player.page.goto(address)
    expect(player["square-A1"]).to_be_visible()
    player.press("New")
    player.press("Set up a position")
    expect(player["new-dialog"]).to_be_hidden()
    return player


def set_up(player, position, rack):
    player.transfer("paste", cpsolver.write_cgp(cpsolver.position(position, rack=rack)))
    expect(player["rack"]).to_have_value(rack)
    expect(player["plays-card"]).to_have_attribute("aria-busy", "false")


def timed(player, position):
    *rest, last = str(position.rack)
    set_up(player, position, "".join(rest))
    player["rack"].press("End")
    player.page.evaluate(TIMER)
    player.keys.press(last)
    return player.page.evaluate("window.timed")


def searching(player, position):
    """For minutes, and in Python, which is the worst for its neighbours."""
    set_up(player, position, "AEIRS??")
    player["objective1"].fill("grind")
    expect(player["stop"]).to_be_visible()
    time.sleep(2 * limits.LONG_SECONDS)
    return player


def figures(player, some):
    pairs = [(timed(player, each), seconds(partial(cpsolver.solve, each, top=10))) for each in some]
    times = sorted(page for page, _ in pairs)
    ratio = median(page / (1000 * call) for page, call in pairs)
    return (
        f"median {median(times):.0f} ms, 95% within {times[len(times) * 95 // 100 - 1]:.0f} ms,"
        f" at most {times[-1]:.0f} ms; {ratio:.1f} times the call alone"
    )


def page():
    some = [each for each in positions() if len(each.rack) == 7][:100]
    with served() as new:
        player = new()
        figures(player, some[:10])  # to warm it
        yield f"100 racks: {figures(player, some)}"
        others = []
        for number in range(1, limits.LONG_SEARCHES + 1):
            others.append(searching(new(), some[8]))
            if number in (1, limits.LONG_SEARCHES):
                yield f"beside {number} that run on: {figures(player, some[:40])}"
        assert all(other["stop"].is_visible() for other in others)
