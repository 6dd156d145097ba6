"""The values that `tune` tries: every combination of some named weights."""

import math
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal, DecimalException
from itertools import islice, product

from cpsolver import limits
from cpsolver.errors import InputError, quoted
from cpsolver.questions.expression import FUNCTIONS

Ranges = str | Mapping[str, Iterable[float]] | Iterable[str]
Setting = dict[str, int | float]

_TOO_MANY = f"there are more settings to try than the limit of {limits.TRIALS:,}: use a larger step"


def settings_of(vary: Ranges, terms: Container[str]) -> list[Setting]:
    if isinstance(vary, Mapping):
        named = [(name, _listed(name, values)) for name, values in vary.items()]
    else:
        named = list(map(_read_range, [vary] if isinstance(vary, str) else vary))
    if not (names := [name for name, _ in named]):
        raise InputError("give a weight to tune with `vary=`, as in w=0:2:0.5")
    for name in names:
        if name in terms or name in FUNCTIONS:
            raise InputError(f"{name} is a term or a function: call the weight something else")
        if names.count(name) > 1:
            raise InputError(f"the weight {quoted(name)} is varied twice")
    if math.prod(len(values) for _, values in named) > limits.TRIALS:
        raise InputError(_TOO_MANY)
    combinations = product(*(values for _, values in named))
    return [dict(zip(names, values, strict=True)) for values in combinations]


def _listed(name: str, values: Iterable[float]) -> list[int | float]:
    """Rounded as an expression would round them, and without repeats."""
    numbers: list[float] = []
    with suppress(TypeError, ValueError, OverflowError):
        some = islice(values, limits.TRIALS + 1)
        numbers = [float(f"{number:.{limits.NUMBER_DIGITS}g}") for number in some]
    if not numbers or not all(abs(number) <= limits.WEIGHT for number in numbers):
        raise InputError(f"give {quoted(name)} a list of numbers, up to {limits.WEIGHT:,} in size")
    return list(dict.fromkeys(int(number) if number.is_integer() else number for number in numbers))


def _read_range(text: str) -> tuple[str, list[int | float]]:
    name, _, numbers = (part.strip() for part in text.partition("="))
    with suppress(DecimalException):
        parts = [Decimal(part) for part in numbers.split(":")]
        if name.isidentifier() and len(parts) in (2, 3) and all(map(Decimal.is_finite, parts)):
            return name, _listed(name, map(float, _steps(*parts)))
    raise InputError(f"{quoted(text)} must be written NAME=FROM:TO[:STEP], as in w=0:2:0.5")


def _steps(first: Decimal, last: Decimal, step: Decimal | None = None) -> list[Decimal]:
    """With no step: 1 between whole numbers that are 2 to 10 apart, and otherwise a tenth."""
    width = abs(last - first)
    if step is None:
        is_whole = first == first.to_integral() and width in range(2, 11)
        step = Decimal(1) if is_whole or not width else width / 10
    if not step:
        raise InputError("the step between a weight's values cannot be 0")
    if (steps := width / abs(step)) >= limits.TRIALS:
        raise InputError(_TOO_MANY)
    return [first + number * step.copy_sign(last - first) for number in range(int(steps) + 1)]
