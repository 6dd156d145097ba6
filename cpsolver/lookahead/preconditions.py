"""Checks that a position can be looked ahead from. Compiled code itself checks no index."""

from math import prod

from cpsolver import limits
from cpsolver.errors import InputError, log
from cpsolver.game.ending import most_scoreless
from cpsolver.game.position import Position, check_not_over
from cpsolver.game.rules import PREMIUMS, Rules


def check_two_racks(position: Position, name: str) -> None:
    """There must be two players and a whole rack, within the sizes that compiled code holds."""
    rules = position.rules
    if len(position.scores) != 2:
        raise InputError(f"{name} is for two players, and this has {len(position.scores)}")
    check_not_over(position)
    if not position.rack:
        raise InputError("there is no rack", argument="rack", advice="give one with `rack=`")
    if position.unknown:
        raise InputError(
            f"the rack holds {position.held} tiles, and only {position.rack} are known",
            argument="rack",
            advice="give the whole of it with `rack=`",
        )
    if max(len(position.rack), len(position.opponent or ())) > rules.rack_size:
        raise InputError(f"the rack is over the limit of {rules.rack_size}")
    if fault := oversize(rules):
        raise InputError(fault)


def oversize(rules: Rules, rack_size: int = limits.RACK_SIZE) -> str:
    """What in these rules is too large for compiled code, or "" if nothing is."""
    for name, size, most in [
        ("rack size", rules.rack_size, rack_size),
        ("board", max(rules.height, rules.width), limits.BOARD_SIDE),
        ("alphabet", len(rules.alphabet.letters), limits.LETTERS),
        ("number of one tile", max(rules.alphabet.counts), limits.TILE_COUNT),
        ("value of a tile", max(rules.alphabet.values), limits.POINTS),
    ]:
        if size > most:
            return f"the {name} is over the limit of {most:,}"
    return ""


def check_unseen(position: Position) -> None:
    """The racks must come from the tiles that are off the board, and the game must not be over."""
    rules, rack, unseen, bag = position.rules, position.rack, position.unseen, position.bag_size
    if not position.empty_bag:
        check_racks(position)
    if bag and len(rack) < rules.rack_size:
        missing = min(bag, rules.rack_size - len(rack))
        raise InputError(
            f"{len(unseen)} tiles are unseen, more than the other rack holds, so the rack {rack} is"
            f" missing {missing}" + (f" of {unseen}" if bag <= limits.PRE_ENDGAME_BAG else "")
        )
    if not (position.known_turns_left() or unseen):
        raise InputError("the game is over, since the other rack is empty")


def check_racks(position: Position) -> None:
    left = position.rules.bag - position.board.spent
    known, unseen = position.opponent, position.unseen
    if extra := position.board.spent - position.rules.bag:
        raise InputError(f"the board has more tiles than the set holds: {extra} too many")
    if extra := position.rack - left:
        raise InputError(f"the rack {position.rack} has {extra} extra: off the board are {left}")
    if known and (extra := known - unseen):
        raise InputError(f"the other rack {known} has {extra} extra: the unseen tiles are {unseen}")
    if known and not position.bag_size and known != unseen:
        cause = f"the other rack {known} is missing {unseen - known}, which can be nowhere else"
        advice = "to leave them out of the game, give `empty_bag=True`"
        warning = InputError(cause, argument="empty_bag", advice=advice)
        warning.source, warning.line = position.origin
        log.warning(warning)


def most_gained(rules: Rules, tiles: int, face_value: int) -> int:
    """The most that so many tiles can gain, if all the tiles in the game have this face value.

    Each tile forms at most two words, and no word is worth more than all the tiles.
    """
    lines = [*rules.layout, *zip(*rules.layout, strict=True)]
    premiums = [sorted(PREMIUMS[mark][1] for mark in line)[-rules.most_tiles :] for line in lines]
    word = face_value * 4 * max(map(prod, premiums))
    return tiles * (2 * word + rules.bingo_bonus) + 2 * face_value


def check_endgame(position: Position) -> None:
    check_two_racks(position, "an endgame")
    if position.bag_size > limits.PRE_ENDGAME_BAG:
        raise InputError(
            f"the bag holds {position.bag_size} tiles, and an endgame at most"
            f" {limits.PRE_ENDGAME_BAG}, so this is a position to simulate",
            argument="empty_bag",
            advice="use `simulate()` or, for a composed puzzle, `opponent=` and `empty_bag=True`",
        )
    check_unseen(position)
    rules = position.rules
    # The search holds no totals, so after a play for 0 points it takes them to have left 0 to 0.
    # That matters only where a single pass can end the game, or where every pass is counted.
    is_at_zero = most_scoreless(rules, position.scores) != rules.scoreless_turns
    if is_at_zero and (rules.last_turns or rules.scoreless_turns == 1):
        raise InputError("under these rules an endgame cannot stand at 0 to 0: give `scores=`")
    gain_limit(position)


def gain_limit(position: Position) -> int:
    """A number that no gain or loss in this endgame can exceed."""
    tiles = position.rack + position.unseen
    limit = most_gained(position.rules, len(tiles), position.board.spent.value + tiles.value)
    if limit > limits.EXACT:
        raise InputError(f"the scores in these rules could pass the limit of {limits.EXACT:,}")
    return limit
