import click

import cpsolver
from cpsolver.cli.common import Common, common_options
from cpsolver.cli.parsing import Command
from cpsolver.cli.terminal import show
from cpsolver.render.columns import table


@click.command(cls=Command)
@common_options
def rules(common: Common) -> None:
    """List the rule sets.

    With --rules FILE, that file is checked and listed too.
    """
    known = map(cpsolver.load_rules, [*cpsolver.presets(), common.rules])
    listed = [_summary(each) for _, each in dict.fromkeys((each.name, each) for each in known)]
    if common.json:
        show("\n".join(map(cpsolver.to_json, listed)))
    else:
        show(table([list(listed[0]), *(list(summary.values()) for summary in listed)]))


def _summary(rules: cpsolver.Rules) -> dict[str, object]:
    return {
        "name": rules.name,
        "board": f"{rules.height}x{rules.width}",
        "tiles": len(rules.bag),
        "blanks": rules.bag.blanks,
        "rack_size": rules.rack_size,
        "most_tiles": rules.most_tiles,
        "bingo_bonus": rules.bingo_bonus,
        "exchange_limit": rules.exchange_limit,
        "scoreless_turns": rules.scoreless_turns,
        "words": rules.words.name if rules.words else "needs --words",
    }
