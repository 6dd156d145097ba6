"""Word lists that were added on the page: each as it came, beside a JSON file with its name."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import cpsolver
from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.formats.files import os_errors
from cpsolver.formats.outputs import files_like, make_folder, write_file
from cpsolver.formats.settings import insist_on, read_json, validate
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.rules import Rules
from cpsolver.web.uploads import as_a_file, known_as, packing_of

FORMAT = 1


class AddedLists:
    def __init__(self, path: Path) -> None:
        self._path = make_folder(path, is_private=True)

    def names(self) -> dict[str, str]:
        """By key."""
        names = {}
        for file in files_like(self._path, r"[0-9a-f]{16}\.json"):
            with suppress(InputError):  # such a list can be added again
                about = read_json(file, FORMAT, limits.SETTINGS_BYTES)
                validate(about, {"name": str})
                insist_on(about, "name")
                names[file.stem] = about["name"]
        return dict(sorted(names.items(), key=lambda each: each[1]))

    def add(self, data: bytes, name: str, rules: Rules) -> str:
        key, known = sha256(name.encode() + data).hexdigest()[:16], self.names()
        if key not in known and len(known) >= limits.ADDED_LISTS:
            raise InputError(f"{limits.ADDED_LISTS} word lists are kept, which is the limit")
        with as_a_file(data, name) as file:
            cpsolver.load_words(file, rules)  # only a good one is kept
        about = json.dumps({"format": FORMAT, "name": name})
        write_file(self._file(key, name), data, is_packed=True, is_private=True)
        write_file(self._path / f"{key}.json", about, is_private=True)
        return key

    def load(self, key: str, rules: Rules) -> Lexicon:
        file = self._file(key, name := self.name(key))
        with known_as(file, name):
            lexicon = cpsolver.load_words(file, rules)
        lexicon.name = name
        return lexicon

    def remove(self, key: str) -> None:
        for file in (self._path / f"{key}.json", self._file(key, self.name(key))):
            with os_errors(file, "cannot be deleted"):
                file.unlink(missing_ok=True)

    def name(self, key: str) -> str:
        if (name := self.names().get(key)) is None:
            raise InputError("this game's word list is not there: choose one with `words=`")
        return name

    def _file(self, key: str, name: str) -> Path:
        return self._path / f"{key}.txt{packing_of(name)}"
