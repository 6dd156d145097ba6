import click

from cpsolver.cli import options
from cpsolver.cli.options import Common
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import show, table
from cpsolver.formats.rulefile import load_rules, presets
from cpsolver.game.rules import Rules


@click.command(cls=Command)
@options.common_options
def rules(common: Common) -> None:
    """List the rule sets.

    With --rules FILE, that file is checked and listed too.
    """
    from cpsolver.formats.json import to_json

    listed = [_summary(each) for each in dict.fromkeys([*map(load_rules, presets()), common.rules])]
    if common.json:
        show("\n".join(map(to_json, listed)))
    else:
        show(table([list(listed[0]), *(list(summary.values()) for summary in listed)]))


def _summary(rules: Rules) -> dict[str, object]:
    return {
        "name": rules.name,
        "board": f"{rules.height}x{rules.width}",
        "tiles": len(rules.bag),
        "blanks": rules.bag.blanks,
        "rack_size": rules.rack_size,
        "bingo_bonus": rules.bingo_bonus,
        "words": rules.words.name if rules.words else "needs --words",
    }
