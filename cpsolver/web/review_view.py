"""A review, as the page shows it. Every figure that a turn missed is given with its unit."""

from cpsolver.render import review_text
from cpsolver.render.tables import counted
from cpsolver.study.review.results import Review, TurnReview, total
from .game_view import play_view
from .request import Json


def review_view(review: Review) -> Json:
    stopped = ["The review was stopped before the last turn."] * review.is_stopped
    return {
        "story": [*stopped, *review_text.story(review)],
        "isStopped": review.is_stopped,
        "costliest": _costliest(review),
        "totals": [_totals(review, seat) for seat in review.seats],
        "method": " ".join(review_text.method_lines(review)),
        "chances": review.chances,
        "turns": [_turn(review, turn) for turn in review.turns],
        "mistaken": sorted({t.seat for t in review.turns if t.missed and t.spread_lost is None}),
    }


def _unit(review: Review, turn: TurnReview) -> str:
    if review.by == "win":
        return "winning chance"
    return review.objectives[0] if turn.spread_lost is None else "final spread"


def _points(number: float, unit: str) -> str:
    return f"{number:g} {'point' if number == 1 else 'points'} of {unit}"


def _lost(review: Review, turn: TurnReview) -> float:
    return round(100 * (turn.win_lost or 0), 1) if review.by == "win" else turn.missed or 0


def _costliest(review: Review) -> Json | None:
    for turn in (each for each in review.costliest if _lost(review, each)):
        name, lost = review.players[turn.seat], _points(_lost(review, turn), _unit(review, turn))
        return {"turn": turn.turn, "text": f"{name} missed {lost} with {turn.move}."}
    return None


def _totals(review: Review, seat: int) -> str:
    """What a player missed, added up apart for each unit."""
    by_unit: dict[str, list[float]] = {}
    for turn in review.turns:
        if turn.seat == seat and turn.missed is not None:
            by_unit.setdefault(_unit(review, turn), []).append(_lost(review, turn))
    parts = (
        f"{_points(total(x), unit)} in {counted(len(x), 'turn')}" for unit, x in by_unit.items()
    )
    missed = f"missed {', and '.join(parts)}" if by_unit else "had no turn that could be judged"
    return f"{review.players[seat]} {missed}."


def _turn(review: Review, turn: TurnReview) -> Json:
    standing = {None: "", True: "proven", False: "estimated"}[turn.is_proven]
    loss = "" if turn.missed is None else review_text.loss(turn)
    if turn.missed and review.by == "objective" and turn.spread_lost is None:
        loss += f" by {review.objectives[0]}"
    lost = _lost(review, turn)
    return {
        "isJudged": turn.missed is not None,
        "isCostly": bool(lost) and any(turn.turn == each.turn for each in review.costliest),
        "lost": f"{lost:g}{'%' * (review.by == 'win')}" if lost else "",
        "unit": f"points of {_unit(review, turn)}",
        "verdict": "; ".join(filter(None, [loss, turn.remark, standing])),
        "best": play_view(turn.best) if turn.best and (turn.missed or turn.win_lost) else None,
    }
