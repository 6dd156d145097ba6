"""Answers, as the page lists them.

Each has a `standing`, a `verdict` in words, and `plays` with a value under each of its `columns`.
A hint, an inference and a recount have places of their own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cpsolver.formats.gcg import write_gcg
from cpsolver.game.play import Play, terms_besides_score
from cpsolver.game.results import Answer, Endgame, FirstPlay, Inference, Simulation
from cpsolver.render.inference_text import telling_tiles, turn_text
from cpsolver.render.look_ahead_text import (
    doubt_text,
    draws_text,
    endgame_verdict,
    progress_text,
    seen_bag_text,
    simulation_verdict,
)
from cpsolver.render.puzzle_text import plan_verdict, recount_rows, recount_verdict
from cpsolver.render.tables import counted, interval_text
from cpsolver.render.text import answer_verdict, explanation_text, reply_text
from .game_view import play_view
from .request import Json

if TYPE_CHECKING:  # a plan loads numba, which the first answer need not wait for
    from cpsolver.puzzles.plan import Plan
    from cpsolver.study.recount.call import Recount

_NO_BREAK = "\N{NO-BREAK SPACE}"
_STANDINGS = {
    "optimal": "proven",
    "no_play": "proven",
    "estimated": "estimated",
    "in_doubt": "doubtful",
}


def answer_view(answer: Answer) -> Json:
    shown = [n for n, (text, _) in enumerate(answer.objectives) if text.strip() != "score"]

    def listed(number: int, play: Play) -> Json:
        terms = [f"{name} {value}" for name, value in terms_besides_score(play).items()]
        notes = [
            ", ".join(terms),
            f"From the rack {play.rack}." if play.rack else "",
            f"Worst reply: {reply_text(answer, play)}." if number < answer.replied else "",
        ]
        return _listed(play, [f"{play.objective[n]:g}" for n in shown], notes)

    return {
        "standing": _STANDINGS.get(answer.status, "stopped"),
        "verdict": _verdict(answer),
        "columns": ["Value" if len(shown) == 1 else f"Value {n + 1}" for n in shown],
        "plays": [listed(number, play) for number, play in enumerate(answer.plays)],
        "proof": explanation_text(answer, answer.search) if answer.search else "",
    }


def _verdict(answer: Answer) -> str:
    """The sentence that names the best play, and the objective that it is best by."""
    if not answer.best or answer.status != "optimal" or answer.is_front:
        return answer_verdict(answer)
    by = ", then ".join(text.strip() for text, _ in answer.objectives)
    best = f"{play_view(answer.best)['name']} for {answer.best.score}"
    return f"Best for this turn by {by}: {best.replace(' ', _NO_BREAK)}."


def lookahead_view(result: Simulation | Endgame, is_running: bool = False) -> Json:
    standing = "searching" if is_running else _STANDINGS.get(result.status, "stopped")
    if isinstance(result, Endgame):
        return _endgame(result, is_running) | {"standing": standing}
    return _simulation(result, is_running) | {"standing": standing}


def _simulation(simulation: Simulation, is_running: bool) -> Json:
    plays = []
    for rank, each in enumerate(simulation.plays):
        figures = f"95% interval {interval_text(each.interval)}, from {each.rollouts:,} rollouts."
        close = "Too close to call." if rank and not each.is_behind else ""
        values = [f"{each.win:.1%}", f"{each.equity:+.1f}"]
        plays.append(_listed(each.play, values, [figures, close]))
    rollouts = counted(sum(each.rollouts for each in simulation.plays), "rollout")
    so_far = f"{rollouts} so far. It goes on until a play stands out."
    verdict = so_far if is_running else simulation_verdict(simulation)
    return {"verdict": verdict, "columns": ["Wins", "Equity"], "plays": plays}


def _endgame(endgame: Endgame, is_running: bool) -> Json:
    own, other = endgame.position.scores

    def listed(first: FirstPlay) -> Json:
        about = "≈" * (first.bounds[0] != first.bounds[1])
        if first.gain is None:
            return _listed(first.play, [f"{about}{first.win:.1%}"], [draws_text(first)])
        values = [f"{about}{first.gain:+}", f"{about}{own - other + first.gain:+}"]
        return _listed(first.play, values, [doubt_text(first)])

    verdict = f"{endgame_verdict(endgame)} {seen_bag_text(endgame)}".strip()
    return {
        "verdict": progress_text(endgame) if is_running else verdict,
        "columns": ["Wins"] if endgame.position.bag_size else ["Gain", "Spread"],
        "plays": list(map(listed, endgame.plays)),
        "line": list(map(play_view, endgame.line)),
    }


def _listed(play: Play, values: list[str], notes: list[str]) -> Json:
    return play_view(play) | {"values": values, "notes": list(filter(None, notes))}


def plan_view(plan: Plan) -> Json:
    return {
        "standing": _STANDINGS.get(plan.status, "stopped"),
        "verdict": plan_verdict(plan),
        "line": list(map(play_view, plan.line)),
        "isPlan": True,
    }


def hint_text(best: Play | None) -> str:
    """Where the best play is and what it scores, but not its word."""
    if not (best and best.placed):
        return f"The best is to exchange {len(best.given_up)}." if best else "There is no play."
    main, tiles = best.words[0], counted(len(best.placed), "tile")
    where = f"{'down' if main.down else 'across'} from {main.start}"
    return f"The best play lays {tiles} for {best.score}. Its word runs {where}."


def inference_view(inference: Inference) -> Json:
    def chances(tiles: list[str]) -> list[list[str]]:
        return [[x, f"{inference.kept[x]:.0%}", f"{inference.prior[x]:.0%}"] for x in tiles]

    risen, fallen = telling_tiles(inference)
    return {
        "text": f"After {turn_text(inference.position.other_turns[0])}:",
        "likelier": chances(risen),
        "rarer": chances(fallen[::-1]),
    }


def recount_view(recount: Recount) -> Json:
    return {
        "verdict": recount_verdict(recount),
        "rows": recount_rows(recount)[1:],
        "gcg": recount.record and write_gcg(recount.record),
    }
