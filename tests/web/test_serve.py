"""The command itself."""

import json
import signal
import socket
import sys
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil
import pytest
import zxingcpp

import cpsolver
from tests.cli.test_faults import started
from tests.clocks import eventually


@pytest.mark.skipif(sys.platform != "linux", reason="uses signals")
def test_it_says_where_it_listens_and_ends_on_ctrl_c(folder):
    with started("serve", "--port", "0", "--no-browser", "--folder", "kept", "--json") as process:
        address = json.loads(process.stdout.readline())["address"]
        with build_opener(ProxyHandler({})).open(address) as page:
            assert b"<title>cpsolver</title>" in page.read()
        listening = [c.laddr for c in psutil.Process(process.pid).net_connections() if not c.raddr]
        assert [f"http://{host}:{port}/" for host, port in listening] == address.split("?")[:1]
        assert address.startswith("http://127.0.0.1:")
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "cpsolver: interrupted\n")


def test_a_port_that_is_taken(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        ran = cli("serve", "--port", port := other.getsockname()[1], "--folder", "kept")
    assert (ran.status, ran.out) == (2, "")
    assert f"port {port} is taken" in ran.err
    assert "--port" in ran.err


@pytest.mark.parametrize("option", ["--rules", "--words", "--models", "--leaves", "--wins"])
def test_a_bad_file_is_refused_at_the_start(cli, option):
    ran = cli("serve", "--port", 0, "--folder", "kept", option, "missing")
    assert (ran.status, "missing" in ran.err) == (2, True)


def test_the_browser_is_sent_to_the_address(folder, monkeypatch):
    opened, told = [], []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("cpsolver.web.serve.Server.run", lambda *_: eventually(lambda: opened))
    cpsolver.serve(port=0, folder="kept", ready=told.append)
    (browser_site, browser_token), (site, token) = (each.split("?") for each in opened + told)
    assert (browser_site, browser_token == token) == (site, False)


@pytest.mark.parametrize(("host", "printed"), [("localhost", "127.0.0.1"), ("", "127.0.0.1")])
def test_the_address_is_where_it_listens(folder, monkeypatch, host, printed):
    told = []
    monkeypatch.setattr("cpsolver.web.serve.Server.run", lambda *_: None)
    cpsolver.serve(port=0, host=host, browser=False, folder="kept", ready=told.append)
    assert told[0].startswith(f"http://{printed}:")


def test_every_network_is_printed_as_an_address_that_can_be_typed(folder, monkeypatch):
    told, bound = [], []
    monkeypatch.setattr(
        "cpsolver.web.serve.Server.run", lambda _, sockets: bound.extend(sockets[0].getsockname())
    )
    cpsolver.serve(port=0, host="0.0.0.0", browser=False, folder="kept", ready=told.append)
    own = {each.address for card in psutil.net_if_addrs().values() for each in card}
    assert (bound[0], urlsplit(told[0]).hostname in own) == ("0.0.0.0", True)


def test_an_address_of_another_machine_is_refused(cli):
    ran = cli("serve", "--port", 0, "--folder", "kept", "--host", "192.0.2.77")
    assert (ran.status, "--host" in ran.err) == (2, True)


@pytest.mark.parametrize("host", ["0.0.0.0", "127.0.0.1"])
def test_a_phone_is_given_a_code_and_a_warning(cli, monkeypatch, host):
    monkeypatch.setattr("cpsolver.web.serve.Server.run", lambda *_: None)
    monkeypatch.setattr(
        "cpsolver.web.serve._name_to_type", lambda _: host.replace("0.0.0.0", "192.0.2.5")
    )
    ran = cli("serve", "--port", 0, "--no-browser", "--folder", "kept", "--host", host)
    first, *rest = ran.out.splitlines()
    if host == "127.0.0.1":
        assert (rest, ran.err) == ([], "")
        return
    halves = [
        [255 * (mark not in dark) for mark in line] for line in rest[1:] for dark in ("▀█", "▄█")
    ]
    code = zxingcpp.read_barcode(np.kron(halves, np.ones((4, 4))).astype(np.uint8))
    assert f" {code.text} " in first and "token=" in code.text
    assert "change and delete all your kept games" in ran.err
