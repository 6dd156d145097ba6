"""Finding and opening recorded games, where one bad file must not stop the rest."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cpsolver.errors import InputError, located
from cpsolver.formats.files import STANDARD_STREAM, StrPath, name_of, read_text
from cpsolver.formats.gcg import read_gcg, start_of
from cpsolver.formats.rulefile import load_rules
from cpsolver.formats.wordlist import WordLists
from cpsolver.game.history import History
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.game.rules import Rules


class GameFiles:
    """Some files, and the GCG files in some folders at any depth, in order."""

    def __init__(self, paths: StrPath | Iterable[StrPath]) -> None:
        several = [paths] if isinstance(paths, str | os.PathLike) else paths
        self.names = names = [os.fspath(path) for path in several]
        if names and not any(name == STANDARD_STREAM or Path(name).exists() for name in names):
            raise InputError(f"{names[0]}: there is no such file or folder")
        self.total = sum(1 for _ in self)
        if names and not self.total:
            raise InputError(f"there is no .gcg file in {', '.join(names)}")

    def __iter__(self) -> Iterator[str]:
        for path in self.names:
            if not Path(path).is_dir():
                yield path
            for folder, folders, names in os.walk(path):
                folders.sort()
                for name in sorted(names):
                    # macOS leaves a ._ file of its own beside each file that it copies.
                    if name.lower().endswith((".gcg", ".gcg.gz")) and not name.startswith("._"):
                        yield str(Path(folder, name))


class OpenGame(NamedTuple):
    file: str
    history: History
    start: Position
    lexicon: Lexicon | None


class Unreadable(NamedTuple):
    file: str
    error: InputError

    @property
    def cause(self) -> str:
        """The error, which names any other file that is to blame."""
        return str(self.error.args[0] if self.error.source == self.file else self.error)


def opened(
    rules: Rules | None, lists: WordLists | None, encoding: str | None, path: StrPath
) -> OpenGame | Unreadable:
    start = None
    try:
        with located(name_of(path)):
            history = read_gcg(read_text(path, encoding))
            if not history.events and not history.pragmas:
                raise InputError("there is no GCG game here")
            start = start_of(history, rules)
        return OpenGame(name_of(path), history, start, lists.for_position(start) if lists else None)
    except InputError as error:
        # The list is at fault, unless it only fails to serve the rules that this game names.
        fits = start and start.rules.alphabet.letters == load_rules(rules).alphabet.letters
        if fits and start and lists and lists.has_one_for(start.rules):
            raise
        return Unreadable(name_of(path), error)
