"""Fitted leave values as TOML."""

import numpy as np

from cpsolver.arguments import checked
from cpsolver.errors import InputError, located
from cpsolver.formats.files import StrPath, name_of
from cpsolver.formats.outputs import write_file
from cpsolver.formats.settings import Shape, insist_on, read_toml, validate
from cpsolver.game.alphabet import Alphabet
from cpsolver.game.leave_values import LeaveValues, Points

FORMAT = 1
_FILE: Shape = {"made_by": object, "balance": [[float]], "copies": {str: [float]}, "pairs": dict}


def load_leaves(path: StrPath, alphabet: Alphabet, encoding: str | None = None) -> LeaveValues:
    kinds = alphabet.kinds
    with located(name_of(path)):
        table = read_toml(path, encoding, FORMAT)
        validate(table, _FILE)
        insist_on(table, "copies")
        copies, by_first = table["copies"], table.get("pairs", {})
        if differing := sorted(copies.keys() ^ set(kinds)):
            raise InputError(f"copies: was fitted for other tiles ({' '.join(differing[:10])})")
        balance = _rectangle("balance", table.get("balance", [[0]]))
        if balance.shape[0] != balance.shape[1]:
            raise InputError("balance: must have as many rows as columns")
        validate(by_first, dict.fromkeys(kinds, dict.fromkeys(kinds, float)), "pairs")
        pairs = np.zeros((len(kinds),) * 2)
        for first, others in by_first.items():
            for second, worth in others.items():
                earlier, later = sorted(map(alphabet.kind, (first, second)))
                pairs[earlier, later] += worth
        by_kind = _rectangle("copies", [copies[kind] for kind in kinds])
        return LeaveValues(alphabet, by_kind, pairs, balance)


@checked
def save_leaves(values: LeaveValues, path: StrPath, made_by: str = "") -> None:
    """Write fitted values to a file that `load_rules(leaves=...)` and `--leaves` read."""
    import tomlkit  # reading, which every command does, needs only the standard library

    kinds = values.alphabet.kinds
    copies, pairs, balance = (
        (part.round(1) + 0).tolist() for part in (values.copies, values.pairs, values.balance)
    )
    together = tomlkit.table()
    for kind, row in zip(kinds, pairs, strict=True):
        others = tomlkit.inline_table()
        others.update({other: worth for other, worth in zip(kinds, row, strict=True) if worth})
        together.update({kind: others} if others else {})
    file = tomlkit.document()
    file.add(tomlkit.comment("What the tiles kept are worth, in points: the sum of three parts."))
    file.update(format=FORMAT, made_by=made_by.encode(errors="backslashreplace").decode())
    file["balance"] = tomlkit.item(balance).multiline(True).comment("[vowels kept][consonants]")
    file["copies"] = tomlkit.item(dict(zip(kinds, copies, strict=True))).comment("1st, 2nd, ...")
    file["pairs"] = together.comment("what keeping two different tiles together adds")
    write_file(path, tomlkit.dumps(file))


def _rectangle(key: str, rows: list[list[float]]) -> Points:
    if len(lengths := set(map(len, rows))) != 1 or not 1 <= max(lengths) <= 100:
        raise InputError(f"{key}: every row must have the same length, from 1 to 100")
    return np.array(rows, float)
