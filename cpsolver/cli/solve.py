import gc
from contextlib import closing
from functools import partial
from itertools import count
from typing import Any

import click

import cpsolver
from cpsolver import limits
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.setup import Setup, setup_options
from cpsolver.cli.terminal import has_colour, show
from cpsolver.errors import even_if_interrupted
from cpsolver.formats.outputs import all_numbered, exported_models, numbered, write_file


@click.command(cls=Command)
@click.argument("position", required=False)
@options.objective_options()
@click.option("--require", multiple=True, metavar="EXPR", help="A condition; may be repeated.")
@options.models_option
@options.leaves_option
@click.option("--top", type=click.IntRange(1, limits.TOP), metavar="N", help="The best N plays.")
@click.option("--ties", is_flag=True, help="Every play that ties with the best, or with the Nth.")
@click.option("--all", "everything", is_flag=True, help="Every legal play.")
@click.option("--any-rack", is_flag=True, help="Choose the rack too; --rack is the part known.")
@click.option("--exchanges", is_flag=True, help="Weigh swapping tiles too.")
@click.option("--replies", is_flag=True, help="Show the highest reply that each play allows.")
@click.option("--whole-board", is_flag=True, help="Solve one model of every placement (slower).")
@options.time_limit_option
@options.svg_option
@click.option("--export-model", metavar="FOLDER", help="Write the CP-SAT models that are solved.")
@options.jobs_option
@common_options
@setup_options
def solve(
    common: Common,
    setup: Setup,
    position: str | None,
    objectives: list[tuple[str, bool]],
    models: tuple[str, ...],
    top: int | None,
    everything: bool,
    svg: str | None,
    export_model: str | None,
    **search: Any,
) -> None:
    """Find the best play, and prove it.

    POSITION is a file, or - for standard input: a grid, a GCG game, or CGP with one position to a
    line. Without one the board is empty. `cpsolver terms` lists what an EXPR can use.

    \b
    Examples:
      cpsolver solve --after "8G CAT" --rack "SAZER?T" --top 5
      cpsolver solve --rack "AEINRS?" --maximize "score - 25*blanks"
      cpsolver solve --rack RETAINS --require "matches('*ST*') and tiles <= 5"
      cpsolver solve --after "8G CAT" --any-rack
    """
    from cpsolver.render.text import answer_text

    if everything and (top or search["ties"]):
        raise click.UsageError("--all lists every play, so it does not go with --top or --ties")
    outputs = all_numbered(svg) if svg else []
    outputs += exported_models(*all_numbered(export_model)) if export_model else []
    common.check_outputs(outputs, position, search["leaves"], *models)
    answers = cpsolver.solve_each(
        setup.positions(position, common.rules, common.encoding),
        [cpsolver.Objective(*objective) for objective in objectives],
        words=common.words,
        models=models,
        top=None if everything else top or 1,
        export_model=export_model,
        encoding=common.encoding,
        **search,
    )
    colour = has_colour()
    with closing(answers):
        for number in count(1):
            with even_if_interrupted(partial(next, answers, None)) as answer:
                if answer is None:
                    return
                gap = "\n" * (number > 1)
                show(cpsolver.to_json(answer) if common.json else gap + answer_text(answer, colour))
                if svg:
                    write_file(numbered(svg, number), cpsolver.draw(answer))
            if number == 1:  # the libraries are here to stay, and scanning them makes a 70 ms pause
                gc.freeze()
