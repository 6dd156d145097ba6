"""One whole game between two questions, with every turn chosen by the engine."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.formats.gcg import gcg_move
from cpsolver.game.board import Board
from cpsolver.game.history import Event, Kind
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.game.rules import Rules
from cpsolver.questions.question import Question
from cpsolver.solver.search.answering import Options, answer

SCORELESS_TURNS = 6  # so many in a row end the game


def game_numbers(games: int) -> range:
    if not 1 <= games <= limits.GAMES:
        raise InputError(f"the number of games must be from 1 to {limits.GAMES:,}")
    return range(games)


@dataclass(frozen=True)
class Player:
    nickname: str
    question: Question


class Game:
    """A game played to its end. The seed alone decides the bag; seat 0 moves first."""

    def __init__(
        self, rules: Rules, lexicon: Lexicon, players: Sequence[Player], seed: str
    ) -> None:
        self.players = players
        self.turns: list[tuple[Position, Play]] = []  # the seats alternate
        self.events: list[Event] = []
        self.totals = [0, 0]
        self._rules, self._random = rules, random.Random(seed)
        self._bag = list(rules.bag)
        self._random.shuffle(self._bag)
        self._racks = [self._refilled(Rack.of(rules.alphabet)) for _ in players]
        self._play_out(lexicon)

    def _play_out(self, lexicon: Lexicon) -> None:
        board, scoreless = Board(self._rules), 0
        for seat in cycle((0, 1)):
            scores = self.totals[seat], self.totals[1 - seat]
            position = Position(board, self._racks[seat], scores)
            best = answer(
                position, lexicon, self.players[seat].question, Options(exchanges=True)
            ).best
            play = best or Play(board, leave=position.rack)
            self.turns.append((position, play))
            self._make(seat, play)
            board, scoreless = play.after, 0 if play.score else scoreless + 1
            if not self._racks[seat] and (left := self._racks[1 - seat]):
                self._note(seat, "out", str(left), 2 * left.value)
                return
            if scoreless == SCORELESS_TURNS:
                for each, rack in enumerate(self._racks):
                    self._note(each, "leftovers", str(rack), -rack.value)
                return

    def _make(self, seat: int, play: Play) -> None:
        if play.placed:
            self._note(seat, "play", gcg_move(play), play.score)
        else:
            self._note(seat, "exchange" if play.exchanged else "pass", str(play.exchanged or ""), 0)
        self._racks[seat] = self._refilled(play.leave or Rack.of(self._rules.alphabet))
        for tile in play.exchanged or ():  # only after the new tiles are drawn
            self._bag.insert(self._random.randint(0, len(self._bag)), tile)

    def _refilled(self, kept: Rack) -> Rack:
        wanted = min(self._rules.rack_size - len(kept), len(self._bag))
        return kept + Rack.of(kept.alphabet, [self._bag.pop() for _ in range(wanted)])

    def _note(self, seat: int, kind: Kind, move: str, points: int) -> None:
        self.totals[seat] += points
        nickname, rack = self.players[seat].nickname, str(self._racks[seat])
        self.events.append(Event(nickname, kind, rack, move, points, self.totals[seat]))
