"""How an answer was proven, for people."""

from cpsolver.game.answer import Answer
from cpsolver.game.explanation import Explanation
from cpsolver.render.columns import counted, table


def explanation_text(answer: Answer, search: Explanation) -> str:
    is_stopped = answer.status == "time_limit"
    title = "How far the search got:" if is_stopped else "How it was proven:"
    shares = {"slots": search.slots, "words": search.words, "exchanges": search.exchanges}
    rows: list[tuple[object, ...]] = [
        ("", "in all", "ruled out", "given to CP-SAT", "still open"),
        *((name, *vars(share).values()) for name, share in shares.items() if share.total),
    ]
    parts = [title, table([row if is_stopped else row[:-1] for row in rows])]
    parts += [_models(search)] * bool(search.models)
    listed = counted(sum(model.plays for model in search.models), "play")
    finished = (
        f"Of the {listed} that CP-SAT listed, whole-play terms saw {search.plays_finished:,}."
    )
    lines = [
        f"The search looked up the words of {counted(search.slots_looked_up, 'slot')}.",
        *[finished] * bool(search.plays_finished),
        _left(answer, search),
        *["The search was stopped, so none of this is a proof."] * is_stopped,
        _times(search),
    ]
    return "\n\n".join([*parts, "\n".join(lines)])


def _models(search: Explanation) -> str:
    heading = "model", "choices", "variables", "constraints", "bound", "asked for", "found", "best"
    rows = [
        (
            *(each.name, each.candidates, each.variables, each.constraints),
            "none" if each.bound is None else each.bound,
            "the best" if each.goal == "best" else "all",
            each.plays,
            "" if each.best is None else each.best,
        )
        for each in search.models
    ]
    return table([heading, *rows])


def _left(answer: Answer, search: Explanation) -> str:
    if not search.candidates_left:
        return "CP-SAT saw all that the bounds left possible."
    if search.best_bound_left is None:
        return "Some of what CP-SAT did not see has no bound."
    first = "the first objective" if len(answer.objectives) > 1 else "the objective"
    return f"In all that CP-SAT did not see, {first} is no better than {search.best_bound_left}."


def _times(search: Explanation) -> str:
    times = {"bounds and word tables": search.seconds_bounds, "CP-SAT": search.seconds_cpsat}
    if search.plays_finished:
        times["whole-play terms"] = search.seconds_finishing
    total = sum(times.values()) or 1
    parts = (f"{name} {1e3 * each:,.1f} ms ({each / total:.0%})" for name, each in times.items())
    return f"Time: {', '.join(parts)}."
