"""Exercises: composed puzzles, a game's own mistakes, and Duplicate. An attempt is ranked."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import cpsolver
from cpsolver import limits
from cpsolver.analysis import Analysis
from cpsolver.errors import IllegalPlay, InputError, quoted
from cpsolver.formats.cgp import read_cgp
from cpsolver.formats.moves import legal_turn, read_turn
from cpsolver.game import Lexicon, Play, Position, Rules
from cpsolver.game.position import opening
from cpsolver.game_record.record import GameRecord, usual_names
from cpsolver.questions.question import Question, usual_objective
from cpsolver.scorekeeping.kept_game import KeptGame
from cpsolver.scorekeeping.practice import ANSWERED, ASKED, FINISHED, Attempt, Exercise, Mistake
from cpsolver.solver.evaluate import evaluated
from .duplicate import next_rack
from .match import USER

DUPLICATE, MISTAKES = "duplicate", "mistakes"
_NAMES = USER, "The best"


class Kind(NamedTuple):
    """What an exercise asks for."""

    title: str
    weighs_leave: bool = False
    require: tuple[str, ...] = ()  # of a composed puzzle's answer


KINDS = {
    "score": Kind("Puzzles: the highest score"),
    "bingo": Kind("Puzzles: bingos", require=("bingo",)),
    "leave": Kind("Puzzles: score and leave", weighs_leave=True),
    MISTAKES: Kind("Mistakes", weighs_leave=True),
    DUPLICATE: Kind("Duplicate"),
}


def kind_called(name: str) -> Kind:
    if name not in KINDS:
        raise InputError(f"there is no exercise called {quoted(name)}")
    return KINDS[name]


def new_exercise(rules: Rules, exercise: Exercise) -> KeptGame:
    record = GameRecord.starting_at(opening(rules), _NAMES)
    return KeptGame(record, title=kind_called(exercise.kind).title, practice=exercise)


def mistakes_of(record: GameRecord, seat: int, lexicon: Lexicon) -> tuple[Mistake, ...]:
    """A player's turns that fell short of the best, the worst first, while the bag had tiles."""
    review = cpsolver.review(record, usual_objective(record.rules), words=lexicon)
    missed = [turn for turn in review.turns if turn.seat == seat and turn.missed]
    mistakes = []
    for turn in sorted(missed, key=lambda turn: -(turn.missed or 0)):
        if (position := record.position_after(turn.turn - 1)).bag_size:
            mistakes.append(Mistake(cpsolver.write_cgp(position), turn.turn, turn.move, turn.score))
    if not mistakes:
        raise InputError(f"no turn of {record.names[seat]} fell short while the bag had tiles")
    return tuple(mistakes)


class Exercising:
    """A kept exercise. Each method that changes it returns the game as it then is."""

    def __init__(self, game: KeptGame, exercise: Exercise) -> None:
        self._game, self._exercise, self._position = game, exercise, game.record.position
        self.kind = kind_called(exercise.kind)
        self.objective = usual_objective(game.record.rules) if self.kind.weighs_leave else "score"
        self.allows_exchanges = exercise.kind == MISTAKES

    def attempted(self, move: str, is_typed: bool, lexicon: Lexicon) -> KeptGame:
        """Rank a move. A pass gives up. An illegal move is refused, and can be tried again."""
        position, exercise = self._position, self._exercise
        if exercise.stage != ASKED:
            raise IllegalPlay("this position is answered")
        play = legal_turn(position, lexicon, move, typed=is_typed)
        if play.exchanged and not self.allows_exchanges:
            raise IllegalPlay("this exercise asks for a play, and not an exchange")
        attempt = self._ranked(play, lexicon)
        if exercise.kind == DUPLICATE:
            own, best = position.scores
            position = replace(position, scores=(own + attempt.score, best + attempt.best_score))
        return self._at(position, ANSWERED, (*exercise.attempts, attempt))

    def dealt(self, lexicon: Lexicon) -> KeptGame:
        """With the next position, if there is one."""
        exercise, rules = self._exercise, self._position.rules
        if exercise.stage in (ASKED, FINISHED):
            raise InputError("there is nothing to deal")
        done = len(exercise.attempts)
        rng = Random(f"{exercise.seed} {done}")
        if exercise.kind == DUPLICATE:
            return self._next_turn(lexicon, rng)
        if exercise.kind != MISTAKES:
            return self._at(self._composed(lexicon, rng), ASKED)
        if done >= len(exercise.mistakes):
            return self._at(self._position, FINISHED)
        return self._at(read_cgp(exercise.mistakes[done].cgp, rules).under(rules), ASKED)

    def _ranked(self, play: Play, lexicon: Lexicon) -> Attempt:
        position, objective, top = self._position, self.objective, limits.LISTED_PLAYS
        plays = cpsolver.solve(
            position, objective, words=lexicon, top=top, exchanges=self.allows_exchanges
        ).plays
        own = evaluated(Analysis(position, lexicon, Question([objective])), play) or play
        best, better = (*plays, own)[0], sum(each.objective > own.objective for each in plays)
        return Attempt(
            move=play.standard_notation,
            score=play.score,
            best=best.standard_notation,
            best_score=best.score,
            missed=max(0, round(best.objective[0] - own.objective[0])),
            rank=better + 1 if better < top and play.given_up else 0,
        )

    def _composed(self, lexicon: Lexicon, rng: Random) -> Position:
        found = cpsolver.compose(
            None,
            self.objective,
            count=1,
            require=self.kind.require,
            seed=rng.getrandbits(32),
            rules=self._position.rules,
            words=lexicon,
        )
        if not found.puzzles:
            raise InputError("no such puzzle was found under these rules, with this word list")
        return found.puzzles[0].position

    def _next_turn(self, lexicon: Lexicon, rng: Random) -> KeptGame:
        """In Duplicate: lay the best play, and fill the rack."""
        position, attempts = self._position, self._exercise.attempts
        best = read_turn(position, attempts[-1].best if attempts else "-", typed=False)
        kept = position.rack - best.spent
        rack = next_rack(best.after, kept, len(attempts) + 1, lexicon, rng)
        return self._at(
            Position(best.after, rack or kept, position.scores), ASKED if rack else FINISHED
        )

    def _at(self, position: Position, stage: str, attempts: tuple[Attempt, ...] = ()) -> KeptGame:
        exercise = replace(
            self._exercise, stage=stage, attempts=attempts or self._exercise.attempts
        )
        names = _NAMES + usual_names(len(position.scores))[2:]
        return replace(
            self._game, record=GameRecord.starting_at(position, names), practice=exercise
        )
