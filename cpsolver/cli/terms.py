import click

from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import show, table


@click.command(cls=Command)
@options.models_option
@options.common_options
def terms(common: Common, models: tuple[str, ...]) -> None:
    """List the terms that objectives and conditions can use."""
    from cpsolver.formats.json import to_json
    from cpsolver.questions import own_terms
    from cpsolver.questions.algebra import Call

    known = own_terms.terms(own_terms.own_terms(models, common.encoding))
    if common.json:
        for name, term in known.items():
            show(to_json({"name": name, "parameters": term.parameters, "meaning": term.meaning}))
    else:
        show(table([(Call(name, term.parameters), term.meaning) for name, term in known.items()]))
