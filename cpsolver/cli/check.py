import glob
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import counted, printable, progress_bar, show, with_flags
from cpsolver.errors import InputError, place
from cpsolver.formats.files import STANDARD_STREAM

if TYPE_CHECKING:
    from cpsolver.study.check import Report


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.jobs_option
@options.common_options
def check(common: Common, paths: tuple[str, ...], jobs: int) -> int:
    """Rescore GCG games: files, and folders of them.

    Scores, running totals, placements, racks and endings are checked, and with --words the words
    too. The exit status is 1 if there is any error.

    \b
    Example:
      cpsolver check data/examples/game.gcg
    """
    from cpsolver.formats.json import to_json
    from cpsolver.runtime.workers import in_order
    from cpsolver.study import check as checking

    paths = tuple(match for path in paths for match in _matches(path))
    missing = [path for path in paths if path != STANDARD_STREAM and not Path(path).exists()]
    if len(missing) == len(paths):
        raise InputError(f"{missing[0]}: there is no such file or folder")
    if not (total := sum(1 for _ in checking.game_files(paths))):
        raise InputError(f"there is no .gcg file in {', '.join(paths)}")
    words = common.lexicon() if common.words else None
    work = partial(checking.check, rules=common.rules, words=words, encoding=common.encoding)
    counts: Counter[str] = Counter()
    reports = in_order(work, checking.game_files(paths), 1 if STANDARD_STREAM in paths else jobs)
    try:
        with reports as results, progress_bar("games") as progress:
            for report in map(_with_flags, results):
                counts.update(game=1, play=report.plays)
                counts.update(finding.severity for finding in report.findings)
                if common.json:
                    show(to_json(report))
                for finding in () if common.json else report.findings:
                    where = place(report.file, finding.line)
                    show(
                        printable(f"{where}{finding.severity} ({finding.kind}): {finding.message}")
                    )
                progress(counts["game"], total)
    finally:
        if not common.json:
            games, plays, errors, warnings = (
                counted(counts[noun], noun) for noun in ("game", "play", "error", "warning")
            )
            show(f"Checked {plays} in {games}: {errors}, {warnings}.")
    return int(counts["error"] > 0)


def _matches(path: str) -> list[str]:
    """Windows leaves * and ? to the program. Only here are they wildcards: elsewhere, blanks."""
    if Path(path).exists():
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]  # noqa: PTH207


def _with_flags(report: "Report") -> "Report":
    findings = (replace(each, message=with_flags(each.message)) for each in report.findings)
    return replace(report, findings=tuple(findings))
