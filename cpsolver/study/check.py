"""Rescoring recorded games."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import partial

from cpsolver.arguments import checked
from cpsolver.formats.files import STANDARD_STREAM, StrPath
from cpsolver.formats.game_files import GameFiles, OpenGame, Unreadable, opened
from cpsolver.formats.replay import Replay
from cpsolver.formats.rulefile import RulesLike, chosen_rules
from cpsolver.formats.wordlist import WordLists, WordsLike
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
    return _checked(opened(chosen_rules(rules, encoding), lists, encoding, path))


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
    files, rules = GameFiles(paths), chosen_rules(rules, encoding)
    jobs = 1 if STANDARD_STREAM in files.names else jobs
    if words is None:
        running = in_order(partial(check, rules=rules, encoding=encoding), files, jobs)
    else:  # a game's rules decide how the list is read, and that is done only here
        games = map(partial(opened, rules, WordLists(words, encoding), encoding), files)
        running = in_order(_checked, games, jobs)

    def reports() -> Generator[Report, None, None]:
        with running as results:
            for done, report in enumerate(results, 1):
                yield report
                if progress:
                    progress(done, files.total)

    return reports()


def _checked(game: OpenGame | Unreadable) -> Report:
    if isinstance(game, Unreadable):
        return Report(game.file, 0, (finding(0, "unreadable", game.cause),))
    file, history, start, lexicon = game
    plays = sum(event.kind == "play" for event in history.events)
    findings = tuple(findings_in(Replay(history, start), lexicon))
    return Report(file, plays, findings, None if lexicon is None else lexicon.name)
