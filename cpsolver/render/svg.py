"""A board as a picture."""

from html import escape

from cpsolver import limits
from cpsolver.arguments import public
from cpsolver.errors import InputError
from cpsolver.formats.outputs import MARK
from cpsolver.game import Answer, Board, Endgame, Play, Position, Simulation, Square, Tile
from cpsolver.game.rules import PREMIUMS, Rules

_SIDE, _MARGIN, _CAPTION = 36, 26, 34
_PAPER, _INK, _FAINT, _BLANK_INK = "#ffffff", "#1f2328", "#57606a", "#b3261e"
_OLD_TILE, _NEW_TILE, _REPLY_TILE = "#f3dfb4", "#ffd21f", "#a6e3a1"
_PREMIUM_COLOURS = {
    ".": "#eceeea",
    "d": "#c5e2f5",
    "t": "#79b2e4",
    "q": "#8fd1b4",
    "D": "#f7c9cf",
    "T": "#ec8a80",
    "Q": "#c9a2e2",
}


@public
def draw(subject: Board | Position | Play | Answer | Endgame | Simulation) -> str:
    """An SVG picture. The play is in yellow, and a blank is a ringed red letter with no value.

    The turns of an endgame's line are numbered, and the other player's are in green.
    """
    play, caption = _scene(subject)
    line = (subject.line if isinstance(subject, Endgame) else ()) or (play,)
    turns = {square: turn for turn, each in enumerate(line, 1) for square in each.placed}
    board, rules = line[-1].after, play.board.rules
    if max(rules.height, rules.width) > limits.PICTURE_SIDE:
        raise InputError(f"a picture is limited to {limits.PICTURE_SIDE} rows and columns")
    width = max(rules.width * _SIDE, 10 * len(caption)) + _MARGIN + 8
    height = rules.height * _SIDE + _MARGIN + (_CAPTION if caption else 8)
    rows, columns = board.labels
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif"'
        f' text-anchor="middle"><title>{escape(caption or "A board")}</title>',
        f"<metadata>{MARK}</metadata>",
        f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>',
        *(_text(_at(n) + _SIDE // 2, 18, 12, _FAINT, label) for n, label in enumerate(columns)),
        *(_text(13, _at(n) + 22, 12, _FAINT, label) for n, label in enumerate(rows)),
    ]
    for square in (Square(r, c) for r in range(rules.height) for c in range(rules.width)):
        tile = board.tiles.get(square)
        turn = turns.get(square, 0)
        parts.append(_tile(rules, square, tile, turn) if tile else _empty(rules, square))
        if turn and len(line) > 1:
            parts.append(_text(_at(square.column) + 7, _at(square.row) + 11, 9, _INK, str(turn)))
    parts.append(_text((width + _MARGIN) // 2, height - 11, 16, _INK, caption))
    return "\n".join([*parts, "</svg>\n"])


def premium_label(mark: str) -> str:
    """What is written on a square, such as 3W."""
    for_letter, for_word = PREMIUMS[mark]
    return f"{for_word}W" if for_word > 1 else f"{for_letter}L" if for_letter > 1 else ""


def _scene(subject: Board | Position | Play | Answer | Endgame | Simulation) -> tuple[Play, str]:
    match subject:
        case Endgame(plays=(first, *_)):
            worth = f"wins {first.win:.0%}" if first.gain is None else f"gains {first.gain:+}"
            doubt = " (not proven)" * (subject.status != "optimal")
            return first.play, f"{subject.position.rack}: {first.play.notation} {worth}{doubt}"
        case Simulation(plays=(likeliest, *_)):
            play = likeliest.play
            return play, f"{subject.position.rack}: {play.notation} wins about {likeliest.win:.0%}"
        case Endgame() | Simulation():
            return _scene(subject.position)
        case Answer():
            play, caption = _scene(subject.best or subject.position)
            rack = play.rack or subject.position.rack
            doubt = " (not proven best)" * (subject.status in ("time_limit", "in_doubt"))
            return play, f"{rack}: {caption}{doubt}" if subject.best else caption
        case Play():
            return subject, f"{subject.notation} for {subject.score}"
        case Position():
            return Play(subject.board), f"Rack: {subject.rack}" if subject.rack else ""
    return Play(subject), ""


def _empty(rules: Rules, square: Square) -> str:
    mark = rules.layout[square.row][square.column]
    label, size = ("★", 20) if square == rules.start else (premium_label(mark), 11)
    x, y = _at(square.column) + _SIDE // 2, _at(square.row) + 17 + size // 2
    return _box(square, _PREMIUM_COLOURS[mark]) + _text(x, y, size, "#3d444d", label)


def _tile(rules: Rules, square: Square, tile: Tile, turn: int) -> str:
    x, y = _at(square.column), _at(square.row)
    edge = f' rx="4" stroke="{_INK}" stroke-width="2"' if turn else ' rx="4" stroke="#a88d55"'
    box = _box(square, (_REPLY_TILE, _NEW_TILE)[turn % 2] if turn else _OLD_TILE, edge)
    face = rules.alphabet.face(tile)
    size = (20, 15, 12, 9)[min(len(face), 4) - 1]
    if tile.blank:
        ring = f'<circle cx="{x + 18}" cy="{y + 18}" r="14" fill="{_PAPER}" stroke="{_BLANK_INK}"/>'
        return box + ring + _text(x + 18, y + 14 + size // 2, size, _BLANK_INK, face, bold=True)
    letter = _text(x + 16, y + 14 + size // 2, size, _INK, face, bold=True)
    value = str(rules.alphabet.value(tile))
    return box + letter + _text(x + 32 - 2 * len(value), y + 32, 9, _INK, value)


def _at(index: int) -> int:
    return _MARGIN + index * _SIDE


def _box(square: Square, fill: str, more: str = "") -> str:
    x, y, side = _at(square.column) + 1, _at(square.row) + 1, _SIDE - 2
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}"{more}/>'


def _text(x: int, y: int, size: int, fill: str, text: str, bold: bool = False) -> str:
    style = f'font-size="{size}" fill="{fill}"' + ' font-weight="bold"' * bold
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>' if text else ""
