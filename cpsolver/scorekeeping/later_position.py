"""Finding the turns that lead from a game to a later position of it, such as a newer screenshot."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from cpsolver import limits
from cpsolver.errors import Error, IllegalPlay
from cpsolver.game import Board, Lexicon, Play, Position, Rack, Square
from cpsolver.game.notation import read_rack
from cpsolver.game.position import RULES, Doubt
from cpsolver.game_record.record import GameRecord
from cpsolver.referee.graph import runs_on
from cpsolver.referee.judge import judge
from cpsolver.runtime.clock import Clock, OutOfTime
from .editing import with_turn
from .racks import with_rack

_SECONDS = 3

Series = tuple[Play, ...]


class Continuation(NamedTuple):
    """A game with the likeliest turns added."""

    record: GameRecord
    is_certain: bool  # no other turns are as likely, and no pass or exchange is assumed
    has_certain_totals: bool  # any others that are as likely give each player the same points


class _Account(NamedTuple):
    """One way to reach the position. The first three fields rank it: lower is likelier."""

    starts_scoreless: bool  # the player to move passed or exchanged, before the plays
    length: int
    is_out_of_turn: bool  # the rack that is shown is not that of the player who then moves
    owner: int  # the seat of that rack
    plays: Series

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(sum(play.score for play in self.plays[first::2]) for first in (0, 1))


def is_later_position(position: Position, record: GameRecord) -> bool:
    """Whether a position has this unfinished game's tiles, and its premiums where they show."""
    board, rules, doubted = record.game.board, position.rules, dict(position.doubts)
    if record.is_over or len(record.names) != 2 or not board.tiles:
        return False
    if (rules.alphabet.letters, rules.squares) != (
        board.rules.alphabet.letters,
        board.rules.squares,
    ):
        return False
    bare = (square for square in rules.by_number if square not in position.board.tiles)
    return all(
        position.board.letter(square) == board.letter(square) or str(square) in doubted
        for square in board.tiles
    ) and all(rules.premium(square) == board.rules.premium(square) for square in bare)


def doubts_beyond(record: GameRecord, position: Position) -> list[Doubt]:
    """A later position's doubts, but for those that the game settles."""
    settled = {RULES, *map(str, record.game.board.tiles)}
    return [doubt for doubt in position.doubts if doubt.name not in settled]


def continued_to(
    position: Position, record: GameRecord, lexicon: Lexicon | None
) -> Continuation | None:
    """The game with the turns that a later position shows, or None if no few turns lead there."""
    rack = read_rack(str(position.rack), record.rules)
    final = Board(record.rules, {**position.board.tiles, **record.game.board.tiles})
    accounts: list[_Account] = []
    with suppress(OutOfTime):
        for plays in _shortest_series(record.game.board, final, lexicon):
            accounts += _accounts(record, plays, rack)
    if not accounts:
        return None
    best, *others = sorted(accounts, key=lambda each: each[:3])
    rivals = [each for each in others if each[:3] == best[:3]]
    is_certain = not (rivals or best.starts_scoreless)
    totals_agree = all(each.points == best.points for each in rivals)
    with suppress(Error):  # as when the bag is empty, and the last turns were never counted
        return Continuation(_carried_out(record, best, rack), is_certain, totals_agree)
    return None


def _shortest_series(start: Board, final: Board, lexicon: Lexicon | None) -> list[Series]:
    """Every series of plays that lays the new tiles in the fewest turns, or in one more."""
    clock, runs = Clock(_SECONDS), runs_on(final)

    def is_word(letters: bytes, squares: list[Square]) -> bool:
        return squares in runs or not lexicon or lexicon.holds(letters)

    @cache
    def plays_from(left: frozenset[Square]) -> list[Play]:
        board = Board(final.rules, {s: tile for s, tile in final.tiles.items() if s not in left})
        plays = []
        for squares in clock.while_running(dict.fromkeys(_stretches(runs, left))):
            with suppress(IllegalPlay):
                plays.append(judge(board, {square: final.tiles[square] for square in squares}))
        return [play for play in plays if all(is_word(w.letters, w.squares) for w in play.words)]

    @cache
    def series(left: frozenset[Square], turns: int) -> list[Series]:
        if not turns <= len(left) <= turns * final.rules.most_tiles:
            return []
        plays = clock.while_running(plays_from(left)) if left else ()
        found = [(x, *rest) for x in plays for rest in series(left - {*x.placed}, turns - 1)]
        return found if left else [()]

    new = frozenset(final.tiles.keys() - start.tiles.keys())
    for turns in range(limits.PLAYS_BETWEEN_SCREENSHOTS + 1):
        if fewest := series(new, turns):
            return fewest + series(new, turns + 1)
    return []


def _stretches(runs: list[list[Square]], left: frozenset[Square]) -> Iterator[Sequence[Square]]:
    """Each unbroken choice of the squares left, along one word of the final board."""
    for run in runs:
        open_squares = tuple(square for square in run if square in left)
        for first, last in combinations_with_replacement(range(len(open_squares)), 2):
            yield open_squares[first : last + 1]


def _accounts(record: GameRecord, plays: Series, rack: Rack) -> Iterator[_Account]:
    """Each way in which the players could have made these plays, to leave one with this rack."""
    game = record.game
    owners = [seat for seat in (0, 1) if record.written_racks[seat]] or [0, 1]
    for owner, starts_scoreless in product(owners, (False, True) if plays else (False,)):
        turns = [None, *plays] if starts_scoreless else [*plays]
        own_turns = turns[0::2] if owner == game.to_move else turns[1::2]
        kept = _kept_after(own_turns, game.racks[owner], game.held[owner])
        if kept is not None and (kept.is_within(rack) or not plays or not rack):
            is_out_of_turn = (game.to_move + len(turns)) % 2 != owner
            yield _Account(starts_scoreless, len(plays), is_out_of_turn, owner, plays)


def _kept_after(turns: Sequence[Play | None], known: Rack, held: int) -> Rack | None:
    """The known tiles that a player's turns leave, or None if the rack cannot have made them."""
    for play in turns:
        if play and len(known | play.spent) > held:
            return None
        known -= play.spent if play else known  # an exchange may have changed every tile
    return known


def _carried_out(record: GameRecord, account: _Account, rack: Rack) -> GameRecord:
    if account.starts_scoreless:
        mover, known = record.game.to_move, record.written_racks[account.owner]
        for play in account.plays[1::2]:
            known -= play.spent
        swapped = len(known - rack) if rack and mover == account.owner else 0
        record = with_turn(record, f"-{swapped or ''}")
    for play in account.plays:
        record = with_turn(record, play)
    return with_rack(record, account.owner, rack) if rack else record
