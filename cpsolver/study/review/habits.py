"""Summing up players over their reviewed games."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from cpsolver.arguments import checked
from cpsolver.game.phases import PHASES
from cpsolver.game.play import Play
from cpsolver.study.review.results import Habits, PhaseHabits, Review


@checked
def habits(reviews: Iterable[Review | Habits]) -> tuple[Habits, ...]:
    """Each reviewed player's missed bingos, phonies and losses by phase; the most seen first."""
    by_name: dict[str, list[Habits]] = {}
    for each in reviews:
        for part in each.habits if isinstance(each, Review) else [each]:
            by_name.setdefault(part.player.casefold(), []).append(part)
    return tuple(sorted(map(_together, by_name.values()), key=lambda player: -player.games))


def habits_in(review: Review, seat: int) -> Habits:
    turns = [turn for turn in review.turns if turn.seat == seat]
    top = max(review.totals)
    won = review.is_over * (review.totals[seat] == top) / review.totals.count(top)
    missed = [
        turn.best.words[0].text
        for turn in turns
        if (turn.missed or turn.win_lost) and turn.best and _is_bingo(turn.best)
        if not (turn.score and _is_bingo(turn.played))
    ]
    judged = [PhaseHabits(t.phase, 1, t.missed, t.win_lost) for t in turns if t.missed is not None]
    return Habits(
        player=review.players[seat],
        games=1,
        finished=int(review.is_over),
        won=won,
        bingos=sum(bool(turn.score) and _is_bingo(turn.played) for turn in turns),
        missed_bingos=tuple(missed),
        phonies=tuple(turn.phonies[0] for turn in turns if turn.phonies),
        phases=tuple(_by_phase(judged)),
    )


def total(numbers: Iterable[int | float]) -> int | float:
    """Added as the decimals that are shown, so that 0.1 and 0.2 make 0.3."""
    return plain(sum((Fraction(str(number)) for number in numbers), Fraction()))


def plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def _together(games: list[Habits]) -> Habits:
    return replace(
        games[0],
        games=sum(game.games for game in games),
        finished=sum(game.finished for game in games),
        won=sum(game.won for game in games),
        bingos=sum(game.bingos for game in games),
        missed_bingos=tuple(word for game in games for word in game.missed_bingos),
        phonies=tuple(word for game in games for word in game.phonies),
        phases=tuple(_by_phase([phase for game in games for phase in game.phases])),
    )


def _by_phase(parts: list[PhaseHabits]) -> Iterator[PhaseHabits]:
    for phase in PHASES:
        if own := [part for part in parts if part.phase == phase]:
            lost = [part.win_lost for part in own if part.win_lost is not None]
            turns, missed = sum(part.turns for part in own), total(part.missed for part in own)
            yield PhaseHabits(phase, turns, missed, float(total(lost)) if lost else None)


def _is_bingo(play: Play | None) -> bool:
    return bool(play and play.board.rules.is_bingo(len(play.placed)))
