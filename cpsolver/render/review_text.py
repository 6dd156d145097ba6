"""A review for people: where the game turned, and then every turn."""

from collections import Counter
from collections.abc import Sequence

from cpsolver.study.review.results import Habits, Review, TurnReview
from .tables import counted, printable, table, words_line

Rows = list[tuple[object, ...]]

_LEVELS, _WORDS_SHOWN, _PLAYERS_SHOWN = 10, 12, 6


def review_text(review: Review) -> str:
    parts = ["\n".join(map(printable, story(review)))]
    if review.chances:
        parts.append(_chart(review))
    if review.costliest:
        parts.append(f"The costliest turns:\n{table(turn_rows(review, review.costliest))}")
    parts.append(f"Every turn:\n{table(turn_rows(review, review.turns))}")
    lines = [*map(printable, [*totals_lines(review), *method_lines(review)])]
    return "\n\n".join([*parts, "\n".join([*lines, words_line(review.word_list)])])


def game_text(review: Review) -> str:
    """The short summary of one game among several."""
    worst = [f"  The costliest was {_cost(review, turn)}." for turn in review.costliest[:1]]
    result, *turning = story(review)
    lines = [f"{review.file}: {result}", *(f"  {line}" for line in turning), *worst]
    return "\n".join(map(printable, lines))


def habits_text(players: Sequence[Habits]) -> str:
    parts = list(map(_player_text, players[:_PLAYERS_SHOWN]))
    if others := len(players[_PLAYERS_SHOWN:]):
        parts.append(f"{counted(others, 'other player')} not shown: name one with --player.")
    return "\n\n".join(parts)


def story(review: Review) -> list[str]:
    """The result, and the turn from which the winner stayed the favourite."""
    names, totals = review.players, review.totals
    first, *others = sorted(range(len(names)), key=lambda seat: -totals[seat])
    beaten = " and ".join(names[seat] for seat in others)
    score = " to ".join(str(totals[seat]) for seat in (first, *others))
    if not review.is_over:
        return [f"The record stops with {names[first]} against {beaten} at {score}."]
    if totals[first] == totals[others[0]]:
        return [f"The game of {names[first]} and {beaten} was tied, {score}."]
    result = f"{names[first]} beat {beaten}, {score}."
    chances = [1 - chance if first else chance for chance in review.chances]
    if not chances or review.is_stopped:
        return [result]
    if chances[-1] <= 0.5:
        return [result, "The plays did not decide it: a penalty, or the totals as recorded, did."]
    if not (behind := [number for number, chance in enumerate(chances) if chance <= 0.5]):
        return [result, f"{names[first]} stayed the favourite from the first turn on."]
    turn, before, after = review.turns[behind[-1] + 1], *chances[behind[-1] : behind[-1] + 2]
    held = f" from {turn.rack}" * bool(turn.rack)
    return [
        result,
        f"It turned for good at turn {turn.turn}, when {names[turn.seat]} played {turn.move}{held}:"
        f" the winner's chance went from {before:.0%} to {after:.0%}.",
    ]


def turn_rows(review: Review, turns: Sequence[TurnReview]) -> Rows:
    """A table of turns, under a row of headings."""
    by_win = review.by == "win"
    headings = "turn", "player", "rack", "played", "score", "best", "score", "missed"
    rows: Rows = [(*headings, *("chance", "chance lost") * by_win, "")]
    for turn in turns:
        played = turn.turn, turn.player, turn.rack, turn.move, turn.score
        best = (turn.best.notation, turn.best.score) if turn.best else ("", "")
        missed = "" if turn.missed is None else turn.missed
        chances = (_percent(turn.win), _percent(turn.win_lost)) * by_win
        is_guess = turn.is_proven is False and not by_win  # by win, most are
        remarks = turn.remark, "proven" if turn.is_proven else "estimated" if is_guess else ""
        rows.append((*played, *best, missed, *chances, "; ".join(filter(None, remarks))))
    return rows


