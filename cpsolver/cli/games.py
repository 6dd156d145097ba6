"""The commands `check` and `review`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import click

import cpsolver
from cpsolver import limits
from cpsolver.errors import place, with_flags
from cpsolver.formats.game_files import GameFiles
from cpsolver.formats.outputs import HTML, later_numbered, write_output
from cpsolver.render.tables import counted, printable, words_line
from . import options
from .commands import Command, with_wildcards
from .options import CommonOptions
from .terminal import progress_bar, show, under_progress_bar, warn

_METHODS = click.Choice(["objective", "win"])


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.jobs
@options.common
def check(common: CommonOptions, paths: tuple[str, ...], jobs: int) -> int:
    """Rescore GCG games: files, and folders of them.

    Scores, running totals, placements, racks and endings are checked, and with a word list, --ban
    or --allow the words too. The exit status is 1 if there is any error.

    \b
    Example:
      cpsolver check data/examples/game.gcg
    """
    files = with_wildcards(paths)
    sources: Any = common.sources
    if common.words == cpsolver.WordList():  # words are checked only against a list that is given
        sources["words"] = None
    counts: Counter[str] = Counter()
    word_lists: dict[str | None, None] = {}
    with progress_bar("games") as progress:
        reports = cpsolver.check_each(files, jobs=jobs, progress=progress, **sources)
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


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.value("--player", "NAME", "Judge only this player's turns.")
@click.option("--by", type=_METHODS, default="objective", help="With win, simulate each turn.")
@options.objectives("score + leave, then the endgame's spread")
@options.models
@options.leaves
@options.wins
@options.number("--rollouts", limits.ROLLOUTS, "By win: play each candidate out exactly N times.")
@options.infer(default=False)
@options.seed("By win: decides every random rack.")
@options.time_limit("For each search of the endgame.", default=limits.REVIEW_SECONDS)
@options.value("--html", "FILE", "Write a page with the charts and the boards.")
@options.jobs
@options.csv
@options.common
def review(
    common: CommonOptions,
    paths: tuple[str, ...],
    objectives: list[cpsolver.Objective],
    html: str | None,
    **how: Any,
) -> int:
    """Show where GCG games were won and lost, with each turn beside the best play.

    A turn is judged if the record proves its whole rack. With several games or a folder, it
    sums up each player's habits, and the exit status is 1 if any game cannot be read.

    \b
    Examples:
      cpsolver review data/examples/game.gcg --html review.html
      cpsolver review data/examples --player second --by win --rollouts 10
    """
    from cpsolver.render.review_text import review_text

    files = with_wildcards(paths)
    is_one = len(files) == 1 and not Path(files[0]).is_dir()
    if html:
        read = *(files if is_one else GameFiles(files)), how["leaves"], how["wins"], *how["models"]
        common.check_outputs([(html, HTML)], *read, unnamed=[] if is_one else later_numbered(html))
    how |= common.sources
    if not is_one:
        return _several(partial(cpsolver.review_each, files, objectives, **how), common, html)

    with under_progress_bar("turns", cpsolver.review, *files, objectives, **how) as result:
        _show_review(result, review_text, common)
    if html:
        write_output(html, cpsolver.review_page(result), HTML)
    return 0


def _several(review_each: Callable[..., Any], common: CommonOptions, html: str | None) -> int:
    from cpsolver.render.review_text import game_text, habits_text

    habits: list[cpsolver.Habits] = []
    pages, word_lists, status = count(1), dict[str, None](), 0
    try:
        with progress_bar("turns") as progress, closing(review_each(progress=progress)) as reviews:
            for result in reviews:
                _show_review(result, game_text, common)
                habits += result.habits
                status |= bool(result.error)
                word_lists[result.word_list] = None
                if html and not result.error:
                    write_output(html, cpsolver.review_page(result), HTML, next(pages))
    finally:
        if habits and common.is_for_people:
            show(f"\n{habits_text(cpsolver.habits(habits))}\n")
            show("\n".join(map(words_line, filter(None, word_lists))))
    return status


def _show_review(
    result: cpsolver.Review, text_of: Callable[[cpsolver.Review], str], common: CommonOptions
) -> None:
    for line in result.unreadable_lines:
        warn(f"{place(result.file, line)}cannot be read, and is passed over")
    if result.error:
        warn(f"{place(result.file, None)}is passed over: {result.error}")
    if common.json or not result.error:
        common.show(result, text_of)
