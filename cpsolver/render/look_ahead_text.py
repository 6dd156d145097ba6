"""Simulations and endgames, as text for people."""

from collections import defaultdict
from itertools import takewhile
from typing import get_args

from cpsolver.game import Play, Rack
from cpsolver.game.results import Endgame, FirstPlay, GameResult, Simulation
from .tables import counted, interval_text, printable, table
from .text import board_text, proof_text

_TELLING = 10_000  # a bound this far out is the one that the search began with
_DRAWS_SHOWN = 8


def simulation_text(simulation: Simulation | Endgame, colour: bool) -> str:
    if isinstance(simulation, Endgame):
        return endgame_text(simulation, colour)
    board = board_text(simulation.position, simulation.best, simulation.word_list, colour)
    parts = [board, simulation_verdict(simulation)]
    if simulation.plays:
        turns = counted(simulation.plies, "more turn")
        racks = "racks inferred from the last turn" if simulation.is_inferred else "random racks"
        method = f"These are estimates, from {turns} against {racks}."
        parts += [standings_text(simulation), method]
    return "\n\n".join(parts)


def standings_text(simulation: Simulation | Endgame) -> str:
    if isinstance(simulation, Endgame):
        return progress_text(simulation)
    rows: list[tuple[object, ...]] = [
        ("#", "play", "score", "tiles kept", "wins", "95% interval", "equity", "rollouts", "")
    ]
    for rank, each in enumerate(simulation.plays, 1):
        play, chance = each.play, f"{each.win:5.1%}"
        figures = chance, interval_text(each.interval), round(each.equity, 1) + 0, each.rollouts
        close = "" if rank == 1 or each.is_behind else "too close to call"
        rows.append((rank, _name(play), play.score, play.leave, *figures, close))
    return table(rows)


def simulation_verdict(simulation: Simulation) -> str:
    rack = simulation.position.rack
    if simulation.has_no_play:
        return _conflict_text(simulation)
    if not simulation.plays:
        return "Stopped before any play was played out."
    first, *others = simulation.plays
    chance = f"{first.win:.1%} of games ({interval_text(first.interval)})"
    result = f"{_name(first.play)} for {first.play.score} wins about {chance}."
    if not others:
        return f"With {rack} (an estimate): {result}"
    close = [_name(each.play) for each in others if not each.is_behind]
    doubt = " or ".join(close) if len(close) <= 3 else f"{len(close)} others"
    margin = f"It cannot be told apart from {doubt}." if close else "It is clearly ahead."
    return f"Likeliest to win with {rack} (an estimate): {result}\n{margin}"


def _conflict_text(result: Simulation | Endgame) -> str:
    position = result.position
    heading = f"No play with {position.rack} meets these conditions ({proof_text(position)}):"
    return "\n".join([heading, *(f"  {printable(text)}" for text in result.conflict)])


def _name(play: Play) -> str:
    return play.notation if play.given_up else "a pass"


def endgame_text(endgame: Endgame, colour: bool) -> str:
    board = board_text(endgame.position, endgame.best, endgame.word_list, colour)
    parts = [board, endgame_verdict(endgame)]
    if endgame.line:
        parts.append(_line_table(endgame))
    if endgame.plays and (len(endgame.plays) > 1 or not endgame.line):
        parts.append(_gains_table(endgame) if endgame.line else _wins_table(endgame))
    return "\n\n".join(filter(None, [*parts, seen_bag_text(endgame)]))


def seen_bag_text(endgame: Endgame) -> str:
    """What a share means for a turn that leaves tiles in the bag, if any such is listed."""
    if all(endgame.is_true_chance(first.play) for first in endgame.plays):
        return ""
    return "A turn that leaves tiles in the bag is judged as if both players could see them."


def progress_text(endgame: Endgame) -> str:
    if not endgame.plays:
        return "searching"
    first = endgame.plays[0]
    if endgame.bounds is None:
        return f"{_name(first.play)} wins {_share(first)}"
    line = ", ".join(play.notation for play in endgame.line[:3]) + ", ..." * (len(endgame.line) > 3)
    result = f"a proven {endgame.result}, " if endgame.result else ""
    return f"{result}about {first.gain:+}, {_range(*endgame.bounds)}: {line}"


