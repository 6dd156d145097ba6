"""A review as one self-contained web page."""

from cpsolver.arguments import checked
from cpsolver.render.svg import draw
from cpsolver.study.review import Review


@checked
def review_page(review: Review) -> str:
    """HTML with a plot of the score, a table of the turns, and each turn's boards."""
    import jinja2  # a review in the terminal need not wait for it

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("cpsolver.render", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    page = templates.get_template("review.html")
    return page.render(review=review, rows=turn_rows(review), chart=_Chart(review), draw=draw)


def turn_rows(review: Review) -> list[tuple[object, ...]]:
    """The table of the turns, under a row of headings."""
    rows: list[tuple[object, ...]] = [
        ("turn", "player", "rack", "played", "score", "best", "score", "missed", "")
    ]
    for turn in review.turns:
        best = (turn.best.notation, turn.best.score) if turn.best else ("", "")
        missed = "" if turn.missed is None else turn.missed
        rows.append(
            (turn.turn, turn.player, turn.rack, turn.move, turn.score, *best, missed, turn.remark)
        )
    return rows


class _Chart:
    """Where the totals after each turn lie in the picture."""

    def __init__(self, review: Review) -> None:
        self._totals = totals = [*(turn.totals for turn in review.turns), review.totals]
        self._lowest, highest = min(0, *map(min, totals)), max(1, *map(max, totals))
        self._range = highest - self._lowest
        step = max(1, 10 ** (len(str(self._range)) - 1) // (2 if str(self._range) < "3" else 1))
        self.levels = range(self._lowest + -self._lowest % step, highest + 1, step)
        self.turns = range(0, len(totals), 1 + len(totals) // 16)

    def x(self, turn: int) -> int:
        return 50 + 630 * turn // max(1, len(self._totals) - 1)

    def y(self, points: int) -> int:
        return 220 - 205 * (points - self._lowest) // self._range

    def line(self, seat: int) -> str:
        return " ".join(f"{self.x(n)},{self.y(each[seat])}" for n, each in enumerate(self._totals))
