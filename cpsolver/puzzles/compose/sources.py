"""The positions that are tried as puzzles: turns of games, racks for a board, and self-play."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

from cpsolver.analysis import Analysis, Inputs, OpenGame
from cpsolver.errors import InputError, log, quoted
from cpsolver.formats.game_files import GameLike
from cpsolver.game import Board, Game, Lexicon, Play, Position, Rack
from cpsolver.game.ending import last_turns_in_all
from cpsolver.game.game import deal_game
from cpsolver.game.position import opening
from cpsolver.questions.question import Objectives, Question, usual_objective
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.solver.search.best_first import best_play
from cpsolver.solver.solve import problem_of

_RACKS_A_BOARD = 40  # in self-play, before the game goes on
_CHOSEN_EVERY = 12  # racks, after which another play that meets the conditions is sought
_CHOOSING_SECONDS = 2
_FIRST_TURNS = range(3, 15)  # where in a game its boards begin to be tried
_ENDGAME_TILES, _ENDGAME_RACKS = 11, range(2, 6)  # larger endgames are slow to prove, and to solve


class Trial(NamedTuple):
    """A position to try. One from a recorded game has what was played, and keeps its scores."""

    position: Position
    lexicon: Lexicon
    played: Play | None = None
    source: str | None = None


Trials = Iterable[Trial | None]  # which give at most one puzzle. None ends a game or a board


def turns_of(games: Iterable[GameLike], inputs: Inputs, player: str | None) -> Iterator[Trials]:
    """Each turn whose whole rack the record proves."""
    names: dict[str, None] = {}
    has_player = player is None
    for game in map(inputs.game, games):
        if not (isinstance(game, OpenGame) and game.lexicon):
            log.warning("a game is passed over: %s", getattr(game, "error", ""))
            continue
        record = game.record.under(inputs.with_leaves(game.record.rules))
        seats = range(len(record.names)) if player is None else record.seats_called(player)
        names, has_player = names | dict.fromkeys(record.names), has_player or bool(seats)
        for number, step in enumerate(record.turns):
            if step.error:
                break
            position = record.position_after(number)
            if step.seat in seats and position.rack and not position.unknown:
                played = step.play or Play(position.board, exchanged=step.exchanged)
                yield [Trial(position, game.lexicon, played, f"{record.file}, turn {number + 1}")]
    if not has_player:
        known = ", ".join(map(quoted, islice(names, 20)))
        raise InputError(f"no player is called {quoted(str(player))}; there are {known}")


class Dealer:
    """Makes up racks and games, by a seed. `theme` has the question that a puzzle is to fit."""

    def __init__(self, theme: Analysis, seed: int, clock: Clock, is_for_endgames: bool) -> None:
        self._theme, self._random, self._clock = theme, Random(seed), clock
        self._is_for_endgames = is_for_endgames
        self._chooses_racks = bool(theme.question.require)
        self._last_board_had_none = False  # so the next is asked at once whether it has any play

    def on_the_board(self) -> Iterator[Trials]:
        board = self._theme.position.board
        least = 2 * _ENDGAME_RACKS[0] if self._is_for_endgames else board.rules.rack_size
        if len(left := board.rules.bag - board.spent) < least:
            raise InputError(f"only {len(left)} tiles are off the board, and racks need {least}")
        trials = self._two_racks(board) if self._is_for_endgames else self._racks(board)
        return ([trial] for trial in trials)

    def in_own_games(self) -> Iterator[Trials]:
        while True:
            games, lexicon = self._self_play(), self._theme.lexicon
            if self._is_for_endgames:
                small = (
                    game for game in games if not game.bag and sum(game.held) <= _ENDGAME_TILES
                )
                trials: Trials = (Trial(game.position, lexicon) for game in small)
            else:
                later = islice(games, self._random.choice(_FIRST_TURNS), None)
                boards = (game.board for game in later if game.bag and game.board.tiles)
                trials = chain.from_iterable(
                    islice(self._racks(board), _RACKS_A_BOARD) for board in boards
                )
            # Once the Q is played, no later board has a puzzle about it. Count the game only once.
            yield chain(filter(None, trials), [None])

    def _self_play(self) -> Iterator[Game]:
        """A new game, before each of its turns."""
        rules = self._theme.position.rules
        game = deal_game(opening(rules), self._random.getrandbits(64))
        question = Question([usual_objective(rules)])
        while not game.is_over:
            yield game
            problem = problem_of(
                Analysis(game.position, self._theme.lexicon, question), self._clock
            )
            game = game.after(best_play(problem) or Play(game.board))

    def _racks(self, board: Board) -> Iterator[Trial | None]:
        """Full racks, without end. It ends with None if no rack at all can meet the conditions."""
        size, nothing = board.rules.rack_size, Rack.of(board.rules.alphabet)
        parts = [nothing]  # the tiles of plays that meet the conditions, to build racks around
        for number in count(_CHOSEN_EVERY if self._last_board_had_none else 1):
            if self._chooses_racks and not number % _CHOSEN_EVERY:
                # A tile or two that are given vary the play. The first time, none is.
                wanted = self._random.randrange(min(3, size)) * (number > _CHOSEN_EVERY)
                given = self._filled(board, nothing, wanted)
                try:
                    play = self._fitting_play(board, given)
                except OutOfTime:
                    self._clock.check()
                    self._chooses_racks = False
                    continue
                self._last_board_had_none = not (play or given)
                if self._last_board_had_none:
                    yield None
                    return
                parts += [play.spent] if play else []
            rack = self._filled(board, self._random.choice(parts), size)
            yield Trial(Position(board, rack), self._theme.lexicon)

    def _fitting_play(self, board: Board, given: Rack) -> Play | None:
        """A play of any rack. It spares blanks, which make ties, and may spare tiles too."""
        question = self._theme.question
        aims: list[Objectives] = [
            "-blanks",
            *self._random.choice([["-tiles"], []]),
            *question.objectives,
        ]
        analysis = replace(
            self._theme.asking(aims, question.require), position=Position(board, given)
        )
        clock = Clock(min(_CHOOSING_SECONDS, self._clock.left))
        return best_play(problem_of(analysis, clock, any_rack=True))

    def _two_racks(self, board: Board) -> Iterator[Trial | None]:
        rules, tiles = board.rules, list(board.rules.bag - board.spent)
        while True:
            most = min(rules.rack_size, len(tiles) // 2)
            own, other = (min(most, self._random.choice(_ENDGAME_RACKS)) for _ in range(2))
            dealt = self._random.sample(tiles, own + other)
            rack, opponent = (
                Rack.of(rules.alphabet, dealt[:own]),
                Rack.of(rules.alphabet, dealt[own:]),
            )
            turns = last_turns_in_all(rules, 2)
            position = Position(board, rack, opponent=opponent, empty_bag=True, turns_left=turns)
            yield Trial(position, self._theme.lexicon)

    def _filled(self, board: Board, part: Rack, size: int) -> Rack:
        tiles = list(board.rules.bag - board.spent - part)
        return part + Rack.of(part.alphabet, self._random.sample(tiles, size - len(part)))
