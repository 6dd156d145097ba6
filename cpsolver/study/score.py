"""Scoring one play."""

from dataclasses import replace

from cpsolver.analysis import Inputs
from cpsolver.arguments import public
from cpsolver.errors import IllegalPlay, InputError, log, log_warnings
from cpsolver.formats import positions
from cpsolver.formats.moves import legal_turn, make_move
from cpsolver.formats.rules import LeavesLike
from cpsolver.formats.wordlist import WordLists, WordsLike
from cpsolver.game import Board
from cpsolver.game.notation import in_usual_form
from cpsolver.game.play import Play, expect_score
from cpsolver.game.position import Position
from cpsolver.game.rack import shortfall
from cpsolver.questions.catalogue import TermSources, sources_of
from cpsolver.questions.question import Objectives, objectives_in
from cpsolver.referee.judge import judge, tiles_added
from cpsolver.referee.warnings import play_oddities
from cpsolver.runtime.interrupts import Progress


@public
def score(
    before: Position | Board,
    play: str | Play | Position | Board,
    *objectives: Objectives,
    words: WordsLike = None,
    expect: int | None = None,
    encoding: str | None = None,
    models: TermSources = (),
    leaves: LeavesLike = None,
    exchanges: bool = False,
    progress: Progress | None = None,
) -> Play:
    """Score a move such as "8H QUIZ", or the difference between two boards.

    A wrong placement, or a score other than `expect`, raises IllegalPlay. Tiles that the rack or
    the set lacks are only `warnings`, and so are words outside the list, if one is given.
    With objectives, as for `solve`, the play also has its `terms`, `objective` and `rank`, and may
    be an exchange.
    """
    if not (asked := objectives_in(objectives)):
        if sources_of(models) or leaves is not None or exchanges:
            raise InputError(
                "`models=`, `leaves=` and `exchanges=True` are for ranking the play: give an"
                " objective too"
            )
        lists = None if words is None else WordLists(words, encoding)
        expect_score(scored := _scored(before, play, lists), expect)
        return scored
    from cpsolver.solver.evaluate import ranked  # only objectives need OR-Tools

    if not isinstance(before, Position) or not before.rack:
        raise InputError("a play is ranked among those of its rack: give that with `rack=`")
    inputs = Inputs(None, words, models, leaves, encoding=encoding)
    analysis = inputs.analysis(before, inputs.question(asked))
    if isinstance(play, str | Play) and (move := in_usual_form(play)).startswith("-"):
        scored, exchanges = legal_turn(before, analysis.lexicon, move), True
    else:
        scored = _scored(before, play, inputs.word_lists)
    expect_score(scored, expect)
    if fault := shortfall(before.rack, scored.spent):
        raise IllegalPlay(f"{scored.notation} cannot be ranked: {fault}")
    return ranked(analysis, scored, exchanges, progress)


def _scored(
    before: Position | Board, play: str | Play | Position | Board, lists: WordLists | None
) -> Play:
    position = before if isinstance(before, Position) else positions.position(before)
    board, rack, lexicon = position.board, position.rack, None
    if isinstance(play, str | Play):
        scored = make_move(board, play, rack=rack)
    else:
        scored = judge(board, tiles_added(board, play if isinstance(play, Board) else play.board))
    if lists and lists.has_one_for(board.rules):
        lexicon = lists.for_position(position)
    elif lists and (name := position.list_name):
        log.warning("%s is not loaded, so no word is checked: give it with `words=`", name)
    doubts = [
        d.name for each in (position, play) if isinstance(each, Position) for d in each.doubts
    ]
    misread = f"this rests on the reading of {', '.join(dict.fromkeys(doubts))}, which is in doubt"
    warnings = log_warnings(play_oddities(scored, rack, lexicon) + [misread] * bool(doubts))
    leave, word_list = rack - scored.spent if rack else None, getattr(lexicon, "name", "")
    return replace(scored, leave=leave, warnings=warnings, word_list=word_list)
