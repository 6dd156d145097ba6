"""One turn of a record: what was played, and whether it can be judged."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cpsolver.formats.replay import Step
from cpsolver.game.game import advanced
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.phases import phase_of
from cpsolver.game.play import Play
from cpsolver.game.position import Position
from cpsolver.game.rack import Rack
from cpsolver.game.win_chances import WinChances
from cpsolver.referee.judge import word_fault
from cpsolver.study.review.results import TurnReview


class Recorded(NamedTuple):
    number: int
    step: Step
    is_withdrawn: bool
    is_reviewed: bool

    @property
    def made(self) -> Play:
        """What the turn came to. An exchange of tiles that are not named looks like a pass."""
        board, play = self.step.game.board, None if self.is_withdrawn else self.step.play
        return play or Play(board, exchanged=self.step.exchanged)

    @property
    def is_unnamed(self) -> bool:
        return self.step.event.kind == "exchange" and not self.step.exchanged


Judge = Callable[[TurnReview, Position, Recorded], TurnReview]


def reviewed(lexicon: Lexicon, judge: Judge, recorded: Recorded) -> TurnReview:
    step = recorded.step
    event, play, rack = step.event, step.play, step.rack
    turn = TurnReview(
        turn=recorded.number,
        line=event.line,
        seat=step.seat,
        player=event.player,
        rack=event.rack,
        move=play.notation if play else event.move if step.error else f"-{event.move}",
        score=recorded.made.score,
        totals=step.game.scores,
        board=step.game.board,
        played=play,
        note=event.note,
        phase=phase_of(len(step.game.bag), step.game.rules),
        phonies=tuple(w.text for w in play.words if not lexicon.holds(w.letters)) if play else (),
    )
    if not recorded.is_reviewed:
        return turn
    if rack is None or (obstacle := _obstacle(step, rack)):
        return not_judged(turn, "no rack is recorded" if rack is None else obstacle)
    remark = "withdrawn" if recorded.is_withdrawn else word_fault(recorded.made, lexicon)
    return judge(replace(turn, remark=remark), replace(step.game.position, rack=rack), recorded)


def not_judged(turn: TurnReview, cause: str) -> TurnReview:
    return replace(turn, remark=f"not judged: {cause}")


def chance_after(recorded: Recorded, before: Recorded | None, chances: WinChances) -> float:
    """From the lead and the tiles that are known to be kept, with no looking ahead."""
    seat, game = recorded.step.seat, advanced(recorded.step.game, recorded.made)
    lead = game.scores[seat] - game.scores[1 - seat]
    if game.bag:
        lead += _kept(recorded) - (_kept(before) if before and before.step.seat != seat else 0)
    return round(1 - float(chances.of(-lead, len(game.bag) + game.held[seat])), 4)


def _kept(recorded: Recorded) -> int:
    step = recorded.step
    values, rack = step.game.rules.leaves, step.rack
    if values is None or rack is None or _obstacle(step, rack) or recorded.is_unnamed:
        return 0
    return values.points(rack - recorded.made.given_up)


def _obstacle(step: Step, rack: Rack) -> str:
    if step.error:
        return str(step.error)
    if len(rack) > step.game.rules.rack_size:
        return "the rack has too many tiles"
    if len(rack) < step.game.held[step.seat]:
        return "the rack is incomplete"
    return step.shortfall(rack)
