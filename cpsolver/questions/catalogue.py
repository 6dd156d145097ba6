"""The terms that expressions can name: those in models/, and the user's own."""

import importlib
import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache

from cpsolver.errors import InputError, located, quoted, suggestion
from cpsolver.questions.algebra import Call
from cpsolver.questions.solvers_terms import TERMS
from cpsolver.questions.term import Term

# Users' files had these names before the built-in terms did, and must keep working.
_GIVE_WAY = ("kept", "forms", "bag", "reply", "through")


class Catalogue:
    def __init__(self, own: Iterable[Term] = ()) -> None:
        self.terms = dict(_built_in())
        for term in own:
            if term.name in _GIVE_WAY and self.terms[term.name] is _built_in()[term.name]:
                del self.terms[term.name]
            if self.terms.setdefault(term.name, term) is not term:
                with located(term.code.co_filename, term.code.co_firstlineno):
                    raise InputError(f"there is already a term called {term.name}")

    def term(self, call: Call) -> Term:
        if (term := self.terms.get(call.name)) is None:
            raise InputError(f"unknown term {quoted(call.name)}{suggestion(call.name, self.terms)}")
        if not term.accepts(call.arguments):
            asked = {"lexicon", "position"}.intersection(term.parameters)
            hint = f"; to be given the {min(asked)}, put *, before it" if asked else ""
            raise InputError(f"{quoted(str(call))} must be written {term.usage}{hint}")
        return term


def terms_in(namespace: Mapping[str, object]) -> list[Term]:
    return [value for value in namespace.values() if isinstance(value, Term)]


@cache
def _built_in() -> dict[str, Term]:
    package = importlib.import_module("cpsolver.models")
    names = [module.name for module in pkgutil.iter_modules(package.__path__, "cpsolver.models.")]
    modules = map(importlib.import_module, names)
    found = [term for module in modules for term in terms_in(vars(module))]
    return {term.name: term for term in (*found, *TERMS)}
