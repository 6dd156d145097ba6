"""Setting up a position, from a grid, CGP or GCG, further plays and a rack."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from cpsolver.arguments import checked
from cpsolver.errors import Error, InputError, located, quoted
from cpsolver.formats.cgp import looks_like_cgp, read_cgp
from cpsolver.formats.files import StrPath, limited_lines, name_of, names_a_file, read_lines
from cpsolver.formats.gcg import looks_like_gcg, read_gcg
from cpsolver.formats.grid import read_grid
from cpsolver.formats.move import RackLike, read_move, read_rack
from cpsolver.formats.replay import Replay
from cpsolver.formats.rulefile import DEFAULT, RulesLike, load_rules
from cpsolver.game.board import Board
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules
from cpsolver.referee.judge import judge


@dataclass(frozen=True)
class Entry:
    """The text of one position, and where it came from. With no text the board is empty."""

    text: str | None = None
    source: str | None = None
    line: int | None = None
    is_cgp: bool = False


@dataclass(frozen=True)
class Setup:
    """What is done to every position that is read."""

    rules: Rules
    rack: RackLike | None = None
    after: tuple[str | Play, ...] = ()
    turn: int | None = None

    def position(self, entry: Entry) -> Position:
        with located(entry.source, entry.line):
            start = self._read(entry)
        return self.applied_to(start)

    def applied_to(self, start: Position) -> Position:
        board = start.board
        for move in self.after:
            if isinstance(move, str) or move.placed:
                board = make_move(board, move).after
        rack = start.rack if self.rack is None else read_rack(self.rack, board.rules)
        return replace(start, board=board, rack=rack)

    def _read(self, entry: Entry) -> Position:
        if entry.text and not entry.is_cgp and looks_like_gcg(entry.text):
            return self._from_game(entry.text)
        if self.turn is not None:
            raise InputError("a turn can be picked only from a GCG game")
        if entry.is_cgp:
            return read_cgp(entry.text or "", self.rules)
        board = Board(self.rules) if entry.text is None else read_grid(entry.text, self.rules)
        return Position(board, Rack.of(self.rules.alphabet))

    def _from_game(self, text: str) -> Position:
        replay, turns = Replay(read_gcg(text), self.rules), 0
        for step in replay:
            turns += step.event.is_turn
            with located(line=step.event.line):
                if turns == self.turn:
                    rack = step.event.rack if step.rack else ""
                    return self._seated(step.board, rack, step.scores, step.seat)
                if step.error:
                    raise step.error
        if self.turn not in (None, turns + 1):
            raise InputError(f"the game has {turns} turns, so there is no turn {self.turn}")
        rack = replay.history.pragmas.get(f"rack{replay.to_move + 1}", "")
        return self._seated(replay.board, rack, replay.scores, replay.to_move)

    def _seated(self, board: Board, rack: str, scores: Iterable[int], seat: int) -> Position:
        first, second = scores
        tiles = read_rack(rack if self.rack is None else "", board.rules)
        return Position(board, tiles, (second, first) if seat else (first, second))


def make_move(board: Board, move: str | Play) -> Play:
    """A typed move or an earlier play, checked for placement and scored. An error names it."""
    typed = isinstance(move, str)
    move = move if isinstance(move, str) else move.notation
    try:
        return judge(board, read_move(move, board, typed=typed))
    except Error as error:
        if quoted(move) in str(error):
            raise
        raise type(error)(f"{quoted(move)}: {error}") from None


def entries(lines: Iterator[str], source: str | None = None) -> Iterator[Entry]:
    """One entry for a grid or a game; for CGP, one for each line, as it arrives."""
    first_cgp: list[str] = []

    def is_other(line: str) -> bool:
        first_cgp.extend([line] * (looks_like_cgp(line) and not line.lstrip().startswith("#")))
        return not first_cgp

    head = list(takewhile(is_other, lines))
    if not first_cgp or looks_like_gcg("\n".join(head)):
        yield Entry("".join(f"{line}\n" for line in chain(head, first_cgp, lines)), source)
        return
    for number, line in enumerate(chain(head, first_cgp, lines), 1):
        is_title = number <= len(head) and "/" not in line.strip().partition(" ")[0]
        if line.strip() and not line.lstrip().startswith("#") and not is_title:
            yield Entry(line, source, number, is_cgp=True)


def file_entries(path: StrPath, encoding: str | None = None) -> Iterator[Entry]:
    return entries(read_lines(path, encoding, streams=looks_like_cgp), name_of(path))


def only(found: Iterator[Entry]) -> Entry:
    entry = next(found)
    if extra := next(found, None):
        with located(extra.source, extra.line):
            raise InputError("this is a second position, and one is wanted")
    return entry


@checked
def position(
    text: str | Board | Position | None = None,
    *,
    rack: RackLike | None = None,
    after: str | Play | Iterable[str | Play] | None = (),
    turn: int | None = None,
    rules: RulesLike = DEFAULT,
) -> Position:
    """The position in a grid, a CGP line or a GCG game, or on a `Board`, or else an empty board.

    The moves in `after` are then played, and `rack` replaces any rack in the text.
    """
    after = () if after is None else after
    moves = (after,) if isinstance(after, str | Play) else tuple(after)
    setup = Setup(load_rules(rules), rack, moves, turn)
    if isinstance(text, Board | Position):
        if turn is not None or (rules != DEFAULT and setup.rules != text.rules):
            raise InputError("a board brings its own rules, and has no turns to pick from")
        nothing = Rack.of(text.rules.alphabet)
        return setup.applied_to(Position(text, nothing) if isinstance(text, Board) else text)
    if text is not None and names_a_file(text):
        raise InputError(f"{quoted(text)} names a file: read it with load_positions()")
    return setup.position(Entry() if text is None else only(entries(iter(limited_lines(text)))))


@checked
def load_positions(
    path: StrPath,
    *,
    rack: RackLike | None = None,
    turn: int | None = None,
    rules: RulesLike = DEFAULT,
    encoding: str | None = None,
) -> Iterator[Position]:
    """The positions in a file: one from a grid or a game, or one from each line of CGP."""
    setup = Setup(load_rules(rules, encoding=encoding), rack, turn=turn)
    return map(setup.position, file_entries(path, encoding))
