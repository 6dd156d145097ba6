"""Warnings about a position or a play that is odd, though puzzles and real games can be so."""

from cpsolver.game import Lexicon, Play, Position, Rules
from cpsolver.game.rack import Rack, shortfall
from .graph import unlisted_runs
from .judge import word_fault


def borrowed_leaves(rules: Rules) -> list[str]:
    """A warning if these rules' leave values were fitted for another game."""
    if rules.leaves is None or rules.leaves.rules_digest in ("", rules.digest):
        return []
    return [
        "the leave values were fitted for these tiles under other rules, such as another board or"
        " bonus, and may be off: make some with `fit_leaves()`, and give them with `leaves=`"
    ]


def unfitted_leaves(rules: Rules) -> list[str]:
    """For looking ahead: the same, or a warning if there are no leave values at all."""
    if rules.leaves is not None:
        return borrowed_leaves(rules)
    return [
        f"no leave values are fitted for the {rules.name} tiles, so players are taken to play for"
        " the score alone: make some with `fit_leaves()`, and give them with `leaves=`"
    ]


def position_oddities(position: Position, lexicon: Lexicon) -> list[str]:
    board, tiles = position.board, position.board.spent + position.rack
    tiles = tiles + position.opponent if position.opponent else tiles
    found = _surplus("position", tiles, board.rules)
    if runs := unlisted_runs(board, lexicon):
        words = [lexicon.spell(board.tiles[square].letter for square in run) for run in runs]
        found.append(f"on the board but not in the word list: {', '.join(words)}")
    return found


def unmarked_tiles(last: Play, lexicon: Lexicon) -> list[str]:
    """A warning if a move seems to have been lifted from the board with some older tiles."""
    board, later = last.board, unlisted_runs(last.after, lexicon)
    runs = [run for run in unlisted_runs(board, lexicon) if run not in later]
    if not runs:
        return []
    words = ", ".join(lexicon.spell(board.tiles[square].letter for square in run) for run in runs)
    return [
        f"{last.notation} is read as placing {len(last.placed)} tiles, so the board before it had"
        f" {words}, which the word list lacks: mark any tile that it was played through"
    ]


def play_oddities(play: Play, rack: Rack | None, lexicon: Lexicon | None) -> list[str]:
    found = _surplus("board", play.after.spent, play.board.rules)
    found += [shortfall(rack, play.spent)] if rack else []
    found += [word_fault(play, lexicon)] if lexicon is not None else []
    return list(filter(None, found))


def left_out_warning(play: Play) -> str:
    return f"{play.notation} does not meet the conditions, and is left out"


def beyond_the_set(play: Play) -> Rack:
    """The tiles of a play of which every copy in the set was on the board already."""
    return play.spent - (play.board.rules.bag - play.board.spent)


def _surplus(holder: str, tiles: Rack, rules: Rules) -> list[str]:
    extra = tiles - rules.bag
    return [f"the {holder} has more tiles than the set holds: {extra} too many"] if extra else []
