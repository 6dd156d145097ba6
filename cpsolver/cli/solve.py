from typing import Any

import click

from cpsolver import limits
from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command


@click.command(cls=Command)
@click.argument("position", required=False)
@options.position_options
@options.objective_options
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
@options.common_options
def solve(
    common: Common,
    position: str | None,
    cgp: str | None,
    turn: int | None,
    after: tuple[str, ...],
    rack: str | None,
    objectives: list[tuple[str, bool]],
    require: tuple[str, ...],
    models: tuple[str, ...],
    top: int | None,
    everything: bool,
    svg: str | None,
    export_model: str | None,
    jobs: int,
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
    from cpsolver.cli.answering import Answerer
    from cpsolver.formats.positions import Setup
    from cpsolver.questions.own_terms import own_terms
    from cpsolver.questions.question import Objective, Question
    from cpsolver.solver.search.answering import Options

    if everything and (top or search["ties"]):
        raise click.UsageError("--all lists every play, so it does not go with --top or --ties")
    ranked = [Objective(*objective) for objective in objectives]
    question = Question(ranked, require, own_terms(models, common.encoding))
    wanted = Options(top=None if everything else top or 1, **search)
    setup = Setup(common.rules, rack, after, turn)
    answerer = Answerer(common, setup, question, wanted, svg, export_model)
    common.check_outputs(answerer.outputs(), position, *models)
    answerer.answer_all(common.entries(position, cgp), jobs)
