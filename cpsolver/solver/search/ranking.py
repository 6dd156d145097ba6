"""The plays found so far, each passed by the referee."""

import heapq
from collections.abc import Mapping
from dataclasses import replace

from cpsolver import limits
from cpsolver.errors import IllegalPlay, InputError, InternalError
from cpsolver.game.play import Play
from cpsolver.questions.algebra import Call
from cpsolver.referee.judge import judge, word_fault
from cpsolver.solver.cpsat.formulation import Move
from cpsolver.solver.cpsat.variables import SCORE
from cpsolver.solver.measures.measured_question import MeasuredQuestion

Value = tuple[float, ...]  # one number for each objective, compared in order


class Ranking:
    """Keeps the best `top` plays (all, if it is None), and with `ties` those equal to the last."""

    def __init__(self, posed: MeasuredQuestion, top: int | None, ties: bool) -> None:
        self.posed, self.top, self.ties = posed, top, ties
        self._plays: list[tuple[Value, Play]] = []
        self._best: list[Value] = []  # a heap of the best `top` values
        self._columns = {str(call): call for call in posed.question.calls}

    def __len__(self) -> int:
        return len(self._plays)

    @property
    def floor(self) -> Value | None:
        """The value of the last play that would be returned, once there are enough."""
        return self._best[0] if len(self._best) == self.top else None

    def wants(self, value: Value) -> bool:
        floor = self.floor
        return floor is None or value > floor or (self.ties and value == floor)

    def add(self, move: Move, terms: Mapping[Call, int]) -> Value:
        for call, number in terms.items():
            self.posed.measure(call).check(move.slot, number)
        value = self.posed.question.value(terms)
        if self.wants(value):
            self._plays.append((value, self._refereed(move, terms, value)))
            if len(self._plays) > limits.PLAYS:
                raise too_many_plays()
            if self.top is not None:
                (heapq.heappush if self.floor is None else heapq.heappushpop)(self._best, value)
        return value

    def ranked(self) -> list[tuple[Value, Play]]:
        """Best first. Equal plays are in a fixed order: across first, then by square and tiles."""
        plays = sorted(self._plays, key=lambda found: _place(found[1]))
        plays.sort(key=lambda found: found[0], reverse=True)
        return (
            [found for found in plays if self.wants(found[0])] if self.ties else plays[: self.top]
        )

    def _refereed(self, move: Move, terms: Mapping[Call, int], value: Value) -> Play:
        candidates = self.posed.candidates
        board, known = candidates.position.board, candidates.position.rack
        try:
            play = judge(board, move.placed) if move.exchanged is None else Play(board)
        except IllegalPlay as error:
            raise InternalError(f"the referee rejects a play at {move.slot}: {error}") from error
        spent = move.exchanged or play.spent
        leave = known - spent
        fits = spent.is_within(candidates.pool.tiles)
        fits = fits and len(spent) + len(leave) <= board.rules.rack_size
        if not fits or word_fault(play, candidates.lexicon) or play.score != terms[SCORE]:
            raise InternalError(f"the referee and the solver disagree about {play.notation}")
        return replace(
            play,
            leave=leave,
            exchanged=move.exchanged,
            rack=spent + leave if candidates.any_rack else None,
            objective=self.posed.question.as_asked(value),
            terms={name: terms[call] for name, call in self._columns.items()},
        )


def too_many_plays() -> InputError:
    return InputError(f"there are more plays than the limit of {limits.PLAYS:,}: ask for the top N")


def _place(play: Play) -> tuple[object, ...]:
    if not play.words:
        return (2, play.notation)
    main = play.words[0]
    return (main.down, main.start, main.tiles)
