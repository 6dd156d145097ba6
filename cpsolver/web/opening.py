"""Starting a game on the page: from nothing, from another, or from what is pasted or dropped."""

from dataclasses import replace

import cpsolver
from cpsolver import limits
from cpsolver.errors import located, log, place
from cpsolver.formats.files import read_text
from cpsolver.formats.gcg import looks_like_gcg
from cpsolver.formats.positions import only
from cpsolver.scoresheet.as_gcg import read_sheet
from cpsolver.scoresheet.kept import KeptGame
from cpsolver.scoresheet.setting_up import new_sheet, usual_names
from cpsolver.scoresheet.sheet import Scoresheet
from cpsolver.scoresheet.turns import with_any_ending
from cpsolver.web.house import House
from cpsolver.web.uploads import as_a_file

_FAULTS_TOLD = 3


def new_game(house: House, names: list[str], rules: str | None, like: KeptGame | None) -> KeptGame:
    usual = like.sheet.rules if like else house.rules
    game = KeptGame(new_sheet(usual if rules is None else house.rules_called(rules), names))
    return game.with_words_of(like) if like else game


def copy_of(game: KeptGame) -> KeptGame:
    """Of the variation, if there is one."""
    return KeptGame(game.current, title=f"{game.label}, a variation").with_words_of(game)


def opened(house: House, like: KeptGame, data: bytes, name: str) -> KeptGame:
    """A grid, a line of CGP or a GCG game, under the rules of the game that is open."""
    rules = house.chosen_for_reading(like.sheet.rules)
    with as_a_file(data, name) as file, located(file):
        if looks_like_gcg(text := read_text(file, most=limits.SHEET_BYTES)):
            sheet = with_any_ending(read_sheet(text, rules))
            for fault in cpsolver.check(file, rules=rules).errors[:_FAULTS_TOLD]:
                log.warning("%s%s", place(name, fault.line), fault.message)
        else:
            start = only(cpsolver.load_positions(file, rules=rules))
            if not (start.rack or like.sheet.events) and start.rules == like.sheet.rules:
                start = replace(start, rack=like.sheet.position.rack)  # a grid has none
            names = like.sheet.names
            fits = len(names) == len(start.scores) and not like.sheet.events
            sheet = Scoresheet.of(start, names if fits else usual_names(len(start.scores)))
    game = KeptGame(sheet).with_words_of(like)
    if named := sheet.start.list_name:
        used = house.word_lists(sheet.rules).get(game.word_list)
        log.warning("%s names the list %s, and this game has %s: see `words=`", name, named, used)
    return game


def in_place_of(old: KeptGame, new: KeptGame) -> KeptGame | None:
    """A position takes the place of a position. No game with turns is ever pasted over."""
    keeps_rulings = (new.ban, new.allow) == (old.ban, old.allow)  # another language would not
    is_spare = keeps_rulings and not (old.sheet.events or old.variation)
    if is_spare and not (new.sheet.events and old.sheet.start.board.tiles):
        return replace(new, title=old.title, revision=old.revision)
    return None
