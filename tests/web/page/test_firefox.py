"""One short run in Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
import os
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.clocks import eventually
from tests.web.page.browser import EXAMPLES, leave_out

ENTER = "\ue007"


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers, self.faults = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(60))).get("id") != number:
            self.faults += [reply["params"]["text"]] * (reply["params"]["level"] == "error")
        assert reply["type"] == "success", reply
        return reply["result"]

    def _value(self, expression):
        how = {"target": {"context": self._tab}, "awaitPromise": False}
        return self._send("script.evaluate", expression=expression, **how)["result"]

    def _element(self, selector):
        found = f"document.querySelector({selector!r})"
        assert eventually(lambda: self._value(f"{found}?.checkVisibility()").get("value")), selector
        return self._value(f"{found}.scrollIntoView({{block: 'nearest'}}), {found}")

    def _perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def visit(self, address):
        size = {"width": 1366, "height": 650}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def click(self, selector):
        origin = {"type": "element", "element": self._element(selector)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press)

    def type(self, keys):
        self._perform(
            "key", *({"type": x, "value": key} for key in keys for x in ("keyDown", "keyUp"))
        )

    def choose(self, selector, file):
        field = self._value(f"document.querySelector({selector!r})")
        self._send("input.setFiles", context=self._tab, element=field, files=[str(file)])

    def sees(self, name, text):
        shown = f"document.getElementById({name!r}).textContent"
        assert eventually(lambda: text in self._value(shown)["value"]), self._value(shown)


@pytest.fixture
def firefox(tmp_path):
    path = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
    if not path:
        leave_out("the page is not tested in Firefox, since there is none. FIREFOX may name one")
    (profile := tmp_path / "profile").mkdir()
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            written = profile / "WebDriverBiDiServer.json"
            assert eventually(lambda: written.exists() and written.read_text())
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(written.read_text()))
            with connect(address, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_play_a_screenshot_and_a_game_against_it(firefox, site):
    firefox.visit(site.address)
    firefox.click("#square-G8")
    firefox.type(f"cat{ENTER}sz")
    firefox.sees("verdict", "S(A)Z")
    firefox.type(ENTER)
    firefox.click("#detail .primary")
    firefox.sees("turns", "+12")
    firefox.choose("#photo-file", EXAMPLES / "screenshot.png")
    firefox.sees("verdict", "QUEAZi(E)R")
    for part in "#practise-button", "#match-form .primary", "#reveal", "#detail .primary":
        firefox.click(part)
    firefox.sees("practice-text", "Its last turn")
    assert firefox.faults == []
