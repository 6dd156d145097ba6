"""Moves as players type them, read on a position: the mover's next turn, or the other's last."""

from collections.abc import Iterable
from dataclasses import replace

from cpsolver.errors import Error, IllegalPlay, InputError, concerning, quoted
from cpsolver.game import Board, Lexicon, Play, Position
from cpsolver.game.game import deal_game, exchange_fault
from cpsolver.game.notation import in_usual_form, read_laid_move, read_move, read_rack
from cpsolver.game.position import SeenTurn
from cpsolver.game.rack import Rack, shortfall
from cpsolver.referee.graph import groups
from cpsolver.referee.judge import judge, word_fault

Moves = str | Play | Iterable[str | Play] | None


def listed_moves(moves: Moves) -> tuple[str | Play, ...]:
    return () if moves is None else (moves,) if isinstance(moves, str | Play) else tuple(moves)


def make_move(
    board: Board, move: str | Play, *, typed: bool = True, rack: Rack | None = None
) -> Play:
    """Check the placement of a move or an earlier play, and score it. An error quotes the move."""
    typed = typed and isinstance(move, str)
    move = move if isinstance(move, str) else move.standard_notation
    try:
        return judge(board, read_move(move, board, typed=typed, rack=rack))
    except Error as error:
        if quoted(move) not in error.cause:
            error.cause = f"{quoted(move)}: {error.cause}"
        raise


def legal_turn(
    position: Position, lexicon: Lexicon, move: str | Play, *, typed: bool = True
) -> Play:
    """A move, an exchange or a pass that the mover can make, or else IllegalPlay."""
    play = read_turn(position, move, typed=typed)
    fault = shortfall(position.rack, play.given_up) or word_fault(play, lexicon)
    if play.exchanged and not fault:
        fault = exchange_fault(position.rules, position.bag_size, len(play.exchanged))
    if fault:
        raise IllegalPlay(f"{play.notation}: {fault}")
    return play


def read_turn(position: Position, move: str | Play, *, typed: bool = True) -> Play:
    """A move, an exchange or a pass, checked for its placement alone."""
    board = position.board
    if (text := in_usual_form(move)).startswith("-"):
        if text[1:].strip().isdecimal():
            raise InputError("this exchange does not say which tiles: name them, as in -QV")
        return Play(board, exchanged=read_rack(text[1:], board.rules) or None)
    move = text if isinstance(move, str) else move
    return make_move(board, move, typed=typed, rack=position.rack)


def after_turn(position: Position, move: str | Play) -> Position:
    """The position from the other side, once the mover has taken this turn."""
    _check_both_racks(position)
    play, game = read_turn(position, move), deal_game(position, seed=0)
    with concerning(play.notation):
        game = game.after(play)
    # Only a draw that empties the bag can be told. Any other is left unknown.
    own = position.rack - play.given_up if game.bag else game.racks[0]
    return replace(
        game.position,
        opponent=own,
        empty_bag=position.empty_bag,
        options=position.options,
        list_name=position.list_name,
        origin=position.origin,
        doubts=position.doubts,
        other_turns=(),
    )


def _check_both_racks(position: Position) -> None:
    if len(position.scores) != 2:
        raise InputError("`take=` is for two players")
    if position.unknown or len(position.rack) < (
        position.rules.rack_size if position.bag_size else 1
    ):
        raise InputError("`take=` needs the mover's whole rack: give it with `rack=`")
    if len(position.hidden) > position.bag_size > 0:
        raise InputError(
            "`take=` passes the turn to the other player, whose whole rack is not known: give it"
            " with `opponent=`, or only lay the tiles with `after=`"
        )


def with_last_turn(position: Position, move: str | Play) -> Position:
    """The position, with the other player's turn that led to it: a play, "-3" or "-"."""
    text, board, rules = in_usual_form(move), position.board, position.rules
    with concerning(f"the last move {quoted(text)}"):
        if text.startswith("-"):
            turn = SeenTurn(Play(board), position.bag_size, _exchanged(text[1:].strip(), position))
        else:
            play = _lifted(text if isinstance(move, str) else move, board)
            kept = rules.rack_size - len(play.placed)
            turn = SeenTurn(play, max(0, len(position.unseen) - position.unknown - kept))
    return replace(position, other_turns=(turn,))


def _exchanged(tiles: str, position: Position) -> int:
    """How many tiles were exchanged, from their number or from the tiles themselves."""
    rules = position.rules
    number = int(tiles[:9]) if tiles.isdecimal() else len(read_rack(tiles, rules))
    if number > rules.rack_size:
        raise InputError(f"a rack holds only {rules.rack_size}")
    if fault := exchange_fault(rules, position.bag_size, number):
        raise InputError(fault)
    return number


def _lifted(move: str | Play, board: Board) -> Play:
    """A play that is on the board already, as it was scored on the board without it."""
    text = move if isinstance(move, str) else move.standard_notation
    try:
        placed = read_laid_move(text, board, typed=isinstance(move, str))
        rest = {square: tile for square, tile in board.tiles.items() if square not in placed}
        is_adrift = bool(rest) and board.rules.start in placed
        if is_adrift or len(groups(rest)) > len(groups(board.tiles)):
            raise IllegalPlay("without its tiles the board falls apart")
        return judge(replace(board, tiles=rest), placed)
    except IllegalPlay as error:
        raise InputError(
            f"{error.cause}. Give the board with that move on it, and mark each tile that it was"
            " played through, as in 8G (CAT)S or 8G ...S"
        ) from None
