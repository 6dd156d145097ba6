"""What a simulation needs of the rules: a size that fits, leave values, and chances of winning."""

from cpsolver.errors import InputError
from cpsolver.formats.winfile import WinsLike, borrowed_wins, fitted_wins
from cpsolver.game.rules import Rules
from cpsolver.game.win_chances import WinChances
from cpsolver.lookahead.playout.setting_up import too_large


def check_size(rules: Rules) -> None:
    if fault := too_large(rules):
        raise InputError(f"for a simulation, {fault}")


def chances_for(rules: Rules, wins: WinsLike, encoding: str | None) -> tuple[WinChances, list[str]]:
    """The chances to judge by, and a warning for each part of the model that is not fitted."""
    check_size(rules)
    chances, warnings = fitted_wins(rules, wins, encoding), []
    if rules.leaves is None:
        warnings.append(
            f"no leave values are fitted for the {rules.name} tiles, so rollouts play for the score"
            " alone: make some with `fit_leaves()`, and give them with `leaves=`"
        )
    if chances is None:
        chances, warning = borrowed_wins(rules)
        warnings.append(warning)
    return chances, warnings
