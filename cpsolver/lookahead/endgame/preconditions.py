"""What a position must be, to be searched to its end."""

from math import prod

from cpsolver import limits
from cpsolver.errors import InputError, log, place
from cpsolver.game.position import Position
from cpsolver.game.rules import PREMIUMS


def check_endgame(position: Position) -> None:
    rules, rack, unseen, bag = position.rules, position.rack, position.unseen, position.bag_size
    if len(position.scores) != 2:
        raise InputError(f"an endgame is for two players, and this has {len(position.scores)}")
    if not rack:
        raise InputError("there is no rack: give one with `rack=`")
    if bag > limits.PRE_ENDGAME_BAG:
        raise InputError(
            f"the bag holds {bag} tiles, and an endgame at most {limits.PRE_ENDGAME_BAG}: this is a"
            " position to simulate. For a composed puzzle, give `opponent=` and `empty_bag=True`"
        )
    _check_sizes(position)
    if not position.empty_bag:
        _check_racks(position)
    if bag and len(rack) < rules.rack_size:
        raise InputError(
            f"{len(unseen)} tiles are unseen, more than the other rack holds, so the rack {rack} is"
            f" missing {min(bag, rules.rack_size - len(rack))} of {unseen}"
        )
    if not unseen or position.scoreless_turns >= rules.scoreless_turns:
        cause = "by its scoreless turns" if unseen else "since the other rack is empty"
        raise InputError(f"the game is over, {cause}")


def _check_sizes(position: Position) -> None:
    """Compiled code checks no index, and values built by hand have passed no file's limits."""
    rules = position.rules
    for name, size, most in [
        ("rack", max(len(position.rack), len(position.opponent or ())), rules.rack_size),
        ("rack size", rules.rack_size, limits.RACK_SIZE),
        ("board", max(rules.height, rules.width), limits.BOARD_SIDE),
        ("alphabet", len(rules.alphabet.letters), limits.LETTERS),
    ]:
        if size > most:
            raise InputError(f"the {name} is over the limit of {most}")


def _check_racks(position: Position) -> None:
    left, known, unseen = (
        position.rules.bag - position.board.spent,
        position.opponent,
        position.unseen,
    )
    if extra := position.board.spent - position.rules.bag:
        raise InputError(f"the board has more tiles than the set holds: {extra} too many")
    if extra := position.rack - left:
        raise InputError(
            f"the rack {position.rack} has {extra} extra: off the board are only {left}"
        )
    if known and (extra := known - unseen):
        raise InputError(f"the other rack {known} has {extra} extra: the unseen tiles are {unseen}")
    if known and not position.bag_size and known != unseen:
        log.warning(
            "%sthe other rack %s is missing %s, which can be nowhere else. To leave them out of"
            " the game, give `empty_bag=True`",
            *(place(*position.origin), known, unseen - known),
        )


def gain_limit(position: Position) -> int:
    """No gain or loss is larger: each tile forms at most two words, of every tile there is."""
    rules, tiles = position.rules, position.rack + position.unseen
    lines = [*rules.layout, *zip(*rules.layout, strict=True)]
    premiums = [sorted(PREMIUMS[mark][1] for mark in line)[-rules.most_tiles :] for line in lines]
    word = (position.board.spent.value + tiles.value) * 4 * max(map(prod, premiums))
    limit = len(tiles) * (2 * word + rules.bingo_bonus) + 2 * tiles.value
    if limit > limits.EXACT:
        raise InputError(f"the scores in these rules could pass the limit of {limits.EXACT:,}")
    return limit
