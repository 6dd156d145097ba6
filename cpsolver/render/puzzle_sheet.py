"""Composed puzzles as a sheet to print."""

from cpsolver.arguments import public
from cpsolver.puzzles.compose.call import Composition
from .pages import filled
from .puzzle_text import key_text, task_text
from .svg import premium_label


@public
def puzzle_sheet(composition: Composition) -> str:
    """HTML in black and white, with the answers on a last page of their own."""
    parts = {"task": task_text, "key": key_text, "premium": premium_label}
    return filled(
        "puzzle_sheet.html", composition=composition, puzzles=composition.puzzles, **parts
    )
