"""Setting each turn of a game beside the best play."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from cpsolver.arguments import checked
from cpsolver.errors import InputError, located
from cpsolver.formats.files import StrPath, name_of, read_text
from cpsolver.formats.gcg import read_gcg, start_of
from cpsolver.formats.json import NOT_IN_JSON
from cpsolver.formats.positions import with_leaves
from cpsolver.formats.replay import Replay, Step
from cpsolver.formats.rulefile import LeavesLike, RulesLike, chosen_rules
from cpsolver.formats.wordlist import WordLists, WordsLike
from cpsolver.game.board import Board
from cpsolver.game.lexicon import Lexicon
from cpsolver.game.play import Play
from cpsolver.game.rack import Rack
from cpsolver.questions.own_terms import TermSources, own_terms
from cpsolver.questions.question import Objectives, Question
from cpsolver.referee.judge import word_fault
from cpsolver.runtime.collecting import Progress, collect
from cpsolver.runtime.workers import in_order
from cpsolver.solver.appraise import appraise
from cpsolver.solver.search.answering import Options, answer


@dataclass(frozen=True)
class TurnReview:
    """`missed` is how far the turn fell short on the first objective, if it could be judged."""

    turn: int
    line: int
    seat: int
    player: str
    rack: str
    move: str
    score: int
    totals: tuple[int, ...]  # by seat, before the turn
    board: Board = field(metadata=NOT_IN_JSON, repr=False)
    played: Play | None = None
    best: Play | None = None
    missed: int | float | None = None
    remark: str = ""
    note: str = ""  # from the file


@dataclass(frozen=True)
class Review:
    """A reviewed game. `players`, `totals` and `missed` are by seat."""

    file: str
    objectives: tuple[str, ...]
    players: tuple[str, ...]
    totals: tuple[int, ...]
    missed: tuple[int | float, ...]
    turns: tuple[TurnReview, ...]
    unreadable_lines: tuple[int, ...] = ()
    word_list: str = ""  # which one was used


@checked
def review(
    path: StrPath,
    *objectives: Objectives,
    rules: RulesLike = None,
    words: WordsLike = None,
    models: TermSources = (),
    encoding: str | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
    leaves: LeavesLike = None,
) -> Review:
    """Judge each turn of a GCG game whose rack is known in full, exchanges included.

    Ctrl-C raises `Interrupted`, whose `so_far` has the turns that were finished.
    """
    question = Question(objectives, (), own_terms(models, encoding))
    rules = chosen_rules(rules, encoding)
    with located(name_of(path)):
        history = read_gcg(read_text(path, encoding))
        replay = Replay(history, with_leaves(start_of(history, rules), leaves, encoding))
        steps = list(replay)
        if not any(step.event.is_turn for step in steps):
            raise InputError("there is no GCG game here, or it has no turns")
    lexicon = WordLists(words, encoding).for_position(replay.start)
    withdrawn = {step.withdrawn.event.line for step in steps if step.withdrawn}
    tasks = list(enumerate((step for step in steps if step.event.is_turn), 1))
    seats = range(len(replay.nicknames))
    players = [history.full_name(s) or replay.nicknames[s] or f"Player {s + 1}" for s in seats]
    turns: list[TurnReview] = []

    def so_far() -> Review:
        missed = [_total(t.missed or 0 for t in turns if t.seat == seat) for seat in seats]
        return Review(
            file=name_of(path),
            objectives=tuple(map(str, question.objectives)),
            players=tuple(players),
            totals=replay.game.scores,
            missed=tuple(missed),
            turns=tuple(turns),
            unreadable_lines=tuple(e.line for e in history.events if e.kind == "unreadable"),
            word_list=lexicon.name,
        )

    def reviewing() -> Generator[int, None, None]:
        with in_order(partial(_review_turn, lexicon, question, withdrawn), tasks, jobs) as results:
            for turn in results:
                turns.append(turn)
                yield len(turns)

    return collect(reviewing(), len(tasks), so_far, progress, least=0)


def _review_turn(
    lexicon: Lexicon, question: Question, withdrawn: set[int], task: tuple[int, Step]
) -> TurnReview:
    number, step = task
    event, play, rack, board = step.event, step.play, step.rack, step.game.board
    turn = TurnReview(
        turn=number,
        line=event.line,
        seat=step.seat,
        player=event.player,
        rack=event.rack,
        move=play.notation if play else event.move if step.error else f"-{event.move}",
        score=play.score if play and event.line not in withdrawn else 0,
        totals=step.game.scores,
        board=board,
        played=play,
        note=event.note,
    )
    if rack is None or (obstacle := _obstacle(step, rack)):
        return replace(
            turn, remark=f"not judged: {'no rack is recorded' if rack is None else obstacle}"
        )
    position = replace(step.game.position, rack=rack)
    best = answer(position, lexicon, question, Options(exchanges=True)).best
    made = play or Play(board, exchanged=step.exchanged)
    remark = word_fault(made, lexicon)
    if event.line in withdrawn:
        made, remark = Play(board), "withdrawn"
    worth = appraise(position, made, question)
    unnamed = event.kind == "exchange" and not step.exchanged
    if worth is None or (
        unnamed and worth != appraise(position, Play(board, exchanged=rack), question)
    ):
        return replace(turn, best=best, remark="not judged: its objective is not known")
    ideal = (
        question.value({call: best.terms[str(call)] for call in question.calls}) if best else worth
    )
    missed = _plain(Fraction(max(0, ideal[0] - worth[0]), question.sums[0].scale))
    return replace(
        turn,
        best=best,
        missed=missed,
        remark=remark,
        played=play and replace(play, objective=question.as_asked(worth)),
    )


def _total(numbers: Iterable[int | float]) -> int | float:
    """Added as the decimals that are shown, so that 0.1 and 0.2 make 0.3."""
    return _plain(sum((Fraction(str(number)) for number in numbers), Fraction()))


def _plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def _obstacle(step: Step, rack: Rack) -> str:
    if step.error:
        return str(step.error)
    if len(rack) > step.game.rules.rack_size:
        return "the rack has too many tiles"
    if len(rack) < step.game.held[step.seat]:
        return "the rack is incomplete"
    return step.shortfall(rack)
