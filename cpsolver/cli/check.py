from __future__ import annotations

from collections import Counter
from contextlib import closing
from dataclasses import replace

import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command, with_wildcards
from cpsolver.cli.terminal import progress_bar, show
from cpsolver.errors import place, with_flags
from cpsolver.render.columns import counted, printable, words_line


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.jobs_option
@common_options
def check(common: Common, paths: tuple[str, ...], jobs: int) -> int:
    """Rescore GCG games: files, and folders of them.

    Scores, running totals, placements, racks and endings are checked, and with a word list, --ban
    or --allow the words too. The exit status is 1 if there is any error.

    \b
    Example:
      cpsolver check data/examples/game.gcg
    """
    files = with_wildcards(paths)
    counts: Counter[str] = Counter()
    word_lists: dict[str | None, None] = {}
    with progress_bar("games") as progress:
        reports = cpsolver.check_each(
            files,
            rules=common.rules,
            words=None if common.words == cpsolver.WordList() else common.words,
            encoding=common.encoding,
            jobs=jobs,
            progress=progress,
        )
        try:
            with closing(reports):
                for report in reports:
                    counts.update(game=1, play=report.plays)
                    counts.update(finding.severity for finding in report.findings)
                    word_lists[report.word_list] = None
                    _show(_with_flags(report), common.json)
        finally:
            if counts and not common.json:
                games, plays, errors, warnings = (
                    counted(counts[noun], noun) for noun in ("game", "play", "error", "warning")
                )
                show(f"Checked {plays} in {games}: {errors}, {warnings}.")
                for word_list in filter(None, word_lists):
                    show(words_line(word_list))
    return int(counts["error"] > 0)


def _with_flags(report: cpsolver.Report) -> cpsolver.Report:
    findings = (replace(each, message=with_flags(each.message)) for each in report.findings)
    return replace(report, findings=tuple(findings))


def _show(report: cpsolver.Report, json: bool) -> None:
    if json:
        show(cpsolver.to_json(report))
        return
    for finding in report.findings:
        where = place(report.file, finding.line)
        show(printable(f"{where}{finding.severity} ({finding.kind}): {finding.message}"))
