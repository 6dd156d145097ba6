"""Loading users' own terms."""

import os
import sys
from collections.abc import Iterable
from typing import Any, TextIO

from cpsolver import limits
from cpsolver.arguments import checked
from cpsolver.errors import InputError, located
from cpsolver.formats.files import StrPath, read_text
from cpsolver.questions.catalogue import Catalogue, terms_in
from cpsolver.questions.term import Term, describe, line_in

TermSources = Term | StrPath | Iterable[Term | StrPath] | None


@checked
def terms(models: TermSources = (), *, encoding: str | None = None) -> dict[str, Term]:
    """Every term by name: the built-in ones, then those given or in the Python files given."""
    return Catalogue(own_terms(models, encoding)).terms


def sources_of(models: TermSources) -> list[Term | StrPath]:
    if isinstance(models, Term | str | os.PathLike):
        return [models]
    return [] if models is None else list(dict.fromkeys(models))


def own_terms(models: TermSources, encoding: str | None = None) -> list[Term]:
    return [
        term
        for source in sources_of(models)
        for term in ([source] if isinstance(source, Term) else _load(os.fspath(source), encoding))
    ]


def _load(path: str, encoding: str | None) -> list[Term]:
    source = read_text(path, encoding, limits.SETTINGS_BYTES)
    namespace: dict[str, object] = {"__name__": "__cpsolver_models__", "__file__": path}
    namespace["print"] = _print_aside
    try:
        exec(compile(source, path, "exec", dont_inherit=True), namespace)
    except (Exception, SystemExit) as error:
        with located(path, line_in(path, error)):
            raise InputError(describe(error)) from error
    if not (found := terms_in(namespace)):
        with located(path):
            raise InputError("defines no term: put @term or @play_term above a function")
    return found


def _print_aside(*values: object, file: TextIO | None = None, **options: Any) -> None:
    """Printing is how a term is debugged, and standard output is for the results."""
    print(*values, file=file or sys.stderr, **options)
