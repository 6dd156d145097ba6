"""The public calls `review` and `review_each`: going through a game, turn by turn."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest
from typing import cast, get_args

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs, OpenGame, UnreadableGame
from cpsolver.arguments import check_range, public
from cpsolver.errors import InputError, located, log_warnings, quoted
from cpsolver.formats.files import StrPath
from cpsolver.formats.game_files import GameFiles, GameLike
from cpsolver.formats.rules import LeavesLike, RulesLike, load_rules
from cpsolver.formats.winfile import WinsLike
from cpsolver.formats.wordlist import WordsLike, is_called
from cpsolver.game import Lexicon, Rack
from cpsolver.game.ending import endings, with_endings
from cpsolver.game.win_chances import WinChances, outcome
from cpsolver.game_record.record import GameRecord
from cpsolver.questions.catalogue import TermSources
from cpsolver.questions.question import Objective, Objectives, objectives_in, usual_objective
from cpsolver.referee.warnings import borrowed_leaves
from cpsolver.runtime.clock import Clock
from cpsolver.runtime.interrupts import Progress, collect
from cpsolver.runtime.workers import in_order
from .results import Review, ReviewMethod, TurnReview, habits_in, total
from .turns import Judge, RecordedTurn, by_objective, chance_after, reviewed


@public
def review(
    path: GameLike,
    *objectives: Objectives,
    rules: RulesLike = None,
    words: WordsLike = None,
    models: TermSources = (),
    encoding: str | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
    player: str | None = None,
    by: str = "objective",
    rollouts: int | None = None,
    seed: int = 0,
    time_limit: float = limits.REVIEW_SECONDS,
    wins: WinsLike = None,
    infer: bool = False,
) -> Review:
    """Judge each turn of a GCG game whose rack is known in full, or only those of one `player`.

    With no objective it judges by `score + leave`, and once the bag is empty by searching the end
    for up to `time_limit` seconds a play. `by="win"` simulates the best plays under the objectives
    until the last few tiles, with `infer` as in `simulate`. Ctrl-C raises `Interrupted` with the
    turns so far.
    """
    inputs, asked = Inputs(rules, words, models, leaves, wins, encoding), objectives_in(objectives)
    reviewer = Reviewer(
        inputs, asked, by, player, rollouts, seed, time_limit, jobs, progress, infer
    )
    if isinstance(game := inputs.game(path), UnreadableGame):
        raise game.error
    return reviewer.review(game)


@public
def review_each(
    paths: StrPath | Iterable[StrPath],
    *objectives: Objectives,
    rules: RulesLike = None,
    words: WordsLike = None,
    models: TermSources = (),
    encoding: str | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
    player: str | None = None,
    by: str = "objective",
    rollouts: int | None = None,
    seed: int = 0,
    time_limit: float = limits.REVIEW_SECONDS,
    wins: WinsLike = None,
    infer: bool = False,
) -> Generator[Review, None, None]:
    """`review` for each file, and for the GCG files in each folder at any depth, in order.

    A game that cannot be reviewed has an `error`, and one without the `player` is passed over.
    `progress` counts the turns of each game.
    """
    inputs, asked = Inputs(rules, words, models, leaves, wins, encoding), objectives_in(objectives)
    reviewer = Reviewer(
        inputs, asked, by, player, rollouts, seed, time_limit, jobs, progress, infer
    )

    def reviews(files: GameFiles) -> Generator[Review, None, None]:
        is_met = is_absent = False
        for found in map(reviewer.review_or_error, map(inputs.game, files)):
            is_met, is_absent = is_met or bool(found and found.turns), is_absent or not found
            if found:
                yield found
        if is_absent and not is_met:
            raise InputError(f"no game has a player called {quoted(player or '')}")

    return reviews(GameFiles(paths))


class UnreviewableGame(InputError):
    """This game cannot be reviewed, though the call's arguments are sound."""


class NoSuchPlayer(UnreviewableGame):
    """The player who is to be reviewed did not play in this game."""


