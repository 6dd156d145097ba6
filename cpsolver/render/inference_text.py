"""What the other player probably kept, as text for people."""

from cpsolver.game import Inference
from cpsolver.game.position import SeenTurn
from .tables import counted, table
from .text import board_text

_TILES_SHOWN, _LEAVES_SHOWN = 5, 6
_LEAST_CHANGE = 0.01


def inference_text(inference: Inference, colour: bool) -> str:
    board = board_text(inference.position, None, inference.word_list, colour)
    last, known = turn_text(inference.position.other_turns[0]), inference.position.opponent
    if not inference.size:
        return f"{board}\n\nAfter {last}, the other player kept no tiles."
    heading = f"After {last}, the other player kept {counted(inference.size, 'tile')}."
    heading += f" The other rack is known to hold {known}." if known else ""
    parts = [
        board,
        f"{heading}\nThe chances of each tile are estimates.",
        _changes_table(inference),
    ]
    if listed := [f"{leave} {chance:.1%}" for leave, chance in inference.leaves[:_LEAVES_SHOWN]]:
        parts.append(f"The likeliest leaves: {', '.join(listed)}")
    return "\n\n".join(parts)


def turn_text(turn: SeenTurn) -> str:
    if turn.play.placed:
        return f"{turn.notation}, which placed {counted(len(turn.play.placed), 'tile')}"
    return f"an exchange of {turn.exchanged}" if turn.exchanged else "a turn with no play"


def telling_tiles(inference: Inference) -> tuple[list[str], list[str]]:
    """The tiles whose chances rose most, and those whose chances fell most."""
    changes = {tile: chance - inference.prior[tile] for tile, chance in inference.kept.items()}
    ranked = sorted(changes, key=lambda tile: -changes[tile])
    risen = [tile for tile in ranked if changes[tile] >= _LEAST_CHANGE][:_TILES_SHOWN]
    fallen = [tile for tile in ranked if changes[tile] <= -_LEAST_CHANGE][-_TILES_SHOWN:]
    return risen, fallen


def _changes_table(inference: Inference) -> str:
    risen, fallen = telling_tiles(inference)
    if not risen + fallen:
        return "That turn changes no tile's chance."
    rows: list[tuple[object, ...]] = [("tile", "kept", "by chance", "change")]
    for tile in risen + fallen:
        kept, prior = inference.kept[tile], inference.prior[tile]
        rows.append((tile, f"{kept:4.0%}", f"{prior:4.0%}", f"{100 * (kept - prior):+3.0f}"))
    return table(rows)
