"""Boards, plays, answers and their proofs, as text for people."""

import textwrap
from dataclasses import replace

import click

from cpsolver.formats.grid.cells import PREMIUM_MARKS
from cpsolver.formats.grid.printed import INDENT, write_caption, write_grid
from cpsolver.game import Position, Rack, Square
from cpsolver.game.alphabet import BLANK, bracketed
from cpsolver.game.play import Play, terms_besides_score
from cpsolver.game.position import NO_TILE, RULES, Doubt
from cpsolver.game.results import Answer, Explanation
from cpsolver.game.rules import PREMIUM_NAMES
from cpsolver.game.square import is_square
from .tables import counted, printable, table, words_line

_COLOURS = {
    ".": "bright_black",
    "d": "cyan",
    "t": "blue",
    "q": "green",
    "D": "magenta",
    "T": "red",
    "Q": "yellow",
}
_LONGEST_GROUP = 24  # tiles of one letter; more are counted


def board_text(position: Position, play: Play | None, word_list: str, colour: bool) -> str:
    """The board with a play's tiles in brackets, a key, and what is known of the game.

    It reads back with the play laid, and so has a rack only if there is no play.
    """
    play = play or Play(position.board)
    board, layout = play.after, play.board.rules.layout

    def paint(cell: str, square: Square) -> str:
        if square in play.placed:
            return click.style(cell, fg="black", bg="bright_yellow", bold=True)
        if str(square) in doubted:
            return click.style(cell, fg="bright_white", bg="red", bold=True)
        if square in board.tiles:
            return click.style(cell, bold=True)
        return click.style(cell, fg=_COLOURS[layout[square.row][square.column]])

    doubted = [each.name for each in position.doubts]
    grid = write_grid(board, play.placed, paint if colour else lambda cell, _: cell, doubted)
    marks = set("".join(layout))
    key = [f"{PREMIUM_MARKS[mark]} {name}" for mark, name in PREMIUM_NAMES.items() if mark in marks]
    tiles = ["[A] this play"] * bool(play.placed)
    tiles += ["(A) in doubt"] * any(map(is_square, doubted))
    blanks = {board.rules.alphabet.face(tile) for tile in board.tiles.values() if tile.blank}
    tiles += ["small letters are blanks"] * any(BLANK not in face for face in blanks)
    tiles += ["? marks a blank"] * any(BLANK in face for face in blanks)
    nothing = Rack.of(board.rules.alphabet)
    shown = replace(position, rack=nothing, turns_left=None) if play.placed else position
    below = [*(",  ".join(part) for part in (key, tiles) if part), *write_caption(shown)]
    below += [*_unseen_lines(position, play), *[words_line(word_list)] * bool(word_list)]
    below += map(_doubt_line, position.doubts)
    return "\n".join([grid, *(INDENT + line for line in below)])


def _doubt_line(doubt: Doubt) -> str:
    name, (used, *others) = doubt
    option = "--rules " if name == RULES else f"--fix {name}="
    if doubt.looks_covered:
        ways = f"{option}E, {name}=DL or, if it is empty, {name}={NO_TILE}"
        return f"In doubt: {name} looks covered. Say what is there, as in {ways}"
    if not used:
        return f"In doubt: no rack was found. Give it with {option}TILES"
    maybe = f", but may be {' or '.join(reading_text(doubt, x) for x in others)}" * bool(others)
    read = f"{name} is read as {reading_text(doubt, used)}{maybe}"
    return f"In doubt: {read}. To confirm it, add {option}{used}"


def reading_text(doubt: Doubt, reading: str) -> str:
    if is_square(doubt.name) and (reading.islower() or BLANK in reading):
        return f"blank {reading.strip(BLANK)}"
    return "no tile" if reading in (NO_TILE, "") else reading


def proof_text(position: Position, proven: str = "proven") -> str:
    """What to call a finished search, which is no proof if the position may have been misread."""
    doubts = ", ".join(each.name for each in position.doubts)
    return f"not proven: it rests on the reading of {doubts}" if doubts else proven