@dataclass
class Reviewer:
    """The settings of a call to `review`, applied to one game after another."""

    inputs: Inputs
    objectives: list[Objective]
    by: str
    player: str | None
    rollouts: int | None
    seed: int
    time_limit: float
    jobs: int
    progress: Progress | None
    infer: bool
    _warned: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        if self.by not in get_args(ReviewMethod):
            raise InputError(f'`by=` takes "objective" or "win", and not {quoted(self.by)}')
        check_range("rollouts", self.rollouts, 1, limits.ROLLOUTS)
        Clock(self.time_limit)  # these two refuse bad arguments before any game is read
        self.inputs.question(self.objectives)

    def review_or_error(self, game: OpenGame | UnreadableGame) -> Review | None:
        """For one game among several. It is None if the player who is wanted did not play."""
        if isinstance(game, UnreadableGame):
            return Review(game.file, (), (), (), (), (), error=game.cause)
        try:
            return self.review(game)
        except NoSuchPlayer:
            return None
        except InputError as error:
            # The arguments are at fault, unless they only fail to fit this game's own rules.
            is_usual = game.record.rules == load_rules(self.inputs.chosen_rules)
            if is_usual and not isinstance(error, UnreviewableGame):
                raise
            return self.review_or_error(UnreadableGame(game.record.file, error))

    def review(self, game: OpenGame) -> Review:
        record, lexicon = game.record, cast(Lexicon, game.lexicon)
        rules = self.inputs.with_leaves(record.rules)
        record = record.under(rules)
        with located(record.file):
            seats = self._seats(record)
        question = self.inputs.question(self.objectives, usual=usual_objective(rules))
        recorded = []
        for number, step in enumerate(record.turns):
            analysis = Analysis(record.position_after(number), lexicon, question)
            recorded.append(RecordedTurn(number + 1, step, analysis, step.seat in seats))
        judge, chances, warnings = self._method(record, recorded)
        (totals, is_over), turns = _result(record), list[TurnReview]()

        def steps() -> Generator[int, None, None]:
            with in_order(partial(reviewed, judge), recorded, self.jobs) as results:
                for turn in results:
                    turns.append(turn)
                    yield len(turns)

        def so_far() -> Review:
            told = list(_with_chances(turns, recorded, record, chances)) if chances else turns
            if self.by != "win":  # only the endgame's turns would have these
                told = [replace(t, win=t.win if chances else None, win_lost=None) for t in told]
            if not is_called(lexicon, record.start.list_name):  # another list cannot tell phonies
                told = [replace(turn, phonies=()) for turn in told]
            by_seat = ([t for t in turns if t.seat == seat] for seat in range(len(totals)))
            missed = (total(turn.missed or 0 for turn in own) for own in by_seat)
            review = Review(
                file=record.file,
                objectives=tuple(map(str, question.objectives)),
                players=record.names,
                totals=totals,
                missed=tuple(missed),
                turns=tuple(told),
                unreadable_lines=tuple(e.line for e in record.events if e.kind == "unreadable"),
                word_list=lexicon.name,
                by=cast(ReviewMethod, self.by),
                seats=seats,
                is_over=is_over,
                is_stopped=len(turns) < len(recorded),
                note=record.pragmas.get("note", ""),
                warnings=tuple(warnings),
            )
            return replace(review, habits=tuple(habits_in(review, seat) for seat in seats))

        return collect(steps(), len(recorded), so_far, self.progress, least=0)

    def _seats(self, record: GameRecord) -> tuple[int, ...]:
        """Those of the players who are reviewed."""
        if not record.turns:
            raise UnreviewableGame("there is no GCG game here, or it has no turns")
        seats = tuple(range(len(record.names)))
        if not (chosen := seats if self.player is None else record.seats_called(self.player)):
            known = ", ".join(map(quoted, record.names))
            raise NoSuchPlayer(f"no player is called {quoted(str(self.player))}; there are {known}")
        if self.by == "win" and len(seats) != 2:
            raise UnreviewableGame(f"a review by win is for two players, and this has {len(seats)}")
        return chosen

    def _method(
        self, record: GameRecord, recorded: list[RecordedTurn]
    ) -> tuple[Judge, WinChances | None, list[str]]:
        """How each turn is judged; the chances of winning, if any serve; and their warnings.

        Only looking ahead loads numba. It compiles here, so that workers find the code on disk.
        """
        judge: Judge = by_objective
        most_in_bag = 0
        chances, warnings = self.inputs.chances(record.rules), list[str]()
        if self.by != "win" and recorded[0].analysis.question.uses_leave:
            warnings = self._told_once(borrowed_leaves(record.rules))
        if len(record.names) != 2:
            return judge, None, warnings
        if self.by == "win":
            from cpsolver.lookahead.inference.likelihood import compile_inference
            from cpsolver.lookahead.playout.rollout_runner import compile_rollouts
            from cpsolver.lookahead.simulation.call import most_in_bag_to_search
            from cpsolver.lookahead.simulation.simulator import chances_for
            from .look_ahead import SimulationJudge

            chances, warnings = chances_for(record.rules, chances)
            self._told_once(warnings)
            compile_rollouts()
            judge = SimulationJudge(chances, self.rollouts, self.seed, self.infer)
            most_in_bag = most_in_bag_to_search(not (self.rollouts or self.objectives))
            if self.infer:
                compile_inference()
        judged = [each.position for each in recorded if each.is_reviewed and not each.obstacle]
        is_searched = self.by == "win" or not self.objectives
        if is_searched and any(position.bag_size <= most_in_bag for position in judged):
            from cpsolver.lookahead.endgame.preparing import compile_deal_search, compile_search
            from .look_ahead import EndgameJudge

            compile_search()
            if most_in_bag:
                compile_deal_search()
            judge = EndgameJudge(self.time_limit, most_in_bag, judge)
        return judge, chances, warnings

    def _told_once(self, warnings: list[str]) -> list[str]:
        self._warned.update(log_warnings(x for x in warnings if x not in self._warned))
        return warnings


def _result(record: GameRecord) -> tuple[tuple[int, ...], bool]:
    """The totals, and whether they are final. Many a record leaves out what going out earned."""
    game, rules = record.game, record.rules
    went_out = game.is_over and len(game.held) == 2 and 0 in game.held
    if record.is_final or not went_out or record.start.empty_bag:
        return game.scores, record.is_final
    left, nothing = rules.bag - game.board.spent, Rack.of(rules.alphabet)
    racks = [left if held else nothing for held in game.held]
    return with_endings(game.scores, endings(rules, racks, game.held)), True


def _with_chances(
    turns: list[TurnReview], recorded: list[RecordedTurn], record: GameRecord, chances: WinChances
) -> Iterator[TurnReview]:
    """Give a chance of winning to each turn that no search has judged.

    It comes from the game's result, from the next turn's endgame, or else from the lead.
    """
    totals, is_over = _result(record)
    overtime = sum(s.points * (-1) ** s.seat for s in record.steps if s.event.kind == "time")
    for number, (turn, later) in enumerate(zip_longest(turns, turns[1:])):
        if turn.win is not None:
            win = turn.win
        elif is_over and turn.turn == len(recorded):
            win = float(outcome((totals[0] - totals[1] - overtime) * (-1) ** turn.seat))
        elif later and later.spread_lost is not None and later.seat != turn.seat:
            win = 1 - (later.win or 0) - (later.win_lost or 0)
        else:
            win = chance_after(recorded[number], recorded[number - 1] if number else None, chances)
        yield replace(turn, win=win)
