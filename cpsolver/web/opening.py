"""What becomes of a file that is opened on the page: a new game, or more turns of a kept one."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import cpsolver
from cpsolver import limits
from cpsolver.errors import Error, InputError, located, log, log_warnings, place, warnings_to
from cpsolver.formats.files import InputFile
from cpsolver.formats.gcg import looks_like_gcg
from cpsolver.formats.layouts import on_usual_layout
from cpsolver.formats.positions import read_position
from cpsolver.formats.rulefile import presets
from cpsolver.formats.screenshot.call import read_screenshot
from cpsolver.formats.wordlist import WordLists
from cpsolver.game import Position, Rules
from cpsolver.game.position import RACK, RULES
from cpsolver.game.results import Screenshot
from cpsolver.game_record.record import GameRecord, usual_names
from cpsolver.referee.graph import runs_on
from cpsolver.scorekeeping.kept_game import KeptGame
from cpsolver.scorekeeping.later_position import Continuation, continued_to, is_later_position
from cpsolver.scorekeeping.storage import GameFolder, read_for_editing
from cpsolver.scorekeeping.totals import with_any_ending
from .game_view import move_text
from .settings import ServerSettings

_FAULTS_TOLD = 3


def screenshot_for(rules: Rules, file: InputFile) -> Screenshot:
    """A picture tells its own game. The open game's rules settle a doubt, or are from a file."""
    read = partial(read_screenshot, file.read_bytes(limits.SCREENSHOT_BYTES), file.name)
    if rules.name in presets():
        with warnings_to(lambda _: None):
            seen = read(None, WordLists(None), ())
        _, *runners_up = dict(seen.doubts).get(RULES, [""])
        if rules.name not in runners_up:
            log_warnings(seen.warnings)
            return seen
    return read(on_usual_layout(rules), WordLists(None), ())


def opened(settings: ServerSettings, like: KeptGame, file: InputFile | Position) -> KeptGame:
    """A game from a grid, CGP or GCG, under the rules of the open game, or from a screenshot."""
    if isinstance(file, Position):
        game = KeptGame(_starting_at(file, like), title=_title_of(file), doubts=file.doubts)
        return game.with_words_of(like)
    rules = settings.chosen_for_reading(like.record.rules)
    with located(name := file.name):
        if looks_like_gcg(text := file.read_text(limits.GAME_BYTES)):
            record = with_any_ending(read_for_editing(text, rules))
            for fault in cpsolver.check(text, rules=rules).errors[:_FAULTS_TOLD]:
                log.warning("%s%s", place(name, fault.line), fault.message)
        else:
            start = read_position(file, rules)
            has_own_rack = start.rack or like.record.events or like.practice
            if not has_own_rack and start.rules == like.record.rules:
                start = replace(start, rack=like.record.position.rack)  # a grid has none
            record = _starting_at(start, like)
    game = KeptGame(record).with_words_of(like)
    if named := record.start.list_name:
        used = settings.word_lists(record.rules).get(game.word_list)
        log.warning("%s names the list %s, and this game has %s: see Settings", name, named, used)
    return game


def _title_of(seen: Position) -> str:
    """A picture names no players, so its game is known by its longest word."""
    longest = max(runs_on(seen.board), key=len, default=[])
    word = "".join(seen.board.letter(square) or "" for square in longest)
    return f"Screenshot with {word}" if word else ""


def _starting_at(start: Position, like: KeptGame) -> GameRecord:
    names = like.record.names
    fits = len(names) == len(start.scores) and not (like.record.events or like.practice)
    return GameRecord.starting_at(start, names if fits else usual_names(len(start.scores)))


def in_place_of(old: KeptGame, new: KeptGame, is_a_game: bool) -> KeptGame | None:
    """The new game in the old one's place, or None if the old one has turns that would be lost.

    A game, or a screenshot of one, replaces only an empty board.
    """
    keeps_rulings = (new.ban, new.allow) == (old.ban, old.allow)  # another language would not
    is_spare = keeps_rulings and not (old.record.events or old.variation or old.practice)
    if is_spare and not ((is_a_game or new.record.events) and old.record.start.board.tiles):
        return replace(new, title=old.title or new.title, revision=old.revision)
    return None


def earlier_game(games: GameFolder, position: Position, unless: str = "") -> str | None:
    """The key of a recent game that a position may be a later one of: the one that got furthest."""
    tiles = {}
    for key in (each.key for each in games.listed()[: limits.GAMES_MATCHED] if each.key != unless):
        with suppress(Error):  # a game that cannot be opened is not it
            game = games.load(key)
            if not (game.variation or game.practice) and is_later_position(position, game.record):
                tiles[key] = len(game.record.game.board.tiles)
    return max(tiles, key=tiles.__getitem__, default=None)


def continuation(
    position: Position, game: KeptGame, settings: ServerSettings
) -> Continuation | None:
    lexicon = None
    with suppress(InputError):  # a game can be kept with no word list
        lexicon = settings.lexicon(game)
    return continued_to(position, game.record, lexicon)


def with_turns_of(found: Continuation, game: KeptGame) -> KeptGame:
    if not found.is_certain:
        added = found.record.turns[len(game.record.turns) :]
        turns = "; ".join(f"{game.record.names[step.seat]}: {move_text(step)}" for step in added)
        log.warning("a picture does not show who did what, so check these turns. %s", turns)
    return replace(game, record=found.record).without_doubt(RACK)  # the new picture has the rack
