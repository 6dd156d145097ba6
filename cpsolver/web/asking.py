"""What the page can ask about a game. Each is a public call, and may report as it goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

import cpsolver
from cpsolver import limits
from cpsolver.arguments import check_range
from cpsolver.errors import IllegalPlay, InputError, Interrupted
from cpsolver.game.position import Position
from cpsolver.referee.judge import judge, word_fault
from cpsolver.scoresheet.as_gcg import sheet_to_save
from cpsolver.scoresheet.turns import turn_fault
from cpsolver.scoresheet.typing_in import typed_play
from cpsolver.web.answer_view import answer_view, lookahead_view, review_view
from cpsolver.web.menu import Json, Menu
from cpsolver.web.play_view import play_view, tiles_view
from cpsolver.web.searches import FieldError, Reporter
from cpsolver.web.sitting import Sitting
from cpsolver.web.uploads import as_a_file

Result = TypeVar("Result")

QUESTIONS = Menu()

_GLANCE = 0.05  # seconds: enough to find a fault in a term


@QUESTIONS.offer
def solve(
    sitting: Sitting,
    report: Reporter,
    *,
    objectives: list[str],
    require: str = "",
    top: int = 10,
    any_rack: bool = False,
    exchanges: bool = False,
    replies: bool = False,
    pareto: bool = False,
    explain: bool = False,
) -> Json:
    check_range("plays", top, 1, limits.LISTED_PLAYS)
    game = sitting.sheet.game
    with _blaming_fields(sitting, objectives, require):
        answer = _even_if_stopped(
            lambda: cpsolver.solve(
                _position(sitting),
                _given(*objectives),
                require=_given(require),
                words=sitting.lexicon,
                models=sitting.house.terms,
                top=1 if pareto else top,
                any_rack=any_rack,
                exchanges=exchanges and not game.unknown[game.to_move],  # half a rack has none
                replies=replies,
                pareto=pareto,
                explain=explain,
                progress=lambda done, total: report(lambda: {"done": done, "total": total}),
            )
        )
    return answer_view(answer) | {"hasMore": len(answer.plays) == top < limits.LISTED_PLAYS}


@QUESTIONS.offer
def simulate(
    sitting: Sitting, report: Reporter, *, objectives: list[str], require: str = ""
) -> Json:
    with _blaming_fields(sitting, objectives, require):
        simulation = _even_if_stopped(
            lambda: cpsolver.simulate(
                _whole_position(sitting),
                _given(*objectives),
                require=_given(require),
                words=sitting.lexicon,
                models=sitting.house.terms,
                wins=sitting.house.wins_for(sitting.sheet.rules),
                progress=lambda so_far: report(lambda: lookahead_view(so_far, is_running=True)),
            )
        )
    return lookahead_view(simulation)


@QUESTIONS.offer
def endgame(sitting: Sitting, report: Reporter, *, require: str = "", top: int = 1) -> Json:
    check_range("plays", top, 1, limits.LISTED_PLAYS)
    with _blaming_fields(sitting, [], require):
        found = _even_if_stopped(
            lambda: cpsolver.endgame(
                _whole_position(sitting),
                top=top,
                require=_given(require),
                words=sitting.lexicon,
                models=sitting.house.terms,
                progress=lambda so_far: report(lambda: lookahead_view(so_far, is_running=True)),
            )
        )
    return lookahead_view(found) | {"hasMore": len(found.plays) == top < limits.LISTED_PLAYS}


@QUESTIONS.offer
def review(sitting: Sitting, report: Reporter, *, by: str) -> Json:
    sheet = sitting.game.sheet
    with as_a_file(sheet_to_save(sheet).encode(), "the game") as file:
        reviewed = _even_if_stopped(
            lambda: cpsolver.review(
                file,
                "score + leave" if sheet.rules.leaves else "score",
                by=by,
                rules=sheet.rules,
                words=sitting.lexicon,
                wins=sitting.house.wins_for(sheet.rules),
                progress=lambda done, total: report(lambda: {"done": done, "total": total}),
            )
        )
    return review_view(reviewed)


@QUESTIONS.offer
def typed(sitting: Sitting, report: Reporter, *, square: str, down: bool, text: str) -> Json:
    """What a play that is being typed comes to so far."""
    game = sitting.sheet.game
    tiles, cursor = typed_play(game, sitting.square(square), down, text)
    view: Json = {"tiles": tiles_view(game.rules, tiles), "cursor": str(cursor)}
    try:
        play = judge(game.board, tiles)
    except IllegalPlay as error:
        return view | {"fault": str(error)}
    with suppress(InputError):  # a game can be kept with no word list
        view["doubt"] = word_fault(play, sitting.lexicon)
    rack = game.racks[game.to_move]
    play = replace(play, leave=rack - play.spent)
    return view | {"play": play_view(play), "fault": turn_fault(sitting.sheet, play)}


@QUESTIONS.offer
def words(sitting: Sitting, report: Reporter, *, text: str, is_anagram: bool = False) -> Json:
    """A word with its hooks, or else the words that fit a pattern or use some tiles."""
    rules, lexicon = sitting.sheet.rules, sitting.lexicon
    if not is_anagram and not set(text) & set("?*._"):
        return {"entry": vars(cpsolver.look_up(text, rules=rules, words=lexicon))}
    anagram, pattern = (text, None) if is_anagram else (None, text)
    found = cpsolver.find_words(anagram=anagram, pattern=pattern, rules=rules, words=lexicon).words
    return {"found": found[: limits.LISTED_WORDS], "total": len(found)}


def _given(*expressions: str) -> list[str]:
    return [text for text in expressions if text.strip()]


def _position(sitting: Sitting) -> Position:
    if sitting.sheet.is_over:
        raise IllegalPlay("the game is over")
    return sitting.sheet.position


def _whole_position(sitting: Sitting) -> Position:
    """A position alone cannot tell a rack that is short from one that is half typed."""
    game, position = sitting.sheet.game, _position(sitting)
    if game.unknown[game.to_move]:
        held = game.held[game.to_move]
        raise InputError(
            f"looking ahead needs the whole rack, and this has {len(position.rack)} of its {held}"
            " tiles. For a composed puzzle, see `empty_bag=True`"
        )
    return position


def _even_if_stopped(search: Callable[[], Result]) -> Result:
    try:
        return search()
    except Interrupted as interruption:
        so_far: Result = interruption.so_far
        return so_far


@contextmanager
def _blaming_fields(sitting: Sitting, objectives: list[str], require: str) -> Iterator[None]:
    """An error belongs beside the first expression that brings it about."""

    def fault(*asked: str, require: str = "") -> str:
        try:
            cpsolver.solve(
                sitting.sheet.position,
                _given(*asked),
                require=_given(require),
                words=sitting.lexicon,
                models=sitting.house.terms,
                any_rack=not sitting.sheet.position.rack,
                time_limit=_GLANCE,
            )
        except InputError as error:
            return str(error)
        return ""

    try:
        yield
    except InputError:
        if not fault():
            for number, objective in enumerate(objectives):
                if cause := fault(objective):
                    raise FieldError(cause, f"objective{number + 1}") from None
            if cause := fault(require=require):
                raise FieldError(cause, "require") from None
        raise
