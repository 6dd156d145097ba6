"""Whether two players could really make some plays, given that racks and the bag run out."""

from collections.abc import Sequence
from typing import NamedTuple

from cpsolver.experiments.selfplay import SCORELESS_TURNS
from cpsolver.game.play import Play


class _Table(NamedTuple):
    held: int  # by the player to move
    other: int
    bag: int
    scoreless: int = 0

    def after(self, play: Play) -> "_Table":
        drawn = min(len(play.placed), self.bag)
        scoreless = 0 if play.score else self.scoreless + 1
        return _Table(self.other, self.held - len(play.placed) + drawn, self.bag - drawn, scoreless)

    @property
    def is_over(self) -> bool:
        return not (self.held and self.other) or self.scoreless >= SCORELESS_TURNS


def dealt(plays: Sequence[Play]) -> list[Play] | None:
    """The plays as turns of two players, with as few passes as will do, or None if none will.

    The bag can be in any order, so only the numbers of tiles matter.
    """
    if not plays:
        return []
    rules = plays[0].board.rules
    first = min(rules.rack_size, len(rules.bag))
    second = min(rules.rack_size, len(rules.bag) - first)
    games: dict[_Table, list[Play]] = {_Table(first, second, len(rules.bag) - first - second): []}
    for play in plays:
        passing = Play(play.board)
        ways = [*games.items()]
        ways += [(at.after(passing), [*turns, passing]) for at, turns in ways if not at.is_over]
        games = {}
        for table, turns in sorted(ways, key=lambda way: len(way[1])):
            if not table.is_over and len(play.placed) <= table.held:
                games.setdefault(table.after(play), [*turns, play])
    return min(games.values(), key=len, default=None)
