"""Rescoring recorded games."""

import os
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cpsolver.arguments import checked
from cpsolver.errors import InputError
from cpsolver.formats.files import STANDARD_STREAM, StrPath, name_of, read_text
from cpsolver.formats.gcg import read_gcg, start_of
from cpsolver.formats.replay import Replay
from cpsolver.formats.rulefile import RulesLike, chosen_rules, load_rules
from cpsolver.formats.wordlist import WordLists, WordsLike
from cpsolver.game.history import History
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.game.rules import Rules
from cpsolver.runtime.collecting import Progress
from cpsolver.runtime.workers import in_order
from cpsolver.study.findings import Finding, finding, findings_in


@dataclass(frozen=True)
class Report:
    """What `check` found in one game. `plays` counts placements, withdrawn ones too."""

    file: str
    plays: int
    findings: tuple[Finding, ...]
    word_list: str | None = None  # the one that its words were checked against

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]


@checked
def check(
    path: StrPath,
    *,
    rules: RulesLike = None,
    words: WordsLike = None,
    encoding: str | None = None,
) -> Report:
    """Rescore a GCG file. Nothing in it raises an error. Words are checked only if given."""
    lists = None if words is None else WordLists(words, encoding)
    return _checked(_opened(chosen_rules(rules, encoding), lists, encoding, path))


@checked
def check_each(
    paths: StrPath | Iterable[StrPath],
    *,
    rules: RulesLike = None,
    words: WordsLike = None,
    encoding: str | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Generator[Report, None, None]:
    """`check` for each file, and for the GCG files in each folder at any depth, in order.

    Closing the generator stops the workers.
    """
    names = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if names and not any(name == STANDARD_STREAM or Path(name).exists() for name in names):
        raise InputError(f"{names[0]}: there is no such file or folder")
    if not (total := sum(1 for _ in _game_files(names))) and names:
        raise InputError(f"there is no .gcg file in {', '.join(names)}")
    rules, files = chosen_rules(rules, encoding), _game_files(names)
    jobs = 1 if STANDARD_STREAM in names else jobs
    if words is None:
        running = in_order(partial(check, rules=rules, encoding=encoding), files, jobs)
    else:  # a game's rules decide how the list is read, and that is done only here
        opened = map(partial(_opened, rules, WordLists(words, encoding), encoding), files)
        running = in_order(_checked, opened, jobs)

    def reports() -> Generator[Report, None, None]:
        with running as results:
            for done, report in enumerate(results, 1):
                yield report
                if progress:
                    progress(done, total)

    return reports()


def _game_files(paths: list[str]) -> Iterator[str]:
    for path in paths:
        if not Path(path).is_dir():
            yield path
        for folder, folders, names in os.walk(path):
            folders.sort()
            for name in sorted(names):
                # macOS leaves a ._ file of its own beside each file that it copies.
                if name.lower().endswith((".gcg", ".gcg.gz")) and not name.startswith("._"):
                    yield str(Path(folder, name))


class _Opened(NamedTuple):
    file: str
    history: History
    start: Position
    lexicon: Lexicon | None


def _opened(
    rules: Rules | None, lists: WordLists | None, encoding: str | None, path: StrPath
) -> _Opened | Report:
    """A game that is ready to replay, or the report of one that cannot be."""
    start = None
    try:
        history = read_gcg(read_text(path, encoding))
        if not history.events and not history.pragmas:
            raise InputError("there is no game here")
        start = start_of(history, rules)
        return _Opened(name_of(path), history, start, lists.for_position(start) if lists else None)
    except InputError as error:
        # The list is at fault, unless it only fails to fit the tiles that this game names.
        if start and start.rules.alphabet.letters == load_rules(rules).alphabet.letters:
            raise
        cause = str(error) if start else error.args[0]
        return Report(name_of(path), 0, (finding(0, "unreadable", cause),))


def _checked(game: _Opened | Report) -> Report:
    if isinstance(game, Report):
        return game
    file, history, start, lexicon = game
    plays = sum(event.kind == "play" for event in history.events)
    findings = tuple(findings_in(Replay(history, start), lexicon))
    return Report(file, plays, findings, None if lexicon is None else lexicon.name)
