"""Reading files. Bytes become text here and nowhere else."""

import gzip
import io
import math
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from cpsolver import limits
from cpsolver.errors import InputError, located, quoted

StrPath = str | os.PathLike[str]

Value = TypeVar("Value")
STANDARD_STREAM = "-"
_CHUNK = 1 << 16
_USUAL_NAME = re.compile(r"\w\.(?:txt|csv|tsv|cgp|gcg|gz|(?i:png|jpe?g|webp|heic))$")
_NAMED_ENCODING = re.compile(rb"(?<![^\r\n])#character-encoding[ \t]+(?!utf|ansi)([\w -]+)", re.I)
_PICTURE = re.compile(
    rb"(?P<PNG>\x89PNG)|(?P<JPEG>\xff\xd8\xff)|(?P<WebP>RIFF....WEBP)|(?P<GIF>GIF8[79]a)"
    rb"|(?P<AVIF>\0...ftypavi)|(?P<HEIC>\0...ftyp(?:he|mif1|msf1))|(?P<BMP>BM....\0{4})"
    rb"|(?P<TIFF>II\*\0|MM\0\*)",
    re.S,
)
_BESIDE_A_LIST = re.compile(r"(?:^|/)(?:\.\w|__MACOSX|(?:read_?me|licen[cs]e|copying)\b)|/$", re.I)


@dataclass(frozen=True)
class InputFile:
    """A file to read, plain or .gz. The path "-" is standard input.

    An upload has its `content` in memory, and its `path` is then only a name for messages.
    """

    path: StrPath
    encoding: str | None = None  # by default Unicode or Windows-1252
    content: bytes | None = field(default=None, repr=False)

    @property
    def name(self) -> str:
        return name_of(self.path)

    def read_text(self, most_bytes: int = limits.FILE_BYTES) -> str:
        """The whole file, with every line ending in a line feed."""
        with located(self.name):
            return self._decode(self.read_bytes(most_bytes))

    def read_bytes(self, most_bytes: int) -> bytes:
        with self._opened() as stream:
            return _rest(stream, b"", most_bytes)

    @contextmanager
    def picture_or_lines(self, is_stream: Callable[[str], bool]) -> Iterator[bytes | Iterator[str]]:
        """The content, if it is a picture, or else the lines. A pipe can be opened only once.

        If `is_stream` holds of the first line, they come as they arrive, without limit.
        """
        with self._opened() as stream:
            is_picture = picture_format(stream.peek(_CHUNK))
            yield (
                _rest(stream, b"", limits.SCREENSHOT_BYTES)
                if is_picture
                else self._lines(stream, is_stream)
            )

    def has_suffix(self, suffix: str) -> bool:
        """Whether the name ends so, in any case, and before any .gz."""
        return self.name.lower().removesuffix(".gz").endswith(suffix)

    def read_start(self) -> bytes:
        """Enough of the file to tell what kind it is."""
        with self._opened() as stream:
            return stream.read(limits.FILE_BYTES)

    def read_zipped_text(self, most_bytes: int) -> str:
        """The one file in a zip archive that is no read-me or licence."""
        import lzma
        import zipfile

        try:
            with self._opened() as stream, zipfile.ZipFile(stream) as archive:
                names = [name for name in archive.namelist() if not _BESIDE_A_LIST.search(name)]
                if len(names) != 1:
                    some = f" ({', '.join(map(quoted, names[:5]))})" if names else ""
                    raise InputError(f"holds {len(names)} files{some}: unpack the one you mean")
                with archive.open(names[0]) as file:
                    return self._decode(_rest(cast(io.BufferedReader, file), b"", most_bytes))
        except (zipfile.BadZipFile, RuntimeError, UnicodeError, lzma.LZMAError) as error:
            cause = "it has a password" if "password" in str(error) else error
            raise InputError(f"cannot be unzipped: {cause}") from None

    def _lines(self, stream: io.BufferedReader, is_stream: Callable[[str], bool]) -> Iterator[str]:
        data = stream.readline(limits.LINE_BYTES)
        if not (data.endswith(b"\n") and is_stream(data.decode("latin-1"))):
            yield from limited_lines(self._decode(_rest(stream, data, limits.FILE_BYTES)))
            return
        while data:
            yield from lines_of(self._decode(data))
            data = stream.read1(_CHUNK)
            if data and not data.endswith(b"\n"):
                data += (end := stream.readline(limits.LINE_BYTES))
                if len(end) == limits.LINE_BYTES:
                    raise InputError(f"a line is over the limit of {limits.LINE_BYTES:,} bytes")

    @contextmanager
    def _opened(self) -> Iterator[io.BufferedReader]:
        with os_errors(self.name, "cannot be read"), ExitStack() as stack:
            stream: Any
            if self.content is not None:
                stream = io.BufferedReader(io.BytesIO(self.content))
            elif self.path == STANDARD_STREAM:
                stream = sys.stdin.buffer
            else:
                stream = stack.enter_context(Path(self.path).open("rb"))
            stream = gzip.GzipFile(fileobj=stream) if is_gzipped(self.path) else stream
            yield cast(io.BufferedReader, stream)

    def _decode(self, data: bytes) -> str:
        if data.startswith((b"PK\3\4", b"\x1f\x8b")):
            raise InputError("is compressed: its name must end in .gz or, for a word list, .zip")
        if picture_format(data):
            raise InputError("is a picture, which can serve only as a position")
        if not self.encoding:
            return _tidy(_usual_decoding(data))
        try:
            return _tidy(data.decode(self.encoding).removeprefix("\ufeff"))
        except UnicodeError:
            raise InputError(f"is not text in {self.encoding}") from None
        except (LookupError, ValueError):
            raise InputError(f"there is no encoding called {quoted(self.encoding)}") from None


