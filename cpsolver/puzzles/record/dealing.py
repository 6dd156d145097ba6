"""Whether two players could really make some plays, given that racks and the bag run out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from cpsolver.game.game import Game, Turn, advanced, dealt_unseen, obstacle_to
from cpsolver.game.play import Play
from cpsolver.game.position import opening
from cpsolver.game.rack import Rack


@lru_cache(maxsize=1)  # every report of progress asks again
def dealt(plays: tuple[Play, ...]) -> tuple[Play, ...] | None:
    """The plays as turns of two players, with as few passes as will do, or None if none will.

    The bag can be in any order, so only the numbers of tiles matter.
    """
    if not plays:
        return ()
    games = [dealt_unseen(opening(plays[0].board.rules))]
    for play in plays:
        games += _after(games, Play(play.board))
        games = _after(sorted(games, key=lambda game: len(game.turns)), play)
    return tuple(turn.play for turn in games[0].turns) if games else None


def as_turns(plays: tuple[Play, ...]) -> list[Turn]:
    """Dealt if they can be, and otherwise simply taken in turn.

    Other programs insist on a rack with a pass. It is what that player lays next, or a spare tile.
    """
    if not plays:
        return []
    rules, turns, plays = plays[0].board.rules, [], dealt(plays) or plays
    game, spare = dealt_unseen(opening(rules)), list(rules.bag - plays[-1].after.spent)
    for number, play in enumerate(plays):
        later = (each.spent for each in plays[number::2] if each.placed)
        rack = next(later, Rack.of(rules.alphabet, spare[-1:] if game.to_move else spare[:1]))
        turns.append(Turn(game.to_move, replace(game.position, rack=rack), play))
        game = advanced(game, play)
    return turns


def _after(games: Iterable[Game], play: Play) -> list[Game]:
    """Of the games that can go on in the same ways, only the first is kept."""
    distinct: dict[object, Game] = {}
    for game in (game.after(play) for game in games if not obstacle_to(game, play)):
        distinct.setdefault((game.held[game.to_move], sum(game.held), game.scoreless_turns), game)
    return list(distinct.values())
