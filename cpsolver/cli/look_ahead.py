"""The commands `simulate`, `endgame` and `infer`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import click

import cpsolver
from cpsolver import limits
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.outputs import SVG, later_numbered, write_output
from cpsolver.formats.wordlist import WordLists
from . import options
from .commands import Command
from .options import CommonOptions, PositionOptions
from .terminal import has_colour, live_text, progress_bar

Result: TypeAlias = "cpsolver.Simulation | cpsolver.Endgame"


@click.command(cls=Command)
@click.argument("position", required=False)
@options.objectives("score + leave")
@options.require
@options.number(
    "--top", limits.CANDIDATES, f"Weigh the best N plays; the default is {limits.USUAL_CANDIDATES}."
)
@options.value("--play", "MOVE", "Weigh this; may be repeated.", multiple=True)
@options.number("--plies", limits.PLIES, "Turns to play after each.", default=limits.USUAL_PLIES)
@options.number("--rollouts", limits.ROLLOUTS, "Play each out exactly N times.")
@options.last
@options.infer()
@options.seed("Decides every random rack.")
@options.models
@options.leaves
@options.wins
@options.time_limit()
@options.svg
@options.threads
@options.csv
@options.common
@options.position
def simulate(
    common: CommonOptions,
    setup: PositionOptions,
    objectives: list[cpsolver.Objective],
    **search: Any,
) -> None:
    """Estimate which play is likeliest to win the game.

    The best few plays and exchanges are each played out against random racks, until one stands out.
    With --play and no --top, only the moves given are. POSITION is as for `solve`. --time-limit or
    Ctrl-C gives the table so far. With up to six tiles in the bag, `endgame` gives the answer,
    unless --rollouts, --plies or an objective asks for a simulation.

    \b
    Examples:
      cpsolver simulate data/examples/game.gcg --turn 9 --rollouts 50
      cpsolver simulate --after "8G CAT" --rack "SAZER?T" --require "not uses('?')" --rollouts 50
    """
    from cpsolver.render.look_ahead_text import standings_text

    def simulated(position: cpsolver.Position, **given: Any) -> Result:
        with live_text(standings_text) as progress:
            return cpsolver.simulate(position, objectives, progress=progress, **given)

    _answer_each(simulated, common, setup, **search)


@click.command(cls=Command)
@click.argument("position", required=False)
@options.number("--top", limits.TOP, "The best N plays.")
@options.value("--play", "MOVE", "Value only this; may be repeated.", multiple=True)
@options.value("--require", "EXPR", "A condition on the first play.", multiple=True)
@options.last
@options.models
@options.time_limit(
    f"Stop with the best so far; {limits.PRE_ENDGAME_SECONDS} with 2 to 6 in the bag."
)
@options.svg
@options.threads
@options.value(
    "--memory",
    "MB",
    "Room for the search.",
    type=click.IntRange(limits.FEWEST_MEGABYTES, limits.MEGABYTES),
    default=limits.USUAL_MEGABYTES,
)
@options.csv
@options.common
@options.position
def endgame(common: CommonOptions, setup: PositionOptions, **search: Any) -> None:
    """Search to the end of the game, and prove the best play.

    With the bag empty, it gives the line of best play and who wins by how much. With up to six
    tiles in the bag, it ranks every turn by the deals that it wins. POSITION is as for `solve`.
    --time-limit or Ctrl-C gives the answer so far.

    \b
    Examples:
      cpsolver endgame data/examples/endgame.cgp --top 3
      cpsolver endgame data/examples/endgame.cgp --take "4G AFFORD"
      cpsolver endgame --after "8G CAT" --rack HEX --opponent ZO --empty-bag --play "J8 E"
    """
    from cpsolver.render.look_ahead_text import progress_text

    def searched(position: cpsolver.Position, **given: Any) -> Result:
        def note(now: cpsolver.Endgame) -> None:
            progress(now.seconds, search["time_limit"], progress_text(now))

        with progress_bar("searching") as progress:
            return cpsolver.endgame(position, progress=note, **given)

    _answer_each(searched, common, setup, **search)


@click.command(cls=Command)
@click.argument("position", required=False)
@options.last
@options.leaves
@options.csv
@options.common
@options.position
def infer(
    common: CommonOptions, setup: PositionOptions, position: str | None, **given: Any
) -> None:
    """Estimate what the other player kept, from their last turn.

    POSITION is the present one, as for `solve`. A game knows the last turn. Otherwise give it with
    --last, and mark the tiles that it was played through.

    \b
    Examples:
      cpsolver infer data/examples/game.gcg --turn 9
      cpsolver infer --after "8G CAT" --after "8G CATS" --last "8G (CAT)S" --rack AEINRTU
    """
    from cpsolver.render.inference_text import inference_text

    lists = WordLists(**common.word_sources)  # so that each list is loaded once
    for number, each in enumerate(setup.positions(position, common), 1):
        found = cpsolver.infer(
            each, words=lists.for_position(each), encoding=common.encoding, **given
        )
        common.show(found, partial(inference_text, colour=has_colour()), number)


def _answer_each(
    answer: Callable[..., Result],
    common: CommonOptions,
    setup: PositionOptions,
    position: str | None,
    svg: str | None,
    **search: Any,
) -> None:
    from cpsolver.render.look_ahead_text import simulation_text

    read = position, search.get("leaves"), search.get("wins"), *search["models"]
    common.check_outputs([(svg, SVG)], *read, unnamed=later_numbered(svg))
    lists = WordLists(**common.word_sources)  # so that each list is loaded once
    for number, each in enumerate(setup.positions(position, common), 1):
        given = {**search, **common.word_sources, "words": lists.for_position(each)}
        with even_if_interrupted(partial(answer, each, **given)) as result:
            common.show(result, partial(simulation_text, colour=has_colour()), number)
            if svg:
                write_output(svg, cpsolver.draw(result), SVG, number)
