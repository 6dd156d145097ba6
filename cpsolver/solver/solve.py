"""The best play, as one call."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, TypedDict, Unpack, cast

from ortools.sat.python.cp_model import CpModel

from cpsolver.arguments import checked, expect
from cpsolver.errors import InputError, Interrupted, located, log, place
from cpsolver.formats.files import StrPath
from cpsolver.formats.outputs import (
    all_numbered,
    check_apart,
    exported_models,
    make_folder,
    numbered,
    write_file,
)
from cpsolver.formats.rulefile import LeavesLike, load_rules
from cpsolver.formats.wordlist import WordLists, WordsLike
from cpsolver.game.answer import Answer
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.questions.own_terms import TermSources, own_terms, sources_of
from cpsolver.questions.question import Conditions, Objectives, Question
from cpsolver.referee.oddities import position_oddities
from cpsolver.runtime.workers import in_order
from cpsolver.solver.search.answering import Options, answer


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
) -> Answer:
    """The best `top` plays (None for all), proven unless `time_limit` seconds pass first.

    The objectives rank in order; plain text is maximized, and the default is "score".
    Ctrl-C raises `Interrupted`, whose `so_far` is the answer reached.
    """
    if export_model is not None:
        read = words, position.rules.words, leaves, position.origin.source, *sources_of(models)
        check_apart(exported_models(export_model), read)
    question = Question(objectives, require, own_terms(models, encoding))
    options = Options(top, ties, any_rack, exchanges, replies, whole_board, time_limit)
    if leaves is not None:
        rules = load_rules(position.rules, leaves=leaves, encoding=encoding)
        position = replace(position, board=replace(position.board, rules=rules))
    lexicon = WordLists(words, encoding).for_position(position)
    oddities = _told(position, position_oddities(position, lexicon))

    def with_warnings(found: Answer) -> Answer:
        return replace(found, warnings=oddities + _told(position, found.warnings))

    source, line = position.origin
    try:
        with located(source if line else None, line):  # to tell it from the others in its file
            return with_warnings(_answer(position, lexicon, question, options, export_model))
    except Interrupted as interruption:
        raise Interrupted(with_warnings(interruption.so_far)) from None


class _PassedOn(TypedDict, total=False):
    require: Conditions
    top: int | None
    ties: bool
    any_rack: bool
    exchanges: bool
    replies: bool
    whole_board: bool
    time_limit: float | None
    leaves: LeavesLike


@checked
def solve_each(
    positions: Iterator[Position] | Iterable[Position],
    *objectives: Objectives,
    words: WordsLike = None,
    models: TermSources = (),
    export_model: StrPath | None = None,
    encoding: str | None = None,
    jobs: int = 1,
    **options: Unpack[_PassedOn],
) -> Generator[Answer, None, None]:
    """`solve` for each position in order, as they arrive, with words and terms loaded once.

    Closing the generator stops the workers. Later models go to FOLDER-2, FOLDER-3 and so on.
    """
    if export_model is not None:
        check_apart(exported_models(*all_numbered(export_model)), [words, *sources_of(models)])
    lists, terms = WordLists(words, encoding), own_terms(models, encoding)
    # Each position is given them anew, so an iterator among them must not run out.
    shared = {k: list(v) if isinstance(v, Iterator) else v for k, v in options.items()}
    Question(objectives, cast(Conditions, shared.get("require")), terms)  # a mistake shows at once
    work = partial(_solve_one, objectives, shared | {"models": terms, "encoding": encoding})

    def task(number: int, position: Position) -> dict[str, Any]:
        expect("solve_each(): a position", position, Position)
        folder = export_model and numbered(export_model, number)
        return {"position": position, "words": lists.for_position(position), "export_model": folder}

    def answers(tasks: Iterator[dict[str, Any]]) -> Generator[Answer, None, None]:
        yield from map(work, islice(tasks, 1))  # one position is not worth starting workers for
        if second := next(tasks, None):
            with in_order(work, chain([second], tasks), jobs) as results:
                yield from results

    return answers(map(task, count(1), positions))


def _solve_one(
    objectives: tuple[Objectives, ...], shared: dict[str, Any], own: dict[str, Any]
) -> Answer:
    return solve(own.pop("position"), *objectives, **shared, **own)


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
) -> Answer:
    if options.any_rack and position.empty_bag:
        raise InputError("with `empty_bag=True` there are no tiles for `any_rack=True` to choose")
    if not position.rack and not options.any_rack:
        raise InputError(
            "there is no rack: give one with `rack=`, or allow any with `any_rack=True`"
        )
    if export_folder is None:
        return answer(position, lexicon, question, options)
    folder, numbers, written = make_folder(export_folder), count(1), set[Path]()

    def export(name: str, model: CpModel) -> None:
        written.add(path := folder / f"{next(numbers):04}-{name}.pb.txt")
        write_file(path, str(model.proto))

    result = answer(position, lexicon, question, options, export)
    for path in set(exported_models(folder)) - written:
        path.unlink()  # an earlier export would pass for part of this one
    return result
