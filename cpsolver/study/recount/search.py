"""The games that build a board, by backtracking from the empty one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from cpsolver.game import Board, Lexicon, Square, Tiles
from cpsolver.referee.graph import runs_on
from cpsolver.runtime.clock import Clock

Mask = int  # a set of the final board's squares, with a bit for each
Scores = Collection[int] | None  # those that agree with the sheet; None is any
State = tuple[Mask, int]  # the tiles laid, and how many more scores may be wrong


class Move(NamedTuple):
    """The squares that one turn fills, and its score. With none, it is a pass."""

    placed: Mask
    score: int


class _Stretch(NamedTuple):
    """A part of a word on the final board that is a word itself, and so may have been played."""

    mask: Mask
    ends: Mask  # the squares just beyond it, which must still be empty
    value: int  # of its tiles
    down: bool
    bits: tuple[Mask, ...]


class AllGames(NamedTuple):
    """What the games that fit equally well have, among them."""

    moves: list[set[Mask]]  # for each turn
    totals: set[tuple[int, ...]]  # by seat


class GameSearch:
    """Finds the orders of play that build a board, with only so many scores wrong."""

    def __init__(
        self,
        board: Board,
        lexicon: Lexicon,
        sheet: Sequence[Scores],
        clock: Clock,
        takes_any_word: bool = False,
    ) -> None:
        self._board, self._rules, self._sheet, self._clock = board, board.rules, sheet, clock
        self._bit = {square: 1 << number for number, square in enumerate(sorted(board.tiles))}
        self._whole = (1 << len(board.tiles)) - 1
        self._value = {
            self._bit[at]: board.rules.alphabet.value(tile) for at, tile in board.tiles.items()
        }
        self._premium = {bit: board.rules.premium(square) for square, bit in self._bit.items()}
        self._stretches = list(self._stretches_in(lexicon, are_words=True))
        if takes_any_word:  # after the real words, so that those are tried first
            self._stretches += self._stretches_in(lexicon, are_words=False)
        self._value_of_word = {each.mask: each.value for each in self._stretches}
        self._across_from = {
            (bit, down): self._both_ways(at, not down)
            for at, bit in self._bit.items()
            for down in (False, True)
        }
        self._moves = lru_cache(maxsize=50_000)(self._moves_on)
        self._known: dict[tuple[int, State], bool] = {}

    def game(self, wrong: int) -> list[Move] | None:
        """One game with at most so many wrong scores, or None if there is none."""
        state, moves = (0, wrong), []
        if not self._fits(0, state):
            return None
        for turn in range(len(self._sheet)):
            move, state = next(self._fitting(turn, state))
            moves.append(move)
        return moves

    def all_games(self, wrong: int, players: int) -> AllGames:
        layer: dict[State, set[tuple[int, ...]]] = {(0, wrong): {(0,) * players}}
        moves: list[set[Mask]] = []
        for turn in range(len(self._sheet)):
            earlier, layer, seat = layer, defaultdict(set), turn % players
            moves.append(set())
            for state, totals in self._clock.while_running(earlier.items()):
                for (placed, score), after in self._fitting(turn, state):
                    moves[-1].add(placed)
                    layer[after] |= {(*t[:seat], t[seat] + score, *t[seat + 1 :]) for t in totals}
        return AllGames(moves, set().union(*layer.values()))

    def tiles_of(self, move: Move) -> Tiles:
        return {at: self._board.tiles[at] for at, bit in self._bit.items() if bit & move.placed}

    def _fits(self, turn: int, state: State) -> bool:
        """Whether the rest of the sheet can finish the board."""
        tiles_left, turns_left = (self._whole ^ state[0]).bit_count(), len(self._sheet) - turn
        if not turns_left or tiles_left > turns_left * self._rules.most_tiles:
            return not tiles_left
        if (turn, state) not in self._known:
            self._clock.check()
            self._known[turn, state] = next(self._fitting(turn, state), None) is not None
        return self._known[turn, state]

    def _fitting(self, turn: int, state: State) -> Iterator[tuple[Move, State]]:
        """The moves after which the board can be finished, those with the right score first."""
        (laid, spare), scores = state, self._sheet[turn]
        for is_wrong in (False, True)[: 1 + (spare > 0)]:
            for move in self._moves(laid):
                if (scores is not None and move.score not in scores) == is_wrong:
                    after = laid | move.placed, spare - is_wrong
                    if self._fits(turn + 1, after):
                        yield move, after

    def _moves_on(self, laid: Mask) -> list[Move]:
        moves, most = {}, self._rules.most_tiles
        for stretch in self._stretches:
            placed = stretch.mask & ~laid
            fits = placed and not stretch.ends & laid and placed.bit_count() <= most
            if fits and (score := self._score(stretch, placed, laid)) is not None:
                moves[placed] = Move(placed, score)
        return [*moves.values(), Move(0, 0)]

    def _score(self, stretch: _Stretch, placed: Mask, laid: Mask) -> int | None:
        """None if the play touches nothing, or forms a cross word that is no word."""
        is_joined = stretch.mask & (laid or self._bit.get(self._rules.start, 0))
        main, crosses, premiums = stretch.value, 0, []
        for bit in stretch.bits:
            if bit & placed:
                for_letter, for_word = self._premium[bit]
                main += (more := self._value[bit] * (for_letter - 1))
                premiums.append(for_word)
                cross = bit
                for way in self._across_from[bit, stretch.down]:
                    for near in way:
                        if not near & laid:
                            break
                        cross |= near
                if cross != bit:
                    if cross not in self._value_of_word:
                        return None
                    crosses, is_joined = (
                        crosses + (self._value_of_word[cross] + more) * for_word,
                        True,
                    )
        return (
            main * prod(premiums) + crosses + self._rules.bonus(len(premiums))
            if is_joined
            else None
        )

    def _stretches_in(self, lexicon: Lexicon, are_words: bool) -> Iterator[_Stretch]:
        def letters(squares: list[Square]) -> bytes:
            return bytes(self._board.tiles[square].letter for square in squares)

        runs = runs_on(self._board)
        standing = set(map(letters, runs))  # a phony that was not challenged is among these
        for run in runs:
            for first, last in combinations(range(len(run)), 2):
                word = letters(run[first : last + 1])
                if (word in standing or lexicon.holds(word)) == are_words:
                    bits = tuple(self._bit[square] for square in run[first : last + 1])
                    ends = sum(
                        self._bit[square] for square in run[:first][-1:] + run[last + 1 :][:1]
                    )
                    value = sum(map(self._value.__getitem__, bits))
                    yield _Stretch(sum(bits), ends, value, run[0].column == run[1].column, bits)

    def _both_ways(self, square: Square, down: bool) -> list[list[Mask]]:
        """The squares of the final word through a square, outwards from it in each direction."""
        ways: list[list[Mask]] = [[], []]
        for way, sign in zip(ways, (-1, 1), strict=True):
            while (near := square.step(down, sign * (len(way) + 1))) in self._bit:
                way.append(self._bit[near])
        return ways