def totals_lines(review: Review) -> list[str]:
    lines = []
    for seat, habits in zip(review.seats, review.habits, strict=True):
        judged = counted(sum(phase.turns for phase in habits.phases), "judged turn")
        lost = sum(phase.win_lost or 0 for phase in habits.phases)
        chances = f", and {100 * lost:.1f} points of winning chance" * (review.by == "win")
        missed = f"missed {review.missed[seat]} in {judged}{chances}"
        lines.append(f"{habits.player} scored {review.totals[seat]} and {missed}.")
    return lines


def method_lines(review: Review) -> list[str]:
    rough = "estimated from the lead and the tiles kept."
    if review.by != "win":
        is_searched = any(turn.spread_lost is not None for turn in review.turns)
        later = ", and of the final spread once the bag is empty" if is_searched else ""
        lines = [f"Points missed are of {review.objectives[0]}{later}."]
        if review.chances:
            lines.append(f"{'Until then, chances' if is_searched else 'Chances'} are {rough}")
        return lines
    lines = ["Chances are in per cent. They and the points missed are estimates, unless proven."]
    is_mixed = any(turn.win_lost is None for turn in review.turns)
    return lines + [f"After a turn that is not judged, the chance is {rough}"] * is_mixed


def loss(turn: TurnReview) -> str:
    """What a judged turn gave up, in words."""
    lost = [f"{100 * turn.win_lost:.1f} points of winning chance"] if turn.win_lost else []
    unit = "" if turn.win_lost is None else " of equity"
    unit = unit if turn.spread_lost is None else " of spread"
    lost += [f"{turn.missed}{unit}"] if turn.missed else []
    return f"missed {' and '.join(lost)}" if lost else "nothing missed"


def _cost(review: Review, turn: TurnReview) -> str:
    better = f" beside {turn.best.notation}" if turn.best else ""
    return f"turn {turn.turn}: {review.players[turn.seat]}'s {turn.move} {loss(turn)}{better}"


def _percent(share: float | None) -> float | str:
    return "" if share is None else round(100 * share, 1)


def _chart(review: Review) -> str:
    costly = {turn.turn for turn in review.costliest}
    marks = [
        (round(chance * _LEVELS), "X" if number in costly else "o")
        for number, chance in enumerate(review.chances, 1)
    ]
    key = "; X marks the costliest" * bool(costly)
    lines = [f"The chance of {printable(review.players[0])} after each turn{key}:"]
    for level in range(_LEVELS, -1, -1):
        label = "" if 2 * level % _LEVELS else f"{level / _LEVELS:.0%}"
        rule = "-" if 2 * level == _LEVELS else " "
        row = "".join(rule + (mark if at == level else rule) for at, mark in marks)
        lines.append(f"{label:>5} |{row}".rstrip())
    numbers = "".join(f"{number:10}" for number in range(5, len(marks) + 1, 5))
    return "\n".join([*lines, f" turn  {numbers}".rstrip()])


def _player_text(habits: Habits) -> str:
    by_win = any(phase.win_lost is not None for phase in habits.phases)
    of_chances = ("chance lost", "a turn") * by_win
    rows: Rows = [("phase", "turns judged", "missed", "a turn", *of_chances)]
    for phase in habits.phases:
        lost = 100 * (phase.win_lost or 0)
        chances = (round(lost, 1), round(lost / phase.turns, 1)) * by_win
        a_turn = round(phase.missed / phase.turns, 1)
        rows.append((phase.phase, phase.turns, phase.missed, a_turn, *chances))
    more = habits.games - habits.finished
    unfinished = f", and has {more:,} unfinished" * bool(more)
    lines = [
        f"{habits.player} won {habits.won:g} of {counted(habits.finished, 'game')}{unfinished}.",
        f"Bingos: {habits.bingos} played, {len(habits.missed_bingos)} missed"
        + _some(habits.missed_bingos),
        f"Phonies: {len(habits.phonies)}{_some(habits.phonies)}",
    ]
    return "\n".join([*map(printable, lines), *[table(rows)] * bool(habits.phases)])


def _some(words: Sequence[str]) -> str:
    """Some of these words in brackets, the commonest first."""
    counts = Counter(word.upper() for word in words).most_common()
    shown = [word + f" x{times}" * (times > 1) for word, times in counts[:_WORDS_SHOWN]]
    return f" ({', '.join(shown + ['...'] * (len(counts) > len(shown)))})" if shown else ""
