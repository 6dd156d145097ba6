"""What a position must be, to be searched to its end."""

from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.game.position import Position
from cpsolver.lookahead.preconditions import check_two_racks, check_unseen, most_gained


def check_endgame(position: Position) -> None:
    check_two_racks(position, "an endgame")
    if position.bag_size > limits.PRE_ENDGAME_BAG:
        raise InputError(
            f"the bag holds {position.bag_size} tiles, and an endgame at most"
            f" {limits.PRE_ENDGAME_BAG}: this is a position for `simulate()`. For a composed"
            " puzzle, give `opponent=` and `empty_bag=True`"
        )
    check_unseen(position)
    gain_limit(position)


def gain_limit(position: Position) -> int:
    """No gain or loss is larger."""
    tiles = position.rack + position.unseen
    limit = most_gained(position.rules, len(tiles), position.board.spent.value + tiles.value)
    if limit > limits.EXACT:
        raise InputError(f"the scores in these rules could pass the limit of {limits.EXACT:,}")
    return limit
