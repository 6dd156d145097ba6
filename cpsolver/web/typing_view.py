"""What the page is told after each key on the board."""

from cpsolver.errors import IllegalPlay
from cpsolver.game.rules import Rules
from cpsolver.game.square import Square
from cpsolver.referee.judge import judge
from cpsolver.scoresheet.turns import turn_fault
from cpsolver.scoresheet.typing_in import typed_play, without_last_tile
from cpsolver.web.menu import Json
from cpsolver.web.play_view import play_view, tiles_view
from cpsolver.web.sitting import Sitting


def cursor_view(cursor: Square, text: str, rules: Rules) -> Json:
    return {"cursor": str(cursor), "shorter": without_last_tile(text, rules)}


def typed_play_view(sitting: Sitting, *, square: str, down: bool, text: str) -> Json:
    """What the play comes to so far."""
    game = sitting.sheet.game
    tiles, cursor = typed_play(game, sitting.square(square), down, text)
    view = cursor_view(cursor, text, game.rules) | {"tiles": tiles_view(game.rules, tiles)}
    try:
        play = judge(game.board, tiles)
    except IllegalPlay as error:
        return view | {"fault": str(error)}
    fault = turn_fault(sitting.sheet, play)
    return view | {"play": play_view(play), "fault": fault, "doubt": sitting.doubt(play)}
