"""The public call `recount`: the game that fits a sheet best, and where the sheet is wrong."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from cpsolver import limits
from cpsolver.analysis import Analysis, Inputs
from cpsolver.arguments import public
from cpsolver.errors import InputError, InternalError, Interrupted
from cpsolver.formats.json import ALWAYS_IN_JSON, NOT_IN_JSON
from cpsolver.formats.score_sheet.columns import interleaved
from cpsolver.formats.score_sheet.entries import ScoreSheet, SheetTurn
from cpsolver.formats.score_sheet.read import SheetLike, read_sheet
from cpsolver.formats.wordlist import WordsLike
from cpsolver.game import Board, Play, Position
from cpsolver.game_record.record import GameRecord
from cpsolver.referee.graph import groups, runs_on
from cpsolver.referee.judge import judge
from cpsolver.runtime.clock import Clock, OutOfTime
from cpsolver.runtime.interrupts import Progress
from .audit import Miscount, accepted_scores, audit
from .search import AllGames, GameSearch, Move, Scores

_HINT_SECONDS, _HINTED_WORDS = 2, 2


@dataclass(frozen=True)
class Recount:
    """The result of `recount`. With no `game`, each that fits has `least_wrong` scores or more."""

    status: Literal["optimal", "no_game", "time_limit", "in_doubt"]
    players: tuple[str, ...]
    least_wrong: int
    game: tuple[Play, ...] = ()  # a play for each turn; a pass has no tiles
    findings: tuple[Miscount, ...] = ()
    totals: tuple[int, ...] = ()  # the true ones, with the tiles left if a player went out
    recorded_totals: tuple[int, ...] = ()  # the sheet's own
    is_unique: bool | None = field(default=None, metadata=ALWAYS_IN_JSON)  # None if not known
    differing_turns: tuple[int, ...] = ()  # among the games that fit equally well
    possible_totals: tuple[tuple[int, ...], ...] = ()  # the same
    would_fit_with: tuple[str, ...] = ()  # unlisted words, with which no score would be wrong
    word_list: str = ""
    warnings: tuple[str, ...] = ()
    record: GameRecord | None = field(default=None, metadata=NOT_IN_JSON)  # for `write_gcg`


@public
def recount(
    position: Position,
    sheet: SheetLike,
    *,
    words: WordsLike = None,
    time_limit: float | None = limits.RECOUNT_SECONDS,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Recount:
    """Rebuild a game from its final board and its scores, with as few of those wrong as can be.

    The `sheet` is the scores in order of play, as a list or as text, or "@FILE" for a spreadsheet's
    columns. Ctrl-C raises `Interrupted`, with what is known so far.
    """
    inputs, board = Inputs(words=words, encoding=encoding), position.board
    analysis = inputs.analysis(position, inputs.question())
    written = read_sheet(sheet, len(position.scores), encoding)
    with analysis.located():
        _check(board, written)
    warnings = analysis.position_warnings()
    written = _with_its_opener(written, analysis, clock := Clock(time_limit))
    accepted = accepted_scores(written, board)
    search = GameSearch(board, analysis.lexicon, accepted, clock)
    found = Recount(
        "time_limit", written.names, 0, word_list=analysis.lexicon.name, warnings=warnings
    )
    try:
        with suppress(OutOfTime):
            while (moves := search.game(found.least_wrong)) is None:
                found = replace(found, least_wrong=found.least_wrong + 1)
                if found.least_wrong > limits.WRONG_SCORES:
                    return replace(found, status="no_game")
                if found.least_wrong == 1:
                    found = replace(found, would_fit_with=_unlisted(analysis, accepted, clock))
                if progress:
                    progress(found.least_wrong, limits.WRONG_SCORES + 1)
            found = _with_game(found, _replayed(search, moves, board), written)
            found = replace(found, status="in_doubt" if position.doubts else "optimal")
            found = _with_rivals(found, search.all_games(found.least_wrong, len(written.names)))
    except KeyboardInterrupt:
        raise Interrupted(found) from None
    return found


def _check(board: Board, sheet: ScoreSheet) -> None:
    if not sheet.turns:
        raise InputError("the sheet has no scores")
    if board.rules.start not in board.tiles or len(groups(board.tiles)) > 1:
        raise InputError(
            "no game builds this board: its tiles must all be joined to the start square"
        )
    if len(board.tiles) > len(sheet.turns) * board.rules.most_tiles:
        raise InputError(
            f"{len(sheet.turns)} turns are too few for the board's {len(board.tiles)} tiles"
        )


def _with_its_opener(sheet: ScoreSheet, analysis: Analysis, clock: Clock) -> ScoreSheet:
    """People put their own column first, whoever began. Swap the two if only that makes all fit."""
    if not sheet.is_in_columns or len(sheet.names) != 2:
        return sheet
    own, board = [list(sheet.turns[seat::2]) for seat in (1, 0)], analysis.position.board
    if own[1][-1:] == [SheetTurn(0)]:  # it only filled up the shorter column
        own[1].pop()
    turns = interleaved(own)
    swapped = ScoreSheet(sheet.names[::-1], turns, True, sheet.final_totals[::-1])
    with suppress(OutOfTime):
        for each in (sheet, swapped):
            if GameSearch(board, analysis.lexicon, accepted_scores(each, board), clock).game(0):
                return each
    return sheet


def _unlisted(analysis: Analysis, accepted: list[Scores], clock: Clock) -> tuple[str, ...]:
    """A word or two that the list lacks, and with which every score would be right."""
    board, lexicon = analysis.position.board, analysis.lexicon
    search = GameSearch(board, lexicon, accepted, Clock(min(_HINT_SECONDS, clock.left)), True)
    moves = None
    with suppress(OutOfTime):
        moves = search.game(0)
    words = (word for play in _replayed(search, moves or [], board) for word in play.words)
    standing = {lexicon.spell(board.tiles[each].letter for each in run) for run in runs_on(board)}
    unlisted = {word.text for word in words if not lexicon.holds(word.letters)} - standing
    return tuple(sorted(unlisted)) if len(unlisted) <= _HINTED_WORDS else ()


def _replayed(search: GameSearch, moves: Sequence[Move], final: Board) -> list[Play]:
    """The plays, as the referee finds and scores them."""
    board, plays = Board(final.rules, lettered_rows=final.lettered_rows), []
    for move in moves:
        plays.append(play := judge(board, search.tiles_of(move)) if move.placed else Play(board))
        if play.score != move.score:
            raise InternalError(f"the referee and the recount disagree about {play.notation}")
        board = play.after
    return plays


def _with_game(found: Recount, plays: list[Play], sheet: ScoreSheet) -> Recount:
    findings, recorded, record = audit(plays, sheet)
    return replace(
        found,
        game=tuple(plays),
        findings=findings,
        record=record,
        totals=record.game.scores,
        recorded_totals=recorded,
    )


def _with_rivals(found: Recount, games: AllGames) -> Recount:
    seats = range(len(found.players))
    rest = [
        found.totals[n] - sum(play.score for play in found.game[n :: len(seats)]) for n in seats
    ]
    totals = sorted(tuple(each[n] + rest[n] for n in seats) for each in games.totals)
    differing = tuple(turn for turn, moves in enumerate(games.moves, 1) if len(moves) > 1)
    return replace(
        found, is_unique=not differing, differing_turns=differing, possible_totals=tuple(totals)
    )
