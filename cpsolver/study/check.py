"""Rescoring recorded games."""

import os
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from cpsolver.arguments import checked
from cpsolver.errors import IllegalPlay, InputError, quoted
from cpsolver.formats.files import STANDARD_STREAM, StrPath, name_of, read_text
from cpsolver.formats.gcg import read_gcg
from cpsolver.formats.move import read_tiles
from cpsolver.formats.replay import Replay, Step
from cpsolver.formats.rulefile import DEFAULT, RulesLike, load_rules
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.referee.judge import word_fault
from cpsolver.runtime.collecting import Progress
from cpsolver.runtime.workers import in_order

FindingKind = Literal[
    "score", "total", "placement", "unreadable", "rack", "word", "tiles", "ending"
]

_ERRORS = ("score", "total", "placement", "unreadable")
_CHALLENGE_BONUSES = (5, 10)


@dataclass(frozen=True)
class Finding:
    """Something wrong or odd on a line. Line 0 stands for the whole file."""

    line: int
    kind: FindingKind
    severity: Literal["error", "warning"]
    message: str
    recorded: int | None = None
    computed: int | None = None


@dataclass(frozen=True)
class Report:
    """What `check` found in one game. `plays` counts placements, withdrawn ones too."""

    file: str
    plays: int
    findings: tuple[Finding, ...]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]


@checked
def check(
    path: StrPath,
    *,
    rules: RulesLike = DEFAULT,
    words: WordsLike = None,
    encoding: str | None = None,
) -> Report:
    """Rescore a GCG file. Nothing in it raises an error. Words are checked only if given."""
    rules = load_rules(rules, encoding=encoding)
    lexicon = None if words is None else load_words(words, rules, encoding=encoding)
    try:
        history = read_gcg(read_text(path, encoding))
        if not history.events and not history.pragmas:
            raise InputError("there is no game here")
        replay = Replay(history, rules)
        if lexicon is not None:
            lexicon.check_alphabet(replay.game.rules.alphabet)
    except InputError as error:
        return Report(name_of(path), 0, (_finding(0, "unreadable", error.args[0]),))
    findings = [finding for step in replay for finding in _in_step(step, lexicon)]
    kinds = [event.kind for event in history.events]
    if "out" not in kinds and "leftovers" not in kinds:
        last = history.events[-1].line if kinds else 0
        findings.append(_finding(last, "ending", "the game has no ending"))
    return Report(name_of(path), kinds.count("play"), tuple(findings))


@checked
def check_each(
    paths: StrPath | Iterable[StrPath],
    *,
    rules: RulesLike = DEFAULT,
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
    rules = load_rules(rules, encoding=encoding)
    lexicon = None if words is None else load_words(words, rules, encoding=encoding)
    work = partial(check, rules=rules, words=lexicon, encoding=encoding)
    running = in_order(work, _game_files(names), 1 if STANDARD_STREAM in names else jobs)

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


def _finding(
    line: int,
    kind: FindingKind,
    message: str,
    recorded: int | None = None,
    computed: int | None = None,
) -> Finding:
    severity: Literal["error", "warning"] = "error" if kind in _ERRORS else "warning"
    return Finding(line, kind, severity, message, recorded, computed)


def _in_step(step: Step, lexicon: Lexicon | None) -> Iterator[Finding]:
    event = step.event
    if step.error:
        kind: FindingKind = "placement" if isinstance(step.error, IllegalPlay) else "unreadable"
        move = f"{event.move}: " if event.kind == "play" else ""
        yield _finding(event.line, kind, f"{move}{step.error}")
    elif step.play and event.kind == "play":
        yield from _in_play(step, step.play, lexicon)
    elif event.kind in ("out", "leftovers"):
        yield from _in_ending(step)
    if event.is_turn:
        yield from _in_rack(step)
    before = step.game.scores[step.seat]
    if step.totals_known and event.total not in (None, before + step.points):
        message = f"{before} {step.points:+} makes {before + step.points}, not {event.total}"
        yield _finding(event.line, "total", message, event.total, before + step.points)
    elif step.withdrawn and step.points != -step.withdrawn.points:
        message = (
            f"the play withdrawn scored {step.withdrawn.points}, but {-step.points} is taken off"
        )
        yield _finding(event.line, "total", message, step.points, -step.withdrawn.points)
    elif event.kind in ("pass", "exchange") and step.points:
        yield _finding(
            event.line, "total", f"this turn scores 0, not {step.points}", step.points, 0
        )


def _in_play(step: Step, play: Play, lexicon: Lexicon | None) -> Iterator[Finding]:
    line, rules = step.event.line, step.game.rules
    if play.score != step.points:
        message = f"{play.notation} scores {play.score}, not {step.points}: {play.arithmetic}"
        if (over := step.points - play.score) in _CHALLENGE_BONUSES:
            message += f". The extra {over} may be a challenge bonus folded in"
        yield _finding(line, "score", message, step.points, play.score)
    if lexicon is not None and (fault := word_fault(play, lexicon)):
        yield _finding(line, "word", fault)
    spent, laid = play.spent, step.game.board.spent
    if not (spent + laid).is_within(rules.bag) and (extra := spent - (rules.bag - laid)):
        yield _finding(line, "tiles", f"the set has no more of {extra} to play")


def _in_rack(step: Step) -> Iterator[Finding]:
    event, rack, size = step.event, step.rack, step.game.rules.rack_size
    if rack is None:
        if event.rack not in ("", "UNKNOWN"):
            yield _finding(event.line, "rack", f"{quoted(event.rack)} is not a rack in these rules")
        return
    if len(rack) > size:
        yield _finding(event.line, "rack", f"the rack {rack} has more than {size} tiles")
    if shortfall := step.shortfall(rack):
        yield _finding(event.line, "rack", shortfall)


def _in_ending(step: Step) -> Iterator[Finding]:
    event, rules = step.event, step.game.rules
    try:
        left = read_tiles(event.move, rules.alphabet)
    except InputError as error:
        yield _finding(event.line, "ending", str(error))
        return
    usual = [left.penalty]
    if event.kind == "out":  # some pairs score it as a larger table does
        usual = [rules.going_out(left.value, players) for players in (2, 3)]
    if step.points not in usual:
        message = (
            f"{left} is worth {left.value}, so this should be {usual[0]:+}, not {step.points:+}"
        )
        yield _finding(event.line, "ending", message, step.points, usual[0])
    elif event.kind == "out" and left != (unplayed := rules.bag - step.game.board.spent):
        yield _finding(
            event.line, "ending", f"the tiles not on the board are {unplayed}, not {left}"
        )
