"""Fitted leave values as TOML."""

import json
from collections.abc import Iterable

import numpy as np

from cpsolver.arguments import checked
from cpsolver.errors import InputError, located
from cpsolver.formats.files import StrPath, name_of, write_file
from cpsolver.formats.settings import check_keys, of_type, read_toml
from cpsolver.game.alphabet import Alphabet
from cpsolver.game.leave_values import LeaveValues, Points

FORMAT = 1
_MOST = 1e6


def load_leaves(path: StrPath, alphabet: Alphabet, encoding: str | None = None) -> LeaveValues:
    with located(name_of(path)):
        table = read_toml(path, encoding, FORMAT)
        check_keys(table, ("made_by", "balance", "copies", "pairs"))
        copies = of_type("copies", table.get("copies"), dict)
        if differing := sorted(copies.keys() ^ set(alphabet.kinds)):
            raise InputError(f"copies: was fitted for other tiles ({' '.join(differing[:10])})")
        balance = _rectangle("balance", of_type("balance", table.get("balance", [[0]]), list))
        if balance.shape[0] != balance.shape[1]:
            raise InputError("balance: must have as many rows as columns")
        pairs = np.zeros((len(alphabet.kinds),) * 2)
        by_first = of_type("pairs", table.get("pairs", {}), dict)
        check_keys(by_first, alphabet.kinds, "pairs.")
        for first, others in by_first.items():
            check_keys(of_type(f"pairs.{first}", others, dict), alphabet.kinds, f"pairs.{first}.")
            for second, worth in others.items():
                kinds = sorted(map(alphabet.kind, (first, second)))
                pairs[kinds[0], kinds[1]] += _number(f"pairs.{first}.{second}", worth)
        by_kind = _rectangle("copies", [copies[kind] for kind in alphabet.kinds])
        return LeaveValues(alphabet, by_kind, pairs, balance)


@checked
def save_leaves(values: LeaveValues, path: StrPath, made_by: str = "") -> None:
    """Write fitted values to a file that `load_rules(leaves=...)` and `--leaves` read."""
    keys = [
        kind if kind.isascii() and kind.isalpha() else f'"{kind}"' for kind in values.alphabet.kinds
    ]
    lines = [
        "# What the tiles kept are worth, in points: the sum of their copies, pairs and balance.",
        f"format = {FORMAT}",
        f"made_by = {json.dumps(made_by, ensure_ascii=not made_by.isprintable())}",
        "",
        "# A row for each number of vowels kept, and a column for each number of consonants.",
        "balance = [",
        *(f"    {_list(row)}," for row in values.balance),
        "]",
        "",
        "# The first copy of a tile, the second, and so on.",
        "[copies]",
        *(f"{key} = {_list(row)}" for key, row in zip(keys, values.copies, strict=True)),
        "",
        "# What keeping two different tiles together adds.",
        "[pairs]",
    ]
    for key, row in zip(keys, values.pairs.round(1), strict=True):
        if others := [
            f"{other} = {worth}" for other, worth in zip(keys, row, strict=True) if worth
        ]:
            lines.append(f"{key} = {{ {', '.join(others)} }}")
    write_file(path, "\n".join(lines) + "\n")


def _list(numbers: Iterable[float]) -> str:
    return f"[{', '.join(f'{round(number, 1) + 0:5.1f}' for number in numbers)}]"


def _rectangle(key: str, rows: list[object]) -> Points:
    numbers = [[_number(key, cell) for cell in of_type(f"{key}: a row", row, list)] for row in rows]
    if len(lengths := set(map(len, numbers))) != 1 or not 1 <= max(lengths) <= 100:
        raise InputError(f"{key}: every row must have the same length, from 1 to 100")
    return np.array(numbers)


def _number(key: str, value: object) -> float:
    if not isinstance(value, int | float) or not abs(value) <= _MOST:
        raise InputError(f"{key}: must hold numbers, of at most {_MOST:,.0f}")
    return float(value)
