"""The page's actions on a game whose tiles cpsolver deals, and what the page shows of one."""

from dataclasses import replace

from cpsolver import limits
from cpsolver.errors import InputError, warnings_to
from cpsolver.formats.moves import read_turn
from cpsolver.practice.exercises import DUPLICATE, MISTAKES, Exercising
from cpsolver.practice.match import Match
from cpsolver.practice.strengths import strength_called
from cpsolver.questions.question import usual_objective
from cpsolver.render.tables import counted
from cpsolver.scorekeeping.kept_game import KeptGame
from cpsolver.scorekeeping.practice import (
    ANSWERED,
    ASKED,
    FINISHED,
    TO_DEAL,
    Attempt,
    Exercise,
    Opponent,
)
from .game_view import play_view
from .request import Json, RequestContext

SETTINGS_ACTIONS = {"name", "title", "word_list", "rule_on"}  # these serve in any game


class PracticeActions(RequestContext):
    """What the page can do in a game that cpsolver deals, in place of the usual actions."""

    def turn(self, *, move: str, is_typed: bool = True) -> KeptGame:
        if self.record is not self.game.record:
            raise InputError("this game goes on from its latest position")
        if isinstance(self.game.practice, Exercise):
            return Exercising(self.game, self.game.practice).attempted(move, is_typed, self.lexicon)
        return self._match().after_users_turn(move, is_typed, self.lexicon)

    def take_back(self) -> KeptGame:
        return self._match().taken_back()

    def give_up(self) -> KeptGame:
        """Leave the game as it stands, with both racks shown."""
        self._match()
        return replace(self.game, practice=None)

    def _match(self) -> Match:
        if not isinstance(self.game.practice, Opponent):
            raise InputError("an exercise has no turns of its own")
        return Match(self.game, self.game.practice)


def advanced(context: RequestContext) -> KeptGame:
    """The game after cpsolver's own part: the opponent's turn, or dealing the next position."""
    settings, game, lexicon = context.settings, context.game, context.lexicon
    if isinstance(game.practice, Exercise):
        return Exercising(game, game.practice).dealt(lexicon)
    if not game.practice:
        raise InputError("cpsolver has no part in this game")
    if strength_called(game.practice.strength).looks_ahead:
        settings.precompiler.wait_to_look_ahead(len(game.record.game.bag), simulates=True)
    with warnings_to(lambda _: None):  # they might name its tiles
        wins = settings.wins_for(game.record.rules)
        return Match(game, game.practice).after_opponents_turn(lexicon, wins)


def practice_view(game: KeptGame) -> Json | None:
    """`isWaiting` asks the page to call `advance`. The `question` is what plays are ranked by."""
    if isinstance(game.practice, Exercise):
        return _exercise_view(game, game.practice)
    return _match_view(game, game.practice) if game.practice else None


def _match_view(game: KeptGame, opponent: Opponent) -> Json:
    is_waiting = Match(game, opponent).is_opponents_turn
    strength = strength_called(opponent.strength)
    return {
        "kind": "match",
        "heading": "cpsolver is thinking…" if is_waiting else "Your turn",
        "text": f"Your opponent {strength.meaning}. It does not see your rack.",
        "isWaiting": is_waiting,
        "isAsked": not is_waiting,
        "weighsLeave": not strength.objective,
        "question": {"objectives": [usual_objective(game.record.rules)], "exchanges": True},
    }


def _exercise_view(game: KeptGame, exercise: Exercise) -> Json:
    exercising, attempts, stage = Exercising(game, exercise), exercise.attempts, exercise.stage
    is_duplicate, last = exercise.kind == DUPLICATE, attempts[-1] if stage == ANSWERED else None
    number = f"{'Turn' if is_duplicate else 'Puzzle'} {len(attempts) + (not last)}"
    if exercise.mistakes:
        number += f" of {len(exercise.mistakes)}"
    text = {TO_DEAL: "Dealing…", ASKED: _task(exercising), FINISHED: ""}.get(stage)
    return {
        "kind": DUPLICATE if is_duplicate else "puzzles",
        "heading": "Finished" if stage == FINISHED else number,
        "text": _verdict(last, exercise, exercising.objective) if last else text,
        "tally": _tally(exercise),
        "isWaiting": stage == TO_DEAL,
        "isAsked": stage == ASKED,
        "question": {
            "objectives": [exercising.objective],
            "exchanges": exercising.allows_exchanges,
        },
        "yours": last and last.move,
        "best": last and play_view(read_turn(game.record.position, last.best, typed=False)),
        "turns": [vars(each) for each in attempts] if is_duplicate else [],
    }


def _task(exercising: Exercising) -> str:
    if exercising.objective != "score":
        turn = "play or exchange" if exercising.allows_exchanges else "play"
        return (
            f"Find the best {turn} by score + leave: the points, and what the tiles kept are worth."
        )
    return "Find the highest score" + (", which is a bingo." if exercising.kind.require else ".")


def _verdict(attempt: Attempt, exercise: Exercise, objective: str) -> str:
    own = f"Your {attempt.move} for {attempt.score}"
    best = f"The best is {attempt.best} for {attempt.best_score}."
    rank = f"ranks {attempt.rank}" if attempt.rank else f"is not in the top {limits.LISTED_PLAYS}"
    if attempt.move == "-":
        lines = [best]
    elif attempt.missed:
        lines = [f"{own} {rank}, and misses {attempt.missed} by {objective}.", best]
    else:
        lines = [
            f"✓ {own} is the best.",
            *[f"So is {attempt.best}."] * (attempt.best != attempt.move),
        ]
    if exercise.kind == MISTAKES:
        made = exercise.mistakes[len(exercise.attempts) - 1]
        lines.append(f"In the game, turn {made.turn} was {made.move} for {made.score}.")
    if exercise.kind == DUPLICATE:
        lines.append("The best goes on the board.")
    return " ".join(lines)


def _tally(exercise: Exercise) -> str:
    if not (attempts := exercise.attempts):
        return ""
    found = sum(each.rank == 1 for each in attempts)
    if exercise.kind != DUPLICATE:
        return f"You found the best in {found} of {counted(len(attempts), 'puzzle')}."
    own, best = sum(each.score for each in attempts), sum(each.best_score for each in attempts)
    share, turns = f"{own} of {best} ({own / (best or 1):.0%})", counted(len(attempts), "turn")
    return f"You have {share}, and found the best in {found} of {turns}."