def as_input(given: Value | StrPath, encoding: str | None) -> Value | InputFile:
    """A path becomes a file to read. A value that is already loaded stays as it is."""
    return InputFile(given, encoding) if isinstance(given, str | os.PathLike) else given


def name_of(path: StrPath) -> str:
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this counts lines as an editor does."""
    return _tidy(text).removesuffix("\n").split("\n") if text else []


def limited_lines(text: str) -> list[str]:
    """The lines of a grid or a game, whose readers spend some time on each."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"is over the limit of {limits.FILE_BYTES:,} bytes")
    if len(lines := lines_of(text)) > limits.FILE_LINES:
        raise InputError(f"is over the limit of {limits.FILE_LINES:,} lines")
    return lines


def names_a_file(text: str) -> bool:
    """Whether text that was given as a position is the name of a file, or looks like one."""
    if "\n" in text or len(text) > limits.LINE_BYTES:
        return False
    return os.path.isfile(text) or _USUAL_NAME.search(text) is not None  # noqa: PTH113


def picture_format(start: bytes) -> str | None:
    """The kind of picture whose file starts with these bytes, if any."""
    return (match := _PICTURE.match(start)) and match.lastgroup


def is_gzipped(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


@contextmanager
def os_errors(path: StrPath, verdict: str) -> Iterator[None]:
    with located(os.fspath(path)):
        try:
            if "\0" in os.fspath(path):
                raise InputError("is not a file name")
            yield
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{verdict}: {getattr(error, 'strerror', None) or error}") from None


def _rest(stream: io.BufferedReader, start: bytes, most: int) -> bytes:
    chunks, size = [start], len(start)
    while chunk := stream.read(_CHUNK * 16):
        chunks.append(chunk)
        if (size := size + len(chunk)) > most:
            raise InputError(f"is over the limit of {most:,} bytes")
    return b"".join(chunks)


def _usual_decoding(data: bytes) -> str:
    from charset_normalizer import from_bytes  # --help need not wait for it

    # A game may name its encoding, and have been saved as Unicode since.
    named = _NAMED_ENCODING.search(data, 0, _CHUNK)
    usual = ["utf_8", "utf_16", "-".join(named[1].decode().split()) if named else "cp1252"]
    matches = from_bytes(data, cp_isolation=usual, threshold=math.inf, preemptive_behaviour=False)
    if not matches:
        cause = f"is not text in Unicode or {quoted(usual[-1]) if named else 'Windows-1252'}"
        raise InputError(cause, argument="encoding", advice="name its encoding with `encoding=`")
    # Not `best()`: that goes by looks, and takes some short lines of UTF-8 for Windows-1252.
    return str(max(matches, key=lambda match: match.encoding.startswith("utf")))


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
