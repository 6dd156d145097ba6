"""The best play, as one call."""

import logging
from itertools import count
from os import PathLike
from pathlib import Path

from ortools.sat.python.cp_model import CpModel

from cpsolver.arguments import checked
from cpsolver.errors import InputError
from cpsolver.formats.files import StrPath, check_apart, files_like, make_folder, write_file
from cpsolver.formats.wordlist import WordsLike, load_words
from cpsolver.game.answer import Answer
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.position import Position
from cpsolver.questions.own_terms import Models, own_terms, sources_of
from cpsolver.questions.question import Conditions, Objectives, Question
from cpsolver.solver.search.answering import Options, answer


@checked
def solve(
    position: Position,
    *objectives: Objectives,
    require: Conditions = (),
    words: WordsLike = None,
    models: Models = (),
    top: int | None = 1,
    ties: bool = False,
    any_rack: bool = False,
    exchanges: bool = False,
    replies: bool = False,
    whole_board: bool = False,
    time_limit: float | None = None,
    export_model: StrPath | None = None,
) -> Answer:
    """The best `top` plays (None for all), proven unless `time_limit` seconds pass first.

    The objectives rank in order; plain text is maximized, and the default is "score".
    Ctrl-C raises `Interrupted`, whose `so_far` is the answer reached.
    """
    if export_model is not None:
        read = [each for each in (words, *sources_of(models)) if isinstance(each, str | PathLike)]
        check_apart(exported_models(export_model), read)
    question = Question(objectives, require, own_terms(models))
    options = Options(top, ties, any_rack, exchanges, replies, whole_board, time_limit)
    lexicon = load_words(words, position.rules)
    found = solve_prepared(position, lexicon, question, options, export_model)
    for warning in found.warnings:
        logging.getLogger("cpsolver").warning(warning)
    return found


def solve_prepared(
    position: Position,
    lexicon: Lexicon,
    question: Question,
    options: Options,
    export_folder: StrPath | None = None,
) -> Answer:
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


def exported_models(folder: StrPath) -> list[Path]:
    return files_like(folder, r"[0-9]{4,}-[\w-]+\.pb\.txt")
