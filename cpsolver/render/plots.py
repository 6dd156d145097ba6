"""Experiments as pictures."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cpsolver.arguments import checked
from cpsolver.errors import InputError
from cpsolver.experiments.compare import Comparison, win_rate, win_rate_interval
from cpsolver.formats.files import StrPath
from cpsolver.formats.outputs import check_writable, write_file
from cpsolver.game.phases import PHASES
from cpsolver.game.win_chances import WinChances

_FORMATS = ("svg", "png", "pdf")
_BLUE, _GREY = "#1f6fb2", "#57606a"
_FEWEST = 30  # positions, for a band to be drawn


def check_plot(path: StrPath) -> str:
    """The format that a plot will have. This refuses one that cannot be made, before the games."""
    if find_spec("matplotlib") is None:
        raise InputError("a plot needs matplotlib: install cpsolver with the extra [plot]")
    if (kind := Path(path).suffix.lower().lstrip(".")) not in _FORMATS:
        raise InputError(f"{path}: a plot's name must end in .{', .'.join(_FORMATS)}")
    check_writable(path)
    return kind


@checked
def plot(comparison: Comparison, path: StrPath) -> None:
    """Draw the win rate as the games add up, and the spreads, as .svg, .png or .pdf."""
    with _figure(path) as figure:
        _draw_comparison(figure, comparison)


@checked
def plot_calibration(chances: WinChances, path: StrPath) -> None:
    """Draw how often the chances from `fit_wins` came true, as .svg, .png or .pdf."""
    with _figure(path) as figure:
        _draw_calibration(figure, chances)


@contextmanager
def _figure(path: StrPath) -> Iterator[Any]:
    kind = check_plot(path)
    from matplotlib.figure import Figure

    yield (figure := Figure(figsize=(9, 3.6), layout="constrained"))
    figure.savefig(picture := io.BytesIO(), format=kind)
    write_file(path, picture.getvalue())


def _draw_calibration(figure: Any, chances: WinChances) -> None:
    figure.suptitle("Chances of winning, on games that they were not fitted to")
    shares, errors = figure.subplots(1, 2)
    for phase, marker in zip(PHASES, "os^x", strict=True):
        bands = [b for b in chances.calibration if b.phase == phase and b.positions >= _FEWEST]
        given = [100 * band.predicted for band in bands]
        style = {"marker": marker, "markersize": 4, "linewidth": 1, "label": phase}
        shares.plot(given, [100 * band.won for band in bands], **style)
        errors.plot(given, [100 * (band.won - band.predicted) for band in bands], **style)
    shares.axline((0, 0), (100, 100), color=_GREY, linestyle="--", linewidth=1)
    shares.set(xlabel="chance given (%)", ylabel="games won (%)")
    shares.legend()
    errors.axhline(0, color=_GREY, linestyle="--", linewidth=1)
    errors.set(xlabel="chance given (%)", ylabel="games won less chance given")


def _draw_comparison(figure: Any, comparison: Comparison) -> None:
    from matplotlib.ticker import PercentFormatter

    spreads, (first, second) = comparison.spreads, comparison.objectives
    figure.suptitle(f"{first}  against  {second}", parse_math=False)
    rates, leads = figure.subplots(1, 2)
    step = 2 * max(1, len(spreads) // 100)
    counts = [*range(step, len(spreads), step), len(spreads)]
    lows, highs = zip(*(win_rate_interval(spreads[:count]) for count in counts), strict=True)
    rates.fill_between(counts, lows, highs, color=_BLUE, alpha=0.2, linewidth=0)
    rates.plot(counts, [win_rate(spreads[:count]) for count in counts], ".-", color=_BLUE, ms=2)
    rates.axhline(0.5, color=_GREY, linestyle="--", linewidth=1)
    rates.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    rates.set(xlabel="games", title=f"Win rate {comparison.win_rate:.1%}, with its 95% interval")
    leads.hist(spreads, bins=min(40, len(spreads)), color=_BLUE)
    leads.axvline(0, color=_GREY, linestyle="--", linewidth=1)
    leads.set(
        xlabel="the first's lead", ylabel="games", title=f"Mean spread {comparison.spread:+.1f}"
    )
