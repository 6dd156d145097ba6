"""A simulation, for people."""

from cpsolver.game.endgame import Endgame
from cpsolver.game.play import Play
from cpsolver.game.simulation import Simulation
from cpsolver.render.columns import counted, interval_text, printable, table
from cpsolver.render.endgame_text import endgame_text, progress_text
from cpsolver.render.text import board_text


def simulation_text(simulation: Simulation | Endgame, colour: bool) -> str:
    if isinstance(simulation, Endgame):
        return endgame_text(simulation, colour)
    board = board_text(simulation.position, simulation.best, simulation.word_list, colour)
    parts = [board, simulation_verdict(simulation)]
    if simulation.plays:
        turns = counted(simulation.plies, "more turn")
        method = f"These are estimates, from {turns} against random racks."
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
    if simulation.status == "no_play":
        lines = [f"No play with {rack} meets these conditions (proven):"]
        return "\n".join([*lines, *(f"  {printable(text)}" for text in simulation.conflict)])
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


def _name(play: Play) -> str:
    return play.notation if play.given_up else "a pass"