def _unseen_lines(position: Position, play: Play) -> list[str]:
    """The tiles that a player would not yet have crossed off, in groups."""
    unseen, alphabet = position.unseen - (play.spent - position.rack), position.rules.alphabet
    # Without the mover's whole rack, or its size, there is no telling how many are in the bag.
    is_full = len(position.rack) == position.rules.rack_size
    is_told = position.held or is_full or not position.bag_size
    bag = f"; {position.bag_size} in the bag" if is_told else ""
    groups = (
        bracketed(kind) * count if count <= _LONGEST_GROUP else f"{bracketed(kind)}x{count}"
        for kind, count in zip(alphabet.kinds, unseen.counts, strict=True)
        if count
    )
    tiles = textwrap.wrap(" ".join(groups), 72, initial_indent="  ", subsequent_indent="  ")
    return [f"Unseen: {len(unseen)} ({kinds_text(unseen)}){bag}", *tiles]


def kinds_text(tiles: Rack) -> str:
    vowels, blanks = sum(map(tiles.count, tiles.alphabet.vowels)), tiles.blanks
    parts = [counted(vowels, "vowel"), counted(len(tiles) - vowels - blanks, "consonant")]
    return ", ".join(parts + [counted(blanks, "blank")] * bool(blanks))


def sums_text(play: Play) -> str:
    """A table of how the play's score adds up."""
    rows = [(word.text, word.arithmetic, word.score) for word in play.words]
    if play.bonus:
        rows.append(("bonus", f"all {len(play.placed)} tiles", play.bonus))
    return table([("", *row) for row in [*rows, ("total", "", play.score)]])


def rank_text(position: Position, play: Play, rank: int) -> str:
    """The terms, objectives and rank of a play that `score` has ranked."""
    objectives = [("objective", value) for value in play.objective]
    rows = [("", *row) for row in [*play.terms.items(), *objectives]]
    others = {1: "no play is", 2: "1 play is"}.get(rank, f"{rank - 1:,} plays are")
    known = f" with the {counted(len(position.rack), 'tile')} known" if position.unknown else ""
    return (
        f"{table(rows)}\n\nIts rank{known} is {rank:,}: {others} better ({proof_text(position)})."
    )


def answer_text(answer: Answer, colour: bool) -> str:
    position, best = answer.position, answer.best
    parts = [board_text(position, best, answer.word_list, colour), answer_verdict(answer)]
    if best and best.words:
        parts.append(sums_text(best))
    if best and (len(answer.plays) > 1 or answer.replied or terms_besides_score(best)):
        parts.append(_plays_table(answer))
    if answer.search:
        parts.append(explanation_text(answer, answer.search))
    is_endgame = len(position.scores) == 2 and not (position.bag_size or position.unknown)
    if is_endgame and position.rack and position.unseen:
        parts.append("The bag is empty: `cpsolver endgame` finds the play that is best to the end.")
    return "\n\n".join(parts)


def answer_verdict(answer: Answer) -> str:
    best = answer.best
    rack = (best and best.rack) or answer.position.rack
    held = f" with {rack}" if rack else ""
    if answer.position.unknown:
        held = f" with the {counted(len(rack), 'tile')} known, {rack}"
    proof = proof_text(answer.position)
    if answer.has_no_play:
        if not answer.conflict:
            return f"No legal play{held} ({proof})."
        lines = [f"No play{held} meets the conditions ({proof}). These alone rule out every play:"]
        return "\n".join([*lines, *(f"  {printable(text)}" for text in answer.conflict)])
    play = f"{best.notation} for {best.score}" if best else "none found"
    if answer.is_front:
        points = counted(len(answer.plays), "point")
        if answer.is_finished:
            return f"The Pareto front{held} has {points} ({proof}). The first: {play}"
        return f"Stopped early. The front so far{held} has {points} (not proven)."
    if answer.is_finished:
        return f"Best play{held} ({proof_text(answer.position, 'proven optimal')}): {play}"
    bound = "" if answer.bound is None else f"\nThe objective can be no better than {answer.bound}."
    return f"Stopped early. Best play so far{held} (not proven): {play}{bound}"


