"""A review as one self-contained web page."""

from html import escape

from cpsolver.arguments import checked
from cpsolver.render.svg import draw
from cpsolver.study.review import Review, TurnReview

_COLOURS = ("#1f6fb2", "#c2570c")
_STYLE = """
body { font: 16px/1.45 Helvetica, Arial, sans-serif; color: #1f2328; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .25rem .6rem; border-bottom: 1px solid #d8dee4 }
th, td:not(:last-child) { overflow-wrap: normal }
.wide { overflow-x: auto }
svg { max-width: 100%; height: auto }
.boards { display: flex; flex-wrap: wrap; gap: 1rem }
figure { margin: 0; flex: 0 1 28rem }
figcaption { font-weight: bold }
blockquote { white-space: pre-wrap; margin-left: 0; padding-left: 1rem;
             border-left: 3px solid #d8dee4 }
"""


@checked
def review_page(review: Review) -> str:
    """HTML with a plot of the score, a table of the turns, and each turn's boards."""
    title = escape(" against ".join(review.players))
    summaries = [
        f'<li><b style="color: {colour}">{escape(name)}</b>'
        f" scored {total} and missed {missed}.</li>"
        for name, colour, total, missed in zip(
            review.players, _COLOURS, review.totals, review.missed, strict=True
        )
    ]
    heading, *rows = turn_rows(review)
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{_STYLE}</style></head><body><h1>{title}</h1>",
            f"<p>The objective: {escape(', then '.join(review.objectives))}.</p><ul>",
            *summaries,
            "</ul><h2>The score</h2>",
            _score_plot(review),
            '<h2>The turns</h2><div class="wide"><table>',
            f"<tr>{''.join(f'<th>{name}</th>' for name in heading)}</tr>",
            *(_table_row(*row) for row in rows),
            "</table></div>",
            *map(_section, review.turns),
            "</body></html>\n",
        ]
    )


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


def _table_row(number: object, *cells: object) -> str:
    others = "".join(f"<td>{escape(str(cell))}</td>" for cell in cells)
    return f'<tr><td><a href="#turn-{number}">{number}</a></td>{others}</tr>'


def _section(turn: TurnReview) -> str:
    boards = {f"Played: {turn.move}": draw(turn.played or turn.board)}
    if turn.best and turn.missed != 0:
        boards[f"Best: {turn.best.notation}"] = draw(turn.best)
    verdict = (
        "" if turn.missed is None else f"missed {turn.missed}" if turn.missed else "nothing missed"
    )
    figures = (
        f"<figure><figcaption>{escape(name)}</figcaption>{svg}</figure>"
        for name, svg in boards.items()
    )
    return (
        f'<h2 id="turn-{turn.turn}">Turn {turn.turn}: '
        f"{escape(turn.player)} {escape(turn.rack)}</h2>"
        f"<p>{escape('; '.join(filter(None, [verdict, turn.remark])))}</p>"
        + (f"<blockquote>{escape(turn.note)}</blockquote>" if turn.note else "")
        + f'<div class="boards">{"".join(figures)}</div>'
    )


def _score_plot(review: Review) -> str:
    totals = [*(turn.totals for turn in review.turns), review.totals]
    lowest, highest = min(0, *map(min, totals)), max(1, *map(max, totals))
    step = max(
        1, 10 ** (len(str(highest - lowest)) - 1) // (2 if str(highest - lowest) < "3" else 1)
    )

    def x(turn: int) -> int:
        return 50 + 630 * turn // max(1, len(totals) - 1)

    def y(points: int) -> int:
        return 220 - 205 * (points - lowest) // (highest - lowest)

    parts = [
        '<svg viewBox="0 0 700 260" role="img" font-size="12" fill="#57606a">',
        "<title>The totals after each turn</title>",
    ]
    for points in range(lowest + -lowest % step, highest + 1, step):
        parts.append(f'<path d="M50 {y(points)}H680" stroke="#d8dee4"/>')
        parts.append(f'<text x="44" y="{y(points) + 4}" text-anchor="end">{points}</text>')
    for turn in range(0, len(totals), 1 + len(totals) // 16):
        parts.append(f'<text x="{x(turn)}" y="238" text-anchor="middle">{turn}</text>')
    for seat, colour in enumerate(_COLOURS):
        line = " ".join(f"{x(turn)},{y(pair[seat])}" for turn, pair in enumerate(totals))
        parts.append(
            f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2.5"/>'
        )
    return "\n".join([*parts, '<text x="365" y="256" text-anchor="middle">turn</text></svg>'])
