"""The phases of a game, by how full the bag is."""

from cpsolver.game.rules import Rules

PHASES = OPENING, MIDDLE, LATE, ENDGAME = "opening", "middle game", "pre-endgame", "endgame"


def phase_of(in_bag: int, rules: Rules) -> str:
    """The opening takes the first third of the bag, and the pre-endgame the last two racks."""
    if in_bag <= 0:
        return ENDGAME
    if in_bag <= 2 * rules.rack_size:
        return LATE
    return OPENING if 3 * in_bag > 2 * (len(rules.bag) - 2 * rules.rack_size) else MIDDLE