def _plays_table(answer: Answer) -> str:
    plays = answer.plays
    columns: dict[str, list[object]] = {
        "#": list(range(1, len(plays) + 1)),
        "play": [play.notation for play in plays],
        "score": [play.score for play in plays],
    }
    for name in terms_besides_score(plays[0]):
        columns[f"term {name}" if name in columns else name] = [play.terms[name] for play in plays]
    for rank, values in enumerate(zip(*(play.objective for play in plays), strict=True), 1):
        if list(values) not in list(columns.values())[2:]:
            columns["objective" + f" {rank}" * (len(plays[0].objective) > 1)] = list(values)
    if plays[0].rack:
        columns["from rack"] = [play.rack for play in plays]
    columns["tiles kept"] = [play.leave for play in plays]
    if answer.replied:
        replies = [reply_text(answer, play) for play in plays]
        columns["worst reply"] = [*replies[: answer.replied], *"?" * (len(plays) - answer.replied)]
    return table([list(columns), *zip(*columns.values(), strict=True)])


def reply_text(answer: Answer, play: Play) -> str:
    if play.reply:
        return f"{play.reply.notation} for {play.reply.score}"
    return "none: the game is over" if answer.position.ends_with(play) else "none"


def explanation_text(answer: Answer, search: Explanation) -> str:
    is_stopped = answer.status == "time_limit"
    title = "How far the search got:" if is_stopped else "How it was proven:"
    title = "How the search went:" if answer.status == "in_doubt" else title
    shares = {"slots": search.slots, "words": search.words, "exchanges": search.exchanges}
    rows: list[tuple[object, ...]] = [
        ("", "in all", "ruled out", "given to CP-SAT", "still open"),
        *((name, *vars(share).values()) for name, share in shares.items() if share.total),
    ]
    parts = [title, table([row if is_stopped else row[:-1] for row in rows])]
    parts += [_models(search)] * bool(search.models)
    listed = counted(sum(model.plays for model in search.models), "play")
    finished = f"Of the {listed} that CP-SAT listed, play terms saw {search.plays_finished:,}."
    lines = [
        f"The search looked up the words of {counted(search.slots_looked_up, 'slot')}.",
        *[finished] * bool(search.plays_finished),
        _left(answer, search),
        *["The search was stopped, so none of this is a proof."] * is_stopped,
        _times(search),
    ]
    return "\n\n".join([*parts, "\n".join(lines)])


def _models(search: Explanation) -> str:
    heading = "model", "choices", "variables", "constraints", "bound", "asked for", "found", "best"
    rows: list[tuple[object, ...]] = [heading]
    for each in search.models:
        size = each.candidates, each.variables, each.constraints
        bound = "none" if each.bound is None else each.bound
        goal = "the best" if each.goal == "best" else "all"
        best = "" if each.best is None else each.best
        rows.append((each.name, *size, bound, goal, each.plays, best))
    return table(rows)


def _left(answer: Answer, search: Explanation) -> str:
    if not search.candidates_left:
        return "CP-SAT saw all that the bounds left possible."
    if search.best_bound_left is None:
        return "Some of what CP-SAT did not see has no bound."
    first = "the first objective" if len(answer.objectives) > 1 else "the objective"
    return f"In all that CP-SAT did not see, {first} is no better than {search.best_bound_left}."


def _times(search: Explanation) -> str:
    times = {"bounds and word tables": search.seconds_bounds, "CP-SAT": search.seconds_cpsat}
    if search.plays_finished:
        times["play terms"] = search.seconds_finishing
    total = sum(times.values()) or 1
    parts = (f"{name} {1e3 * each:,.1f} ms ({each / total:.0%})" for name, each in times.items())
    return f"Time: {', '.join(parts)}."
