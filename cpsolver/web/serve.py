"""Serving the page, as one call."""

import errno
import ipaddress
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from platformdirs import user_data_path

from cpsolver.analysis import Inputs
from cpsolver.arguments import public
from cpsolver.errors import InputError, quoted
from cpsolver.formats.files import StrPath
from cpsolver.formats.rules import LeavesLike, RulesLike
from cpsolver.formats.winfile import WinsLike
from cpsolver.formats.wordlist import WordsLike
from cpsolver.questions.catalogue import TermSources
from cpsolver.render.phone import reaches_other_devices
from .guard import AccessGuard
from .routes import application
from .searches import SearchRunner
from .settings import ServerSettings

HOST = "127.0.0.1"

# A quick answer releases the GIL some hundred times. While a slow one runs, it waits this long to
# get it back each time. Python's default is 5 ms.
_SWITCH_INTERVAL = 0.0002


@public
def serve(
    *,
    port: int = 8765,
    host: str = HOST,
    browser: bool = True,
    rules: RulesLike = None,
    words: WordsLike = None,
    models: TermSources = (),
    leaves: LeavesLike = None,
    wins: WinsLike = None,
    folder: StrPath | None = None,
    encoding: str | None = None,
    ready: Callable[[str], None] = print,
) -> None:
    """Serve the board until Ctrl-C, and open it in a `browser`.

    `ready` is told the address, which holds a secret. Port 0 is any that is free. Other devices
    can reach it only if `host` is this machine's address on their network. Games and added word
    lists are kept in the `folder`, by default among the user's data.
    """
    with listening(port, host) as listener:
        kept = user_data_path("cpsolver", appauthor=False) if folder is None else Path(folder)
        inputs = Inputs(rules, words, models, leaves, wins, encoding)
        server = Server(settings := ServerSettings(kept, inputs), host)
        address = f"http://{_name_to_type(listener)}:{listener.getsockname()[1]}/?token="
        if reaches_other_devices(address):
            settings.phone_address = address + server.guard.token
        ready(address + server.guard.token)
        if browser:  # one that runs in the terminal would not return
            first = address + server.guard.single_use_token()
            threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
        usual = sys.getswitchinterval()
        try:
            sys.setswitchinterval(_SWITCH_INTERVAL)
            with settings.precompiler:
                server.run([listener])
        finally:
            sys.setswitchinterval(usual)


def listening(port: int, host: str = HOST) -> socket.socket:
    if not 0 <= port < 2**16:
        raise InputError(f"`port=` must be from 0 to {2**16 - 1}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host or HOST, port), family=family)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is taken. If cpsolver has it, open the address that it printed; "
                "or choose another with `port=`"
            ) from None
        raise InputError(
            f"port {port} of {quoted(host)} cannot be used here: choose another with `port=`, "
            "or an address of this machine with `host=`"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or a reply waits 40 ms
    return listener


def _name_to_type(listener: socket.socket) -> str:
    """0.0.0.0 means every address of this machine. A phone needs the one on its network."""
    address = listener.getsockname()[0]
    if ipaddress.ip_address(address).is_unspecified:
        is_v6 = listener.family == socket.AF_INET6
        address = "::1" if is_v6 else HOST
        with suppress(OSError), socket.socket(listener.family, socket.SOCK_DGRAM) as probe:
            probe.connect(("2001:db8::1" if is_v6 else "192.0.2.1", 9))  # only picks a route
            address = probe.getsockname()[0]
    return f"[{address}]" if ":" in address else str(address)


class Server(uvicorn.Server):
    """The uvicorn server for the page, which stops its searches when it shuts down."""

    def __init__(self, settings: ServerSettings, host: str = HOST) -> None:
        self.searches = SearchRunner()
        self.guard = AccessGuard(application(settings, self.searches), host.lower())
        config = uvicorn.Config(self.guard, log_config=None, access_log=False, lifespan="off")
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the searches first, since uvicorn waits for every response."""
        self.searches.close()
        await super().shutdown(sockets)
