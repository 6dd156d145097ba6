"""Answering a stream of positions in order, in this process or in several."""

import gc
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from cpsolver.cli.options import Common
from cpsolver.cli.terminal import has_colour, show, warn
from cpsolver.errors import Error, Interrupted, located, place
from cpsolver.formats.cgp import read_options
from cpsolver.formats.files import StrPath, files_like, write_file
from cpsolver.formats.json import to_json
from cpsolver.formats.positions import Entry, Setup
from cpsolver.game.answer import Answer
from cpsolver.questions.question import Question
from cpsolver.referee.oddities import oddities
from cpsolver.render.svg import draw
from cpsolver.render.text import answer_text
from cpsolver.runtime.workers import in_order
from cpsolver.solver.search.answering import Options
from cpsolver.solver.solve import exported_models, solve_prepared


@dataclass
class Outcome:
    """What to print for one position. An error travels as a value, to keep its place in line."""

    number: int
    warnings: list[str] = field(default_factory=list)
    lexicon_named: str | None = None
    text: str = ""
    picture: str = ""
    ending: BaseException | None = None


@dataclass
class Answerer:
    common: Common
    setup: Setup
    question: Question
    options: Options
    svg: str | None
    export_folder: str | None
    colour: bool = field(default_factory=has_colour)
    _lexicons_named: set[str] = field(default_factory=set)

    def outputs(self) -> list[StrPath | None]:
        """The picture, and whatever exists already that any position's output could replace."""
        first = self.export_folder
        folders = [Path(first), *_later(first)] if first else []
        models = [path for folder in folders for path in exported_models(folder)]
        return [self.svg, *(_later(self.svg) if self.svg else []), *models]

    def answer_all(self, entries: Iterator[Entry], jobs: int) -> None:
        numbered = enumerate(entries, 1)
        # The first is answered here, so that workers are sent a word list that is loaded already.
        self._report(self._answer(next(numbered)))
        gc.freeze()  # the libraries are here to stay, and scanning them makes a 70 ms pause
        if second := next(numbered, None):
            with in_order(self._answer, chain([second], numbered), jobs) as outcomes:
                for outcome in outcomes:
                    self._report(outcome)

    def _answer(self, task: tuple[int, Entry]) -> Outcome:
        number, entry = task
        outcome = Outcome(number)
        gc.collect(0)  # frees the last position's arrays, whose memory is quicker than fresh pages
        try:
            answer = self._solve(entry, outcome)
        except Interrupted as interruption:
            answer, outcome.ending = interruption.so_far, KeyboardInterrupt()
        except Error as error:
            outcome.ending = error
            return outcome
        outcome.warnings += [place(entry.source, entry.line) + each for each in answer.warnings]
        outcome.text = to_json(answer) if self.common.json else answer_text(answer, self.colour)
        outcome.picture = draw(answer) if self.svg else ""
        return outcome

    def _solve(self, entry: Entry, outcome: Outcome) -> Answer:
        position = self.setup.position(entry)
        lexicon = self.common.lexicon(position.rules)
        where = place(entry.source, entry.line)
        outcome.warnings = [where + oddity for oddity in oddities(position, lexicon)]
        if entry.text and entry.is_cgp and not self.common.words:
            outcome.lexicon_named = read_options(entry.text).get("lex")
        folder = self.export_folder and _numbered(self.export_folder, outcome.number)
        with located(entry.source if entry.line else None, entry.line):
            return solve_prepared(position, lexicon, self.question, self.options, folder)

    def _report(self, outcome: Outcome) -> None:
        if (name := outcome.lexicon_named) and name not in self._lexicons_named:
            self._lexicons_named.add(name)
            warn(f"the bundled word list is used in place of {name}; give another with --words")
        for warning in outcome.warnings:
            warn(warning)
        if outcome.text:
            show(outcome.text if self.common.json or outcome.number == 1 else f"\n{outcome.text}")
        if self.svg and outcome.picture:
            write_file(_numbered(self.svg, outcome.number), outcome.picture)
        if outcome.ending:
            raise outcome.ending


def _numbered(name: str, number: int) -> str:
    """Later positions' output goes beside the first one's: best.svg, best-2.svg, ..."""
    path = Path(name)
    return name if number == 1 else str(path.parent / f"{path.stem}-{number}{path.suffix}")


def _later(name: str) -> list[Path]:
    """What exists already under a name that `_numbered` can give."""
    path = Path(name)
    return files_like(path.parent, f"{re.escape(path.stem)}-[0-9]+{re.escape(path.suffix)}")
