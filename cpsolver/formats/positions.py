"""Setting up a position, from a grid, CGP, GCG or a screenshot, further plays, racks and scores."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain, takewhile
from typing import Any

from cpsolver import limits
from cpsolver.arguments import public
from cpsolver.errors import NOWHERE, InputError, Origin, located, quoted
from cpsolver.game import Board, Play, Rack, Rules
from cpsolver.game.notation import RackLike, in_usual_form, read_other_rack, read_rack
from cpsolver.game.position import RACK, Position, doubts_except, opening
from cpsolver.game_record.record import GameRecord
from .cgp import looks_like_cgp, read_cgp
from .files import InputFile, StrPath, limited_lines, names_a_file
from .game_files import load_game
from .gcg import looks_like_gcg, read_gcg
from .grid.read import read_grid
from .moves import Moves, after_turn, listed_moves, make_move
from .rulefile import DEFAULT
from .rules import RulesLike, chosen_rules, load_rules
from .wordlist import WordLists, WordsLike

Scores = str | Collection[int]

_SCORES = re.compile(r"-?[0-9]{1,9}(?:\s*/\s*-?[0-9]{1,9})+")


@public
def position(
    text: str | Board | Position | GameRecord | None = None,
    *,
    rack: RackLike | None = None,
    after: Moves = (),
    turn: int | None = None,
    rules: RulesLike = None,
    cgp: str | None = None,
    scores: Scores | None = None,
    opponent: RackLike | None = None,
    empty_bag: bool = False,
    turns_left: int | None = None,
    take: Moves = (),
) -> Position:
    """The position in a grid, a CGP line or a GCG game, or on a `Board`, or else an empty board.

    Text given as `cgp` is read as nothing else. The moves in `after` are then laid on the board,
    and `rack`, `scores` and `opponent` replace what the text says. With `empty_bag`, only the two
    racks are left, whatever the board lacks. `turns_left` is for a game such as Crossplay, once its
    bag is empty. Last, the players take the turns in `take`, which needs both racks. Without
    `rules`, they are those that the text names or implies, or else English.
    """
    changes = rack, listed_moves(after), turn, scores, opponent, empty_bag, turns_left
    setup = _PositionReader(chosen_rules(rules), *changes, listed_moves(take))
    if cgp is not None:
        if text is not None:
            raise InputError("give a position or `cgp=`, not both")
        return setup.position(_PositionText(cgp, Origin("`cgp=`"), is_cgp=True))
    if isinstance(text, GameRecord):
        return setup.applied_to(setup.from_record(load_game(text, rules=setup.rules)))
    if isinstance(text, Board | Position):
        if turn is not None or (rules not in (None, DEFAULT) and setup.rules != text.rules):
            raise InputError("a board brings its own rules, and has no turns to pick from")
        nothing = Rack.of(text.rules.alphabet)
        return setup.applied_to(Position(text, nothing) if isinstance(text, Board) else text)
    if text is None:
        return setup.position(_PositionText())
    if names_a_file(text):
        raise InputError(f"{quoted(text)} names a file: read it with load_positions()")
    return only(map(setup.position, _entries(iter(limited_lines(text)))))


@public
def load_positions(
    path: StrPath,
    *,
    rack: RackLike | None = None,
    after: Moves = (),
    turn: int | None = None,
    rules: RulesLike = None,
    scores: Scores | None = None,
    opponent: RackLike | None = None,
    empty_bag: bool = False,
    turns_left: int | None = None,
    take: Moves = (),
    fix: str | Iterable[str] = (),
    words: WordsLike = None,
    encoding: str | None = None,
) -> Iterator[Position]:
    """The positions in a file: one from a grid, a game or a screenshot, or one from each CGP line.

    `fix` and `words` are for a screenshot, as in `read`. The other arguments are those of
    `position`, and apply to each.
    """
    changes = rack, listed_moves(after), turn, scores, opponent, empty_bag, turns_left
    setup = _PositionReader(chosen_rules(rules, encoding), *changes, listed_moves(take))
    return setup.positions_in(InputFile(path, encoding), fix, WordLists(words, encoding))


def read_position(file: InputFile, rules: Rules | None) -> Position:
    """The one position in a file."""
    return only(_PositionReader(rules).positions_in(file))


def only(positions: Iterator[Position]) -> Position:
    first = next(positions)
    if extra := next(positions, None):
        with located(*extra.origin):
            raise InputError("this is a second position, and one is wanted")
    return first


@dataclass(frozen=True)
class _PositionText:
    """The text of one position, and where it came from. With no text the board is empty."""

    text: str | None = None
    origin: Origin = NOWHERE
    is_cgp: bool = False


@dataclass(frozen=True)
class _PositionReader:
    """Reads positions, and applies the same further moves, racks and scores to each."""

    rules: Rules | None
    rack: RackLike | None = None
    after: tuple[str | Play, ...] = ()
    turn: int | None = None
    scores: Scores | None = None
    opponent: RackLike | None = None
    empty_bag: bool = False
    turns_left: int | None = None
    take: tuple[str | Play, ...] = ()

    def positions_in(
        self, file: InputFile, fix: str | Iterable[str] = (), words: WordLists | None = None
    ) -> Iterator[Position]:
        name = file.name

        def position_in(entry: _PositionText | bytes) -> Position:
            if isinstance(entry, bytes):
                from .screenshot.call import read_screenshot  # only a picture needs Pillow

                self._refuse_a_turn()
                seen = read_screenshot(entry, name, self.rules, words or WordLists(None), fix)
                return self.applied_to(seen.position)
            if fix:
                raise InputError("`fix=` corrects a screenshot, and this position is text")
            return self.position(entry)

        return map(position_in, _entries_in(file))

    def position(self, entry: _PositionText) -> Position:
        with located(*entry.origin):
            start = self._read(entry)
        return self.applied_to(start, origin=entry.origin)

    def applied_to(self, start: Position, **changes: Any) -> Position:
        board = start.board
        for move in self.after:
            if not (text := in_usual_form(move)).startswith("-"):
                board = make_move(board, move).after
            elif not text[1:].strip().isdecimal():
                read_rack(text[1:], board.rules, "the exchange")  # it may be a mistyped play
        if self.after or self.empty_bag:  # this is now a composed puzzle, not a game
            changes |= {"held": 0, "has_ended": start.has_ended and not self.empty_bag}
        if self.after:  # it is not known whose turns those were
            changes |= {"turns_left": None, "other_turns": ()}
        if self.rack is not None:
            changes["rack"] = read_rack(self.rack, board.rules)
            changes["doubts"] = doubts_except(RACK, start.doubts)
        if self.opponent is not None:
            changes["opponent"] = read_rack(self.opponent, board.rules, "the other rack")
        if self.scores is not None:
            changes["scores"] = _scores(self.scores)
        position = replace(start, board=board, **changes)
        if self.empty_bag:
            position = _with_empty_bag(position, self.turns_left == 1)
        if self.turns_left is not None:
            position = with_turns_left(position, self.turns_left)
        return reduce(after_turn, self.take, position)

    def _read(self, entry: _PositionText) -> Position:
        if entry.text and not entry.is_cgp and looks_like_gcg(entry.text):
            return self.from_record(read_gcg(entry.text, self.rules), entry.origin)
        self._refuse_a_turn()
        if entry.is_cgp:
            return read_cgp(entry.text or "", self.rules, entry.origin)
        if entry.text is not None:
            return read_grid(entry.text, self.rules, entry.origin)
        return opening(load_rules(self.rules))

    def _refuse_a_turn(self) -> None:
        if self.turn is not None:
            raise InputError("a turn can be picked only from a GCG game")

    def from_record(self, record: GameRecord, origin: Origin = NOWHERE) -> Position:
        """The position before the turn that was asked for, or else after the last."""
        turns = len(record.turns)
        wanted = turns if self.turn is None else self.turn - 1
        record.check_playable(wanted)
        if wanted not in range(turns + 1):
            raise InputError(f"the game has {turns} turns, so there is no turn {self.turn}")
        seen, mover = record.position_after(wanted), record.game.to_move
        step = record.turns[wanted] if wanted < turns else None
        if self.rack is None:  # a bad rack is refused only if it is needed
            with located(line=step.event.line if step else None):
                read_rack(seen.rack if step else record.last_racks[mover], record.rules)
        other = "" if step else record.last_racks[(mover + 1) % len(seen.scores)]
        return replace(seen, opponent=read_other_rack(other, record.rules, origin) or seen.opponent)


def _scores(scores: Scores) -> tuple[int, ...]:
    text = scores.strip() if isinstance(scores, str) else "/".join(map(str, scores))
    if not _SCORES.fullmatch(text) or text.count("/") >= limits.PLAYERS:
        raise InputError(
            f"`scores=` takes a total for each of 2 to {limits.PLAYERS} players, the mover's first,"
            f" as in 400/390, and not {quoted(text)}"
        )
    return tuple(map(int, text.split("/")))


def with_turns_left(position: Position, turns_left: int) -> Position:
    if not position.rules.last_turns:
        raise InputError(f"the {position.rules.name} rules have no last turns for `turns_left=`")
    if not position.is_in_last_turns:
        raise InputError(
            "the last turns begin when the bag is empty, and it is not",
            argument="empty_bag",
            advice="for a composed puzzle, give `opponent=` and `empty_bag=True`",
        )
    return replace(position, turns_left=turns_left)


def _with_empty_bag(position: Position, is_last_turn: bool) -> Position:
    """The position with only the two racks left. The other must be given, unless it is out."""
    if not (position.empty_bag or position.opponent or position.bag_size):
        return position
    if len(position.scores) > 2:
        raise InputError("`empty_bag=True` is for two players")
    if not (position.opponent or is_last_turn):
        raise InputError("`empty_bag=True` leaves only two racks: give the other with `opponent=`")
    return replace(position, empty_bag=True)


def _entries_in(file: InputFile) -> Iterator[_PositionText | bytes]:
    with file.picture_or_lines(is_stream=looks_like_cgp) as content:
        yield from [content] if isinstance(content, bytes) else _entries(content, file.name)


def _entries(lines: Iterator[str], source: str | None = None) -> Iterator[_PositionText]:
    """One entry for a grid or a game; for CGP, one for each line, as it arrives."""
    first_cgp: list[str] = []

    def is_other(line: str) -> bool:
        first_cgp.extend([line] * (looks_like_cgp(line) and not line.lstrip().startswith("#")))
        return not first_cgp

    head = list(takewhile(is_other, lines))
    if not first_cgp or looks_like_gcg("\n".join(head)):
        text = "".join(f"{line}\n" for line in chain(head, first_cgp, lines))
        yield _PositionText(text, Origin(source))
        return
    for number, line in enumerate(chain(head, first_cgp, lines), 1):
        is_title = number <= len(head) and "/" not in line.strip().partition(" ")[0]
        if line.strip() and not line.lstrip().startswith("#") and not is_title:
            yield _PositionText(line, Origin(source, number), is_cgp=True)
