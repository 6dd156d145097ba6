"""What the TOML files share: reading one, and refusing a value with its key and the cause."""

import tomllib
from collections.abc import Collection, Mapping
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

from cpsolver import limits
from cpsolver.errors import InputError, quoted, suggestion
from cpsolver.formats.files import StrPath, read_text

Value = TypeVar("Value")

_KINDS = {str: "text in quotes", bool: "true or false", list: "a list", dict: "a table"}


def data_folder() -> Path:
    return Path(str(resources.files("cpsolver.data")))


def read_toml(path: StrPath, encoding: str | None, version: int) -> dict[str, Any]:
    """A file's keys, once its `format` has proved to be one that is known here."""
    text = read_text(path, encoding, limits.SETTINGS_BYTES)
    # The parser takes time and memory by the square of a dotted key's parts.
    if sum([line.count(".") ** 2 for line in text.split("\n")]) > 2 * limits.BOARD_SIDE**4:
        raise InputError("has far more dots to a line than any board or key needs")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not TOML: {error}") from None
    if whole_number("format", table.pop("format", 1), 1, 1_000_000) > version:
        raise InputError(f"format: this release reads format {version}; the file needs a later one")
    return table


def check_keys(table: Mapping[str, Any], known: Collection[str], within: str = "") -> None:
    for key in table:
        if key not in known:
            raise InputError(f"unknown key {quoted(within + key)}{suggestion(key, known)}")


def of_type(key: str, value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise InputError(f"{key}: {'is missing' if value is None else 'must be ' + _KINDS[kind]}")
    return value


def whole_number(key: str, value: object, least: int, most: int) -> int:
    if value is None:
        raise InputError(f"{key}: is missing")
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{key}: must be a whole number from {least:,} to {most:,}")
    return value
