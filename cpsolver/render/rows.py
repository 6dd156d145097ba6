"""Results as flat rows of text and numbers, for a data frame or a spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from cpsolver.errors import InputError
from cpsolver.experiments.compare import Comparison, RoundRobin, Standing
from cpsolver.experiments.tune import Trial, Tuning
from cpsolver.formats.cgp import write_cgp
from cpsolver.game import Game, Inference, LeaveValues
from cpsolver.game.play import Play, terms_besides_score
from cpsolver.game.results import Answer, Candidate, Endgame, Explanation, FirstPlay, Simulation
from cpsolver.game.win_chances import WinChances, outcome
from cpsolver.game_record.record import GameRecord
from cpsolver.puzzles.contest import ContestAnswer
from cpsolver.puzzles.highest_turn.result import Record
from cpsolver.study.check import Finding, Report
from cpsolver.study.look_up import Lookup, WordsFound
from cpsolver.study.review.results import Habits, Review, TurnReview
from .tables import CsvWriter

Row = dict[str, Any]
_OF_ONE_ROW = (
    *(Candidate, ContestAnswer, Explanation, Finding, FirstPlay),
    *(Habits, Lookup, Standing, Trial, TurnReview),
)
_OF_A_TURN = (
    *("turn", "line", "seat", "player", "phase", "rack", "move", "score"),
    *("missed", "win", "win_lost", "spread_lost", "is_proven", "remark", "note"),
)


def to_rows(results: object) -> list[Row]:
    """A plain dict for each play, turn, game, trial or finding of any result, or of several."""
    return list(_rows(results))


def to_csv(results: object) -> str:
    """The rows of `to_rows`, as the text that `--csv` prints."""
    rows = to_rows(results)
    return CsvWriter(list({column: None for row in rows for column in row})).lines(rows)


def _rows(result: object) -> Iterable[Row]:
    match result:
        case Play():
            return [_weighed({"rank": result.rank, **_play(result)}, result)]
        case Answer():
            return _of_an_answer(result)
        case Simulation() | Endgame():
            return _of_a_look_ahead(result)
        case Inference():
            heading = {"cgp": write_cgp(result.position), "last": result.last}
            tiles = result.kept.items()
            return ({**heading, "tile": t, "kept": k, "prior": result.prior[t]} for t, k in tiles)
        case Review():
            return _of_a_review(result)
        case Comparison():
            return _of_a_comparison(result)
        case RoundRobin():
            return _rows(result.matches)
        case Tuning():
            return _of_a_tuning(result)
        case Report():
            return ({"file": result.file, **_flat(each)} for each in result.findings)
        case GameRecord():
            return (_flat(each) | {"player": result.names[each.seat]} for each in result.events)
        case Game() | Record():
            plays = result.plays if isinstance(result, Record) else [t.play for t in result.turns]
            return ({"turn": number, **_play(play)} for number, play in enumerate(plays, 1))
        case WordsFound(scores=dict(scores)):
            return ({"word": word, "score": score} for word, score in scores.items())
        case WordsFound():
            return ({"word": word} for word in result.words)
        case LeaveValues():
            alone = zip(result.alphabet.kinds, result.alone().tolist(), strict=True)
            return ({"tile": tile, "worth": worth} for tile, worth in alone)
        case WinChances():
            curves = enumerate(zip(result.tempo, result.scale, strict=True))
            return ({"unseen": n, "tempo": tempo, "scale": scale} for n, (tempo, scale) in curves)
        case _ if isinstance(result, _OF_ONE_ROW):
            return [_flat(result)]
        case Iterable() if not isinstance(result, str):
            return chain.from_iterable(map(_rows, result))
    raise InputError(f"this {type(result).__name__} is not a result that has rows")


def _of_an_answer(answer: Answer) -> Iterator[Row]:
    heading = {"cgp": write_cgp(answer.position), "status": answer.status}
    for number, play in enumerate(answer.plays, 1):
        row = {**heading, "number": number, **_play(play)}
        if play.rack:
            row["rack"] = str(play.rack)
        if answer.wants_replies:
            row["reply_play"] = play.reply and play.reply.standard_notation
            row["reply_score"] = play.reply and play.reply.score
        yield _weighed(row, play)


def _of_a_look_ahead(result: Simulation | Endgame) -> Iterator[Row]:
    """One set of columns for both, since `simulate` may give either."""
    heading = {"cgp": write_cgp(result.position), "status": result.status}
    for number, each in enumerate(map(vars, result.plays), 1):
        low, high = each.get("interval") or each["bounds"]
        figures = {name: each.get(name) for name in ("win", "gain", "equity", "rollouts")}
        row = {**heading, "number": number, **_play(each["play"]), **figures}
        yield row | {"low": low, "high": high, "win_inferred": each.get("win_inferred")}


def _of_a_review(review: Review) -> Iterator[Row]:
    for turn in review.turns:
        yield {
            "file": review.file,
            **{name: getattr(turn, name) for name in _OF_A_TURN},
            "total_before": turn.totals[turn.seat],
            "best": turn.best and turn.best.standard_notation,
            "best_score": turn.best and turn.best.score,
            "phonies": " ".join(turn.phonies),
        }


def _of_a_comparison(comparison: Comparison) -> Iterator[Row]:
    first, second = comparison.objectives
    for number, (own, other) in enumerate(comparison.totals):
        yield {
            "first": first,
            "second": second,
            "game": number + 1,
            "pair": number // 2 + 1,
            "first_started": not number % 2,
            "first_total": own,
            "second_total": other,
            "spread": own - other,
            "win": outcome([own - other]).item(),
        }


def _of_a_tuning(tuning: Tuning) -> Iterator[Row]:
    for trial in filter(None, [*tuning.trials, tuning.best]):
        row = {
            "stage": "fresh" if trial is tuning.best else "trial",
            "objective": trial.objective,
            "against": tuning.against,
            "games": trial.games,
            "win_rate": trial.win_rate,
            "low": trial.interval[0],
            "high": trial.interval[1],
            "spread": trial.spread,
            "is_dropped": trial.is_dropped,
        }
        yield _with_names(row, trial.weights, "weight")


def _flat(result: object) -> Row:
    """The fields of a result that fit in a cell."""
    row: Row = {}
    for name, value in vars(result).items():
        if name in ("interval", "bounds"):
            row["low"], row["high"] = value
        elif isinstance(value, Play):
            row[name] = value.standard_notation
        elif isinstance(value, tuple) and name in ("front", "back", "missed_bingos", "phonies"):
            row[name] = " ".join(value)
        elif isinstance(value, str | float | int | None):
            row[name] = value
    return row


def _play(play: Play) -> Row:
    return {
        "play": play.standard_notation,
        "score": play.score,
        "words_formed": " ".join(word.text for word in play.words),
        "tiles_kept": str(play.leave or ""),
    }


def _weighed(row: Row, play: Play) -> Row:
    values = enumerate(play.objective, 1)
    objectives = {"objective" + f"_{rank}" * (rank > 1): value for rank, value in values}
    return _with_names(row | objectives, terms_besides_score(play), "term")


def _with_names(row: Row, named: Mapping[str, float], kind: str) -> Row:
    """Add columns that the user named, without losing one of ours to them."""
    return row | {f"{kind} {name}" if name in row else name: value for name, value in named.items()}
