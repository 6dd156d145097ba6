"""A review as one self-contained web page."""

from collections.abc import Sequence
from pathlib import Path

from cpsolver.arguments import public
from cpsolver.errors import InputError
from cpsolver.study.review.results import Review
from . import review_text
from .pages import filled
from .svg import draw


@public
def review_page(review: Review) -> str:
    """HTML with charts of the chance and the score, the costliest turns, and each turn's boards."""
    if review.error:
        raise InputError(f"{review.file} was not reviewed: {review.error}")
    totals = zip(*(turn.totals for turn in review.turns), review.totals, strict=True)
    scores = _Chart(list(totals), first_turn=0, least_top=1)
    chances = _Chart([[100 * each for each in review.chances]], first_turn=1, least_top=100)
    parts = {"text": review_text, "scores": scores, "chances": chances, "draw": draw}
    return filled("review.html", review=review, file=Path(review.file).name, **parts)


class _Chart:
    """The coordinates of a line chart with one point for each turn."""

    def __init__(self, lines: Sequence[Sequence[float]], first_turn: int, least_top: int) -> None:
        self.lines, self._first = lines, first_turn
        figures = [0, least_top, *(round(figure) for line in lines for figure in line)]
        self._lowest, self._last = min(figures), first_turn + len(lines[0]) - 1
        self._range = max(figures) - self._lowest
        step = max(1, 10 ** (len(str(self._range)) - 1) // (2 if str(self._range) < "3" else 1))
        self.levels = range(self._lowest + -self._lowest % step, max(figures) + 1, step)
        self.turns = range(first_turn, self._last + 1, 1 + len(lines[0]) // 16)

    def x(self, turn: int) -> int:
        return 50 + 630 * turn // max(1, self._last)

    def y(self, figure: float) -> int:
        return round(220 - 205 * (figure - self._lowest) / self._range)

    def points(self, line: Sequence[float]) -> str:
        return " ".join(f"{self.x(n)},{self.y(each)}" for n, each in enumerate(line, self._first))
