"""The logistic regression behind fitted chances of winning, and its calibration."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from cpsolver.game.leave_values import Points
from cpsolver.game.phases import PHASES, phase_of
from cpsolver.game.rules import Rules
from cpsolver.game.win_chances import Band, WinChances, logistic

# Rows of (unseen tiles, lead, half wins) and how often each came up. There are only so many.
Results = Counter[tuple[int, int, int]]

_SMOOTH = 200.0  # holds a curve to its neighbours', until it has enough games of its own
_PLAIN = 0.1  # holds every curve to even chances, if all the games went one way
_STEPS, _BANDS = 12, 20


def fitted_curves(results: Results, rules: Rules) -> WinChances:
    """By Newton's method, on the log odds `a + b * lead` for every number of unseen tiles."""
    unseen, lead, won, times = _columns(results)
    rows = unseen.max() + 1
    unit = max(1.0, np.sqrt(np.average(lead**2, weights=times)))  # so that any rules fit alike
    inputs, fitted = np.array([np.ones(len(lead)), lead / unit]), np.zeros((2, rows))
    for _ in range(_STEPS):
        chance = logistic((fitted[:, unseen] * inputs).sum(axis=0))
        slope = np.array([np.bincount(unseen, x * times * (won - chance), rows) for x in inputs])
        spread = times * chance * (1 - chance)
        bend = [[np.bincount(unseen, x * y * spread, rows) for x in inputs] for y in inputs]
        fitted = fitted + _newton_step(fitted, slope, bend)
    scale = unit / np.maximum(fitted[1], 0.01)
    tempo, scale = (fitted[0] * scale).round(1), np.maximum(scale.round(1), 0.1)
    return WinChances(rules.digest, tuple(tempo.tolist()), tuple(scale.tolist()))


def _newton_step(fitted: Points, slope: Any, bend: Any) -> Points:
    rows = fitted.shape[1]
    steps = np.diff(np.eye(rows), axis=0)
    pull = np.kron(np.eye(2), _SMOOTH * steps.T @ steps + _PLAIN * np.eye(rows))
    bends = np.block([list(map(np.diag, row)) for row in bend])
    return np.linalg.solve(bends + pull, slope.ravel() - pull @ fitted.ravel()).reshape(2, rows)


def calibration(chances: WinChances, results: Results, rules: Rules) -> Iterator[Band]:
    unseen, lead, won, times = _columns(results)
    predicted = chances.of(lead, unseen)
    bands = np.minimum(predicted * _BANDS, _BANDS - 1).astype(int)
    phases = np.array([phase_of(count - rules.rack_size, rules) for count in unseen.tolist()])
    for phase in filter(phases.__contains__, PHASES):
        for band in np.unique(bands[phases == phase]):
            inside = (phases == phase) & (bands == band)
            means = (np.average(part[inside], weights=times[inside]) for part in (predicted, won))
            yield Band(phase, int(times[inside].sum()), *(round(float(x), 4) for x in means))


def _columns(results: Results) -> tuple[Any, Any, Any, Any]:
    unseen, lead, half_wins = np.array(list(results), np.int64).reshape(-1, 3).T
    return unseen, lead.astype(float), half_wins / 2, np.array(list(results.values()))
