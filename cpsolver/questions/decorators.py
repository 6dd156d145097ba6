"""The ways to make a term of a function."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, overload

from numpy.typing import ArrayLike

from cpsolver.arguments import expect
from cpsolver.questions.term import SlotBounds, Term, TermKind

Definition = Callable[..., object]  # a whole number, or one of OR-Tools' linear expressions


@overload
def term(function: Definition, /) -> Term: ...
@overload
def term(*, bounds: SlotBounds | None = None) -> Callable[[Definition], Term]: ...
def term(
    function: Definition | None = None, /, *, bounds: SlotBounds | None = None
) -> Term | Callable[[Definition], Term]:
    """Make a term of a function from `PlayVariables` to a whole number or a linear expression.

    `bounds(slot, *arguments)` may give its lowest and highest value there. They are checked on the
    plays that are found; the search works out bounds of its own.
    """
    return _with_bounds(function, "general", bounds)


@overload
def play_term(function: Definition, /) -> Term: ...
@overload
def play_term(*, bounds: SlotBounds | None = None) -> Callable[[Definition], Term]: ...
def play_term(
    function: Definition | None = None, /, *, bounds: SlotBounds | None = None
) -> Term | Callable[[Definition], Term]:
    """Make a term of any function from a finished `Play` to a whole number.

    It runs on every play that could be the best, and so on all of them unless `bounds(slot,
    *arguments)` gives its lowest and highest value in each slot. Like any term, it may ask for
    `position` and `lexicon` as keyword-only parameters.
    """
    return _with_bounds(function, "play", bounds)


def _with_bounds(
    function: Definition | None, kind: TermKind, bounds: SlotBounds | None
) -> Term | Callable[[Definition], Term]:
    expect("a term's bounds", bounds, SlotBounds | None)
    if function is None:
        return lambda function: Term(function, kind, bounds)
    return Term(function, kind, bounds)


class Weights(NamedTuple):
    """`constant`, plus for each tile placed its entry in `squares` times its entry in `tiles`."""

    tiles: Mapping[str, int]  # by letter, or "?"; any other is worth 0
    squares: ArrayLike = 1  # shaped like `Slots.squares`
    constant: ArrayLike = 0  # by slot


def slot_term(function: Callable[..., ArrayLike | Weights]) -> Term:
    """Make a term of a function from `Slots` to a number for each slot, or to `Weights`."""
    return Term(function, "slot")


def word_term(function: Callable[..., ArrayLike]) -> Term:
    """Make a term of a function from (words, position) to a number for each word.

    The words have one length. Each is a row of indexes into `position.rules.alphabet.letters`.
    """
    return Term(function, "word")


def formed_term(function: Callable[..., ArrayLike]) -> Term:
    """As `word_term`, but added up over every word that a play forms, cross words included."""
    return Term(function, "formed")


def kept_term(function: Callable[..., ArrayLike]) -> Term:
    """Make a term of a function from (leaves, position) to a number for each leave.

    Each leave is a row of counts, one for each of `position.rules.alphabet.kinds`.
    """
    return Term(function, "kept")
