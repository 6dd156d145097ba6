import click

import cpsolver
from cpsolver.cli import options
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import show
from cpsolver.render.columns import table


@click.command(cls=Command)
@options.models_option
@common_options
def terms(common: Common, models: tuple[str, ...]) -> None:
    """List the terms that objectives and conditions can use."""
    known = cpsolver.terms(models, encoding=common.encoding).values()
    if common.json:
        for term in known:
            described = {"name": term.name, "parameters": term.parameters, "meaning": term.meaning}
            show(cpsolver.to_json(described))
    else:
        show(table([(term.usage, term.meaning) for term in known]))
