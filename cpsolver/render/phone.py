"""The server's address as a QR code for a phone, and what sharing it exposes."""

import ipaddress
from urllib.parse import urlsplit

import segno

EXPOSURE = (
    "Whoever has this code or its address can read, change and delete all your kept games, and keep"
    " this machine busy with searches. They cannot reach its other files. The connection is not"
    " encrypted, so use it only on a network that you trust. The secret ends with the server."
)
_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"


def reaches_other_devices(address: str) -> bool:
    return not ipaddress.ip_address(urlsplit(address).hostname or "").is_loopback


def qr_modules(address: str) -> list[list[bool]]:
    """The rows of the code, with its margin. True is dark."""
    return [list(map(bool, row)) for row in segno.make_qr(address).matrix_iter()]


def qr_text(address: str, colour: bool) -> str:
    """Two rows of the code to a line. Colour keeps it dark on light in a dark terminal too."""
    rows = qr_modules(address)
    pairs = zip(rows[::2], [*rows[1::2], rows[-1]], strict=False)
    lines = ("".join(" ▄▀█"[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)
    return "\n".join(f"{_BLACK_ON_WHITE}{line}{_PLAIN}" if colour else line for line in lines)
