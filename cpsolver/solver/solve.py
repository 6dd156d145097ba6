"""The best play, as one call."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import chain, count, islice
from pathlib import Path

from ortools.sat.python.cp_model import CpModel

from cpsolver.arguments import checked, expect
from cpsolver.errors import InputError, Interrupted, located, log, place
from cpsolver.formats.files import StrPath
from cpsolver.formats.outputs import (
    check_apart,
    exported_models,
    later_numbered,
    make_folder,
    numbered,
    write_file,
)
from cpsolver.formats.positions import with_leaves
from cpsolver.formats.replacing import MARK, MODEL, check_output, is_made_here
from cpsolver.formats.rulefile import LeavesLike, load_rules
from cpsolver.formats.wordlist import WordLists, WordsLike, word_files
from cpsolver.game.answer import Answer
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position, check_not_over
from cpsolver.game.rules import Rules
from cpsolver.questions.own_terms import TermSources, own_terms, sources_of
from cpsolver.questions.question import Conditions, Objectives, Question
from cpsolver.referee.oddities import position_oddities
from cpsolver.runtime.collecting import Progress
from cpsolver.runtime.workers import in_order
from cpsolver.solver.search.answering import Options, answer

_Task = tuple[Position, Lexicon, StrPath | None]  # with the folder for its models


@checked
def solve(
    position: Position,
    *objectives: Objectives,
    require: Conditions = (),
    words: WordsLike = None,
    models: TermSources = (),
    top: int | None = 1,
    ties: bool = False,
    any_rack: bool = False,
    exchanges: bool = False,
    replies: bool = False,
    whole_board: bool = False,
    time_limit: float | None = None,
    export_model: StrPath | None = None,
    leaves: LeavesLike = None,
    encoding: str | None = None,
    pareto: bool = False,
    explain: bool = False,
    progress: Progress | None = None,
) -> Answer:
    """The best `top` plays (None for all), proven unless `time_limit` seconds pass first.

    The objectives rank in order; plain text is maximized, and the default is "score". With
    `pareto` none ranks above another, and the plays are the front. `explain` fills in `search`.
    `progress` is told of the plays that a `play_term` or `reply` has been worked out for.
    Ctrl-C raises `Interrupted`, whose `so_far` is the answer reached.
    """
    if export_model is not None:
        read = position.rules.words, leaves, position.origin.source, *sources_of(models)
        check_apart(exported_models(export_model), [*word_files(words), *read])
    question = Question(objectives, require, own_terms(models, encoding))
    options = Options(
        top, ties, any_rack, exchanges, replies, whole_board, time_limit, pareto, explain
    )
    options.check(question)
    lexicon = WordLists(words, encoding).for_position(position)
    position = with_leaves(position, leaves, encoding)
    return _solved(question, options, (position, lexicon, export_model), progress)


@checked
def solve_each(
    positions: Iterator[Position] | Iterable[Position],
    *objectives: Objectives,
    require: Conditions = (),
    words: WordsLike = None,
    models: TermSources = (),
    top: int | None = 1,
    ties: bool = False,
    any_rack: bool = False,
    exchanges: bool = False,
    replies: bool = False,
    whole_board: bool = False,
    time_limit: float | None = None,
    export_model: StrPath | None = None,
    leaves: LeavesLike = None,
    encoding: str | None = None,
    jobs: int = 1,
    pareto: bool = False,
    explain: bool = False,
    progress: Progress | None = None,
) -> Generator[Answer, None, None]:
    """`solve` for each position in order, as they arrive, with words and terms loaded once.

    Closing the generator stops the workers. Later models go to FOLDER-2, FOLDER-3 and so on.
    """
    if export_model is not None:
        read = *word_files(words), leaves, *sources_of(models)
        check_apart(exported_models(export_model, *later_numbered(export_model)), read)
    question = Question(objectives, require, own_terms(models, encoding))
    options = Options(
        top, ties, any_rack, exchanges, replies, whole_board, time_limit, pareto, explain
    )
    options.check(question)
    lists, work = WordLists(words, encoding), partial(_solved, question, options)

    @cache  # so that the file is read once
    def values_for(rules: Rules) -> LeavesLike:
        return (
            None if leaves is None else load_rules(rules, leaves=leaves, encoding=encoding).leaves
        )

    def task(number: int, position: Position) -> _Task:
        expect("solve_each(): a position", position, Position)
        folder = export_model and numbered(export_model, number)
        position = with_leaves(position, values_for(position.rules), encoding)
        return position, lists.for_position(position), folder

    def answers(tasks: Iterator[_Task]) -> Generator[Answer, None, None]:
        # One position is not worth starting workers for, and they cannot tell their progress.
        yield from (work(each, progress) for each in islice(tasks, 1 if jobs != 1 else None))
        if second := next(tasks, None):
            with in_order(work, chain([second], tasks), jobs) as results:
                yield from results

    return answers(map(task, count(1), positions))


def _solved(
    question: Question, options: Options, task: _Task, progress: Progress | None = None
) -> Answer:
    position, lexicon, export_folder = task
    oddities = _told(position, position_oddities(position, lexicon))

    def with_warnings(found: Answer) -> Answer:
        warnings = oddities + _told(position, found.warnings)
        return replace(found, warnings=warnings) if warnings else found

    source, line = position.origin
    try:
        with located(source if line else None, line):  # to tell it from the others in its file
            found = _answer(position, lexicon, question, options, export_folder, progress)
            return with_warnings(found)
    except Interrupted as interruption:
        raise Interrupted(with_warnings(interruption.so_far)) from None


def _told(position: Position, warnings: Iterable[str]) -> tuple[str, ...]:
    for warning in warnings:
        log.warning("%s%s", place(*position.origin), warning)
    return tuple(warnings)


def _answer(
    position: Position,
    lexicon: Lexicon,
    question: Question,
    options: Options,
    export_folder: StrPath | None,
    progress: Progress | None,
) -> Answer:
    check_not_over(position)
    if options.any_rack:  # the rack is made up to a full one, however many tiles were held
        position = replace(position, held=0)
    if options.any_rack and position.empty_bag:
        raise InputError("with `empty_bag=True` there are no tiles for `any_rack=True` to choose")
    if not position.rack and not options.any_rack:
        raise InputError(
            "there is no rack: give one with `rack=`, or allow any with `any_rack=True`"
        )
    if export_folder is None:
        return answer(position, lexicon, question, options, progress=progress)
    folder, numbers, written = make_folder(export_folder), count(1), set[Path]()

    def export(name: str, model: CpModel) -> None:
        written.add(path := folder / f"{next(numbers):04}-{name}.pb.txt")
        check_output(path, MODEL, is_named=False)
        write_file(path, f"# {MARK}\n{model.proto}")

    result = answer(position, lexicon, question, options, export, progress)
    for path in filter(is_made_here, set(exported_models(folder)) - written):
        path.unlink()  # an earlier export would pass for part of this one
    return result
