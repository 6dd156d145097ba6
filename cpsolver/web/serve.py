"""Serving the page, as one call."""

import errno
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

import uvicorn
from platformdirs import user_data_path

from cpsolver.arguments import checked
from cpsolver.errors import InputError
from cpsolver.formats.files import StrPath
from cpsolver.formats.rulefile import LeavesLike, RulesLike, load_rules
from cpsolver.formats.winfile import WinsLike, fitted_wins
from cpsolver.formats.wordlist import WordsLike
from cpsolver.questions.own_terms import TermSources, own_terms
from cpsolver.web.house import House
from cpsolver.web.routes import application
from cpsolver.web.searches import Searches

HOST = "127.0.0.1"

# A quick answer lets go of the interpreter some hundred times, and waits this long to have it
# back from a slow one each time. Python's own figure is 5 ms.
_SWITCH_INTERVAL = 0.0002


@checked
def serve(
    *,
    port: int = 8765,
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
    """Serve the board on this machine until Ctrl-C, and open it in a `browser`.

    `ready` is told the address; port 0 is any that is free. Games and added word lists are kept in
    the `folder`, by default among the user's data.
    """
    with listening(port) as listener:
        own = load_rules(rules, leaves=leaves, encoding=encoding)
        chances = None if wins is None else fitted_wins(own, wins, encoding)
        kept = user_data_path("cpsolver", appauthor=False) if folder is None else Path(folder)
        server = Server(House(kept, own, words, own_terms(models, encoding), chances, encoding))
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        ready(address)
        if browser:  # one that runs in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        usual = sys.getswitchinterval()
        try:
            sys.setswitchinterval(_SWITCH_INTERVAL)
            server.run([listener])
        finally:
            sys.setswitchinterval(usual)


def listening(port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise InputError(f"`port=` must be from 0 to {2**16 - 1}")
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        taken = f"is taken. If cpsolver has it, open http://{HOST}:{port}/"
        cause = taken if error.errno == errno.EADDRINUSE else "cannot be used here"
        raise InputError(f"port {port} {cause}; or choose another with `port=`") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or a reply waits 40 ms
    return listener


class Server(uvicorn.Server):
    def __init__(self, house: House) -> None:
        self.searches = Searches()
        app = application(house, self.searches)
        super().__init__(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off"))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every answer."""
        self.searches.close()
        await super().shutdown(sockets)
