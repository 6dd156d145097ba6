"""The options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from cpsolver import limits

Callback = Callable[..., Any]


def together(*options: Callable[[Callback], Callback]) -> Callable[[Callback], Callback]:
    def decorate(command: Callback) -> Callback:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


models_option = click.option(
    "--models",
    multiple=True,
    metavar="FILE",
    help="A Python file of your own terms; may be repeated.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, limits.JOBS), default=1, metavar="N", help="Processes to use."
)
workers_options = together(
    jobs_option,
    click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler to send the tasks to."),
)
leaves_option = click.option(
    "--leaves", metavar="FILE", help="Values for `leave`, from fit-leaves."
)
wins_option = click.option("--wins", metavar="FILE", help="Chances of winning, from fit-wins.")
threads_option = click.option(
    "--jobs", type=click.IntRange(1, limits.JOBS), default=1, metavar="N", help="Threads to use."
)
plot_option = click.option("--plot", metavar="FILE", help="Draw the result, as .svg, .png or .pdf.")
time_limit_option = click.option(
    "--time-limit", type=click.FloatRange(0), metavar="SECONDS", help="Stop with the best so far."
)
csv_option = click.option("--csv", is_flag=True, help="Print flat rows, for a spreadsheet.")
svg_option = click.option("--svg", metavar="FILE", help="Draw the answer.")


def objective_options(usual: str = "score") -> Callable[[Callback], Callback]:
    return together(
        click.option(
            "--maximize",
            multiple=True,
            metavar="EXPR",
            help=f"An objective; the default is {usual}.",
        ),
        click.option(
            "--minimize", multiple=True, metavar="EXPR", help="Objectives rank in the order given."
        ),
    )


def seed_option(text: str) -> Callable[[Callback], Callback]:
    return click.option("--seed", type=int, default=0, metavar="S", help=text)


def games_options(default: int) -> Callable[[Callback], Callback]:
    games = click.IntRange(1, limits.GAMES)
    return together(
        click.option(
            "--games",
            type=games,
            default=default,
            show_default=True,
            metavar="N",
            help="Games to play.",
        ),
        seed_option("Decides every bag."),
    )


def rollouts_option(name: str, text: str) -> Callable[[Callback], Callback]:
    return click.option(name, type=click.IntRange(1, limits.ROLLOUTS), metavar="N", help=text)
