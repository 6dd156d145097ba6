import gc
from contextlib import closing
from functools import partial
from itertools import count
from typing import Any

import click

import cpsolver
from cpsolver import limits
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.files import StrPath
from cpsolver.formats.outputs import SVG, exported_models, later_numbered, numbered, write_output
from . import options
from .commands import Command
from .options import CommonOptions, PositionOptions
from .terminal import DelayedProgressBar, has_colour


@click.command(cls=Command)
@click.argument("position", required=False)
@options.objectives()
@options.require
@options.models
@options.leaves
@options.number("--top", limits.TOP, "The best N plays.")
@options.flag("--ties", "Every play that ties with the best, or with the Nth.")
@click.option("--all", "everything", is_flag=True, help="Every legal play.")
@options.flag("--any-rack", "Choose the rack too; --rack is the part known.")
@options.flag("--exchanges", "Weigh swapping tiles too.")
@options.flag("--replies", "Show the highest reply that each play allows.")
@options.flag("--whole-board", "Solve one model of every placement (slower).")
@options.flag("--pareto", "The best trade-offs between the objectives.")
@options.value("--plot", "FILE", "With --pareto: draw it, as .svg, .png or .pdf.")
@options.flag("--explain", "Say how the answer was proven.")
@options.time_limit()
@options.svg
@options.value("--export-model", "FOLDER", "Write the whole CP-SAT model, and each one solved.")
@options.jobs
@options.csv
@options.common
@options.position
def solve(
    common: CommonOptions,
    setup: PositionOptions,
    position: str | None,
    objectives: list[cpsolver.Objective],
    models: tuple[str, ...],
    top: int | None,
    everything: bool,
    svg: str | None,
    plot: str | None,
    export_model: str | None,
    **search: Any,
) -> None:
    """Find the best play, and prove it.

    POSITION is a file, or - for standard input: a screenshot, a grid, a GCG game, or CGP with
    one position to a line. Without one the board is empty. `cpsolver terms` lists what an EXPR can
    use.

    \b
    Examples:
      cpsolver solve --after "8G CAT" --rack "SAZER?T" --top 5
      cpsolver solve --rack "AEINRS?" --maximize "score - 25*blanks"
      cpsolver solve --rack RETAINS --require "matches('*ST*') and tiles <= 5"
      cpsolver solve --after "8G CAT" --any-rack
      cpsolver solve --after "8G CAT" --rack DOGSEXY --maximize score --maximize leave --pareto
    """
    from cpsolver.render.text import answer_text

    if everything and (top or search["ties"]):
        raise click.UsageError("--all lists every play, so it does not go with --top or --ties")
    if plot and not search["pareto"]:
        raise click.UsageError("--plot draws a front, so it goes with --pareto; --svg draws a play")
    later = [*later_numbered(svg), *later_numbered(plot)]
    later += exported_models(export_model, *later_numbered(export_model)) if export_model else []
    read = position, search["leaves"], *models
    common.check_outputs([(svg, SVG)], *read, unnamed=later, plot=plot)
    bar = DelayedProgressBar("plays")
    answers = cpsolver.solve_each(
        setup.positions(position, common),
        objectives,
        models=models,
        top=None if everything else top or 1,
        export_model=export_model,
        progress=bar.listener,
        **search,
        **common.word_sources,
    )

    def next_answer() -> cpsolver.Answer | None:
        with bar:
            return next(answers, None)

    with closing(answers):
        for number in count(1):
            with even_if_interrupted(next_answer) as answer:
                if answer is None:
                    return
                common.show(answer, partial(answer_text, colour=has_colour()), number)
                if svg:
                    write_output(svg, cpsolver.draw(answer), SVG, number)
                if plot:
                    _plot(answer, numbered(plot, number), is_named=number == 1)
            if number == 1:  # stop the collector scanning the libraries, a 70 ms pause
                gc.freeze()


def _plot(answer: cpsolver.Answer, path: StrPath, is_named: bool) -> None:
    from cpsolver.render.plots import check_plot

    check_plot(path, is_named)
    cpsolver.plot_front(answer, path)
