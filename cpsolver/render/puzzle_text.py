"""Plans, composed puzzles and recounts, as text for people."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from cpsolver.game import Play
from .tables import counted, printable, table
from .text import board_text, proof_text

if TYPE_CHECKING:  # a recount need not wait for the solver
    from cpsolver.puzzles.compose.call import Composition, Puzzle
    from cpsolver.puzzles.plan import Plan
    from cpsolver.study.recount.audit import Miscount
    from cpsolver.study.recount.call import Recount


def plan_verdict(plan: Plan) -> str:
    found = (
        f"{plan.score} points in {counted(len(plan.line), 'turn')}" if plan.line else "none found"
    )
    if plan.status == "time_limit":
        bound = "" if plan.bound is None else f"\nThe objective can be no better than {plan.bound}."
        return f"Stopped early. Best plan so far (not proven): {found}{bound}"
    if plan.line:
        return f"Best plan ({proof_text(plan.position, 'proven optimal')}): {found}"
    return f"No series of plays meets the conditions ({proof_text(plan.position)})."


def plan_text(plan: Plan, colour: bool) -> str:
    position, line, verdict = plan.position, plan.line, plan_verdict(plan)
    placed = {square: tile for play in line for square, tile in play.placed.items()}
    board = board_text(position, Play(position.board, placed), plan.word_list, colour)
    rows: list[tuple[object, ...]] = [("turn", "rack", "play", "score", "objective")]
    for turn, play in enumerate(line, 1):
        rack = play.spent + play.leave if play.leave else play.spent
        rows.append((turn, rack, play.notation, play.score, ", ".join(map(str, play.objective))))
    columns = None if plan.objective != (plan.score,) else -1
    return "\n\n".join([board, verdict, *[table([row[:columns] for row in rows])] * bool(line)])


def composition_text(composition: Composition, colour: bool) -> str:
    """Every board, and then the key."""
    parts, key = [], ["Answers (proven):"]
    for number, puzzle in enumerate(composition.puzzles, 1):
        board = board_text(replace(puzzle.position, doubts=()), None, "", colour)
        parts.append(f"{number}. {printable(task_text(composition, puzzle))}\n{board}")
        key.append(f"{number}. {printable(key_text(puzzle))}")
    return "\n\n".join([*parts, "\n".join(key)])


def task_text(composition: Composition, puzzle: Puzzle) -> str:
    if puzzle.spread is not None:
        own, other = puzzle.position.scores
        standing = f"You have {own} to {other}, against {puzzle.position.unseen}"
        return f"{standing}. Find the only play that wins."
    if composition.objectives == ("score",):
        return "Find the highest score."
    return f"Find the best play by {', then '.join(composition.objectives)}."


def key_text(puzzle: Puzzle) -> str:
    answer, other = (_play_text(play) for play in (puzzle.answer, puzzle.runner_up))
    wins = "" if puzzle.spread is None else f" wins by {puzzle.spread}"
    played = f" In {puzzle.source}, it was {_play_text(puzzle.played)}." if puzzle.played else ""
    return f"{answer}{wins}. Next is {other}, which is {puzzle.margin} worse.{played}"


def shortage_text(composition: Composition) -> str:
    """Why there are fewer puzzles than were asked for."""
    causes = {
        "no_more": "the games have no more",
        "gave_up": "the theme is too rare, or cannot be met",
        "impossible": "no rack has a play on this board that meets the conditions (proven)",
        "time_limit": "the search was stopped",
    }
    found = (
        f"{counted(len(composition.puzzles), 'puzzle')} in {counted(composition.tried, 'position')}"
    )
    return f"found {found}: {causes[composition.status]}"


def _play_text(play: Play) -> str:
    return f"{play.notation} for {play.score}" if play.placed else "a turn with no play"


def recount_text(recount: Recount) -> str:
    lines = list(map(printable, recount_verdict(recount)))
    if words := recount.would_fit_with:
        lines[-1] += f" If so, add --allow {','.join(words)}"
    return "\n\n".join([*[table(recount_rows(recount))] * bool(recount.game), "\n".join(lines)])


def recount_rows(recount: Recount) -> list[tuple[object, ...]]:
    """The game's turns, under a row of headings."""
    rows: list[tuple[object, ...]] = [("turn", "player", "play", "score", "")]
    for turn, play in enumerate(recount.game, 1):
        name = recount.players[(turn - 1) % len(recount.players)]
        remark = "may differ" * (turn in recount.differing_turns)
        rows.append((turn, name, play.notation if play.placed else "no play", play.score, remark))
    return rows


def recount_verdict(recount: Recount) -> list[str]:
    words = " and ".join(recount.would_fit_with)
    doubt = f"Every score is right if {words} stood, which the word list lacks."
    return _game_verdict(recount) + [doubt] * bool(words)


def _game_verdict(recount: Recount) -> list[str]:
    if not (recount.game or recount.least_wrong):
        return ["Stopped early, before any game was found."]
    if not recount.game:
        lead = "Stopped early. " * (recount.status == "time_limit")
        wrong = counted(recount.least_wrong, "wrong score")
        return [
            f"{lead}No game builds this board with fewer than {wrong}. Check the board and its"
            " blanks, and that no turn is missing from the sheet."
        ]
    findings = list(map(_finding_text, recount.findings)) or ["The sheet is right."]
    doubt = ["This rests on a screenshot's doubtful reading."] * (recount.status == "in_doubt")
    return [*findings, _uniqueness_text(recount), _result_text(recount), *doubt]


def _finding_text(finding: Miscount) -> str:
    subject = {
        "score": "the play scores",
        "total": "the running total is",
        "ending": "the tiles left are worth",
    }
    figures = f"{finding.computed}, and the sheet has {finding.recorded}"
    return f"Turn {finding.turn}, {finding.player}: {subject[finding.kind]} {figures}."


def _uniqueness_text(recount: Recount) -> str:
    if recount.is_unique is None:
        return "No game fits better, but the search for others that fit as well was stopped."
    if recount.is_unique:
        return "No other game fits as well."
    turns = ", ".join(map(str, recount.differing_turns))
    return f"Other games fit as well, and none better. They differ in turns {turns}."


def _result_text(recount: Recount) -> str:
    def outcome(totals: tuple[int, ...]) -> str:
        is_tie = totals.count(max(totals)) > 1
        return "It is a tie" if is_tie else f"{recount.players[totals.index(max(totals))]} won"

    def figures(totals: tuple[int, ...]) -> str:
        return ", ".join(map("{} {}".format, recount.players, totals))

    text = f"{outcome(recount.totals)}. The totals are {figures(recount.totals)}."
    if recount.recorded_totals != recount.totals:
        text += f" The sheet comes to {figures(recount.recorded_totals)}."
    if len(set(map(outcome, recount.possible_totals))) > 1:
        return f"Who won depends on which game was played. In this one: {text}"
    return text + " In the other games the totals differ, but not who won." * (
        len(recount.possible_totals) > 1
    )