def endgame_verdict(endgame: Endgame) -> str:
    position = endgame.position
    if endgame.conflict:
        return _conflict_text(endgame)
    if not endgame.plays:
        return "Stopped early, before any play could be ranked."
    first, restricted = endgame.plays[0], " of those weighed" * endgame.is_restricted
    racks = f"{position.rack} against {position.unseen}"
    if endgame.spread is None or endgame.bounds is None:
        racks = f"{position.rack}, with {counted(position.bag_size, 'tile')} in the bag"
        counts = "draws" if len(first.play.placed) >= position.bag_size else "deals"
        result = f"wins {_share(first)} of the {counts}."
    elif endgame.is_finished:
        result = f"gains {first.gain:+}, and {_outcome(endgame.spread)}."
    else:
        estimate = f"gains an estimated {first.gain:+}, and so {_outcome(endgame.spread)}"
        with_these = " with the plays weighed" * endgame.is_restricted
        proven = f"It is a proven {endgame.result}{with_these}. " if endgame.result else ""
        result = f"{estimate}.\n{proven}The best gain is {_range(*endgame.bounds)}."
    lead = "Stopped early. Best play so far" if endgame.status == "time_limit" else "Best play"
    proof = proof_text(position, "proven optimal") if endgame.is_finished else "not proven"
    proof = "an estimate" if endgame.status == "estimated" else proof
    return f"{lead}{restricted} with {racks} ({proof}):\n{_name(first.play)} {result}"


def _outcome(spread: int) -> str:
    return f"{'wins' if spread > 0 else 'loses'} by {abs(spread)}" if spread else "ties"


def _range(low: float, high: float) -> str:
    if max(-low, high) < _TELLING:
        return f"proven to be from {low:+} to {high:+}"
    if min(-low, high) >= _TELLING:
        return "not bounded yet"
    return "proven to be " + (f"at least {low:+}" if high >= _TELLING else f"at most {high:+}")


def _share(first: FirstPlay) -> str:
    return f"{'about ' * (first.bounds[0] < first.bounds[1])}{first.win:.1%}"


def _line_table(endgame: Endgame) -> str:
    position = endgame.position
    scores, racks = list(position.scores), [position.rack, position.unseen]
    rows: list[tuple[object, ...]] = [("turn", "rack", "play", "score", "mover", "other")]
    line = list(endgame.line)
    passes = len(list(takewhile(lambda play: not play.placed, reversed(line))))
    summed_up = passes if passes > 2 else 0
    for turn, play in enumerate(line[: len(line) - summed_up]):
        rack, seat = racks[turn % 2], turn % 2
        scores[seat], racks[seat] = scores[seat] + play.score, rack - play.spent
        rows.append((turn + 1, rack, play.notation if play.placed else "pass", play.score, *scores))
    if summed_up:
        rows.append((len(rows), "", f"{summed_up} passes", 0, *scores))
    for seat, points, tiles, went_out in endgame.ending:
        scores[seat] += points
        rows.append(("", "", f"{'out, for' if went_out else 'left with'} {tiles}", points, *scores))
    return table(rows)


def _gains_table(endgame: Endgame) -> str:
    own, other = endgame.position.scores
    rows: list[tuple[object, ...]] = [("#", "play", "score", "gain", "spread", "")]
    for rank, first in enumerate(endgame.plays, 1):
        play, gain = first.play, first.gain or 0
        rows.append((rank, play.notation, play.score, gain, own - other + gain, doubt_text(first)))
    return table(rows)


def doubt_text(first: FirstPlay) -> str:
    low, high = first.bounds
    return "" if low == high else f"an estimate; {_range(low, high)}"


def _wins_table(endgame: Endgame) -> str:
    is_inferred = any(first.win_inferred is not None for first in endgame.plays)
    rows: list[tuple[object, ...]] = [
        ("#", "play", "score", "wins", *["inferred"] * is_inferred, "")
    ]
    for rank, first in enumerate(endgame.plays, 1):
        inferred = [
            "" if first.win_inferred is None else f"about {first.win_inferred:.1%}"
        ] * is_inferred
        rows.append(
            (rank, _name(first.play), first.play.score, _share(first), *inferred, draws_text(first))
        )
    note = "\nThe inferred share weighs each deal by what the other player's last turn suggests."
    return table(rows) + note * is_inferred


def draws_text(first: FirstPlay) -> str:
    """The result of each draw, once all are proven. Until then, what the share rests on."""
    low, high = first.bounds
    if low < high:
        proven = f"; proven {interval_text((low, high))}" * (high - low < 1)
        return f"from {counted(first.deals, 'deal')}{proven}" if first.deals else "from rollouts"
    draws: dict[GameResult | None, list[Rack]] = defaultdict(list)
    for drawn, _, result in first.outcomes:
        draws[result].append(drawn)
    named = (f"{name}: {_some(draws[name])}" for name in get_args(GameResult)[::-1] if draws[name])
    return "; ".join(named) or f"from all {counted(first.deals, 'deal')}"


def _some(draws: list[Rack]) -> str:
    return " ".join(map(str, draws)) if len(draws) <= _DRAWS_SHOWN else f"{len(draws)} draws"
