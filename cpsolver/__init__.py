"""A declarative Scrabble solver: ask any question about a play, get the proven best answer.

The names in `__all__` are the public API, which docs/api.md describes. Each is imported on first
use, so that scoring does not wait for OR-Tools.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cpsolver.engine.question import Objective as Objective
    from cpsolver.engine.question import maximize as maximize
    from cpsolver.engine.question import minimize as minimize
    from cpsolver.engine.slots import Slot as Slot
    from cpsolver.engine.slots import Slots as Slots
    from cpsolver.engine.terms.base import Term as Term
    from cpsolver.engine.terms.general import term as term
    from cpsolver.engine.terms.kept import kept_term as kept_term
    from cpsolver.engine.terms.weighted import Weights as Weights
    from cpsolver.engine.terms.weighted import slot_term as slot_term
    from cpsolver.engine.terms.worded import word_term as word_term
    from cpsolver.engine.variables import PlayVariables as PlayVariables
    from cpsolver.errors import Error as Error
    from cpsolver.errors import IllegalPlay as IllegalPlay
    from cpsolver.errors import InputError as InputError
    from cpsolver.errors import InternalError as InternalError
    from cpsolver.errors import Interrupted as Interrupted
    from cpsolver.formats.cgp import write_cgp as write_cgp
    from cpsolver.formats.grid import write_grid as write_grid
    from cpsolver.formats.json import to_json as to_json
    from cpsolver.formats.leavefile import save_leaves as save_leaves
    from cpsolver.formats.rulefile import load_rules as load_rules
    from cpsolver.formats.rulefile import presets as presets
    from cpsolver.formats.svg import draw as draw
    from cpsolver.formats.wordlist import load_words as load_words
    from cpsolver.game.answer import Answer as Answer
    from cpsolver.game.board import Board as Board
    from cpsolver.game.leaves import LeaveValues as LeaveValues
    from cpsolver.game.lexicon import Lexicon as Lexicon
    from cpsolver.game.play import Play as Play
    from cpsolver.game.play import Word as Word
    from cpsolver.game.position import Position as Position
    from cpsolver.game.rack import Rack as Rack
    from cpsolver.game.rules import Rules as Rules
    from cpsolver.game.square import Square as Square
    from cpsolver.tasks.check import Finding as Finding
    from cpsolver.tasks.check import Report as Report
    from cpsolver.tasks.check import check as check
    from cpsolver.tasks.compare import Comparison as Comparison
    from cpsolver.tasks.compare import compare as compare
    from cpsolver.tasks.compare_plot import plot as plot
    from cpsolver.tasks.contest import ContestAnswer as ContestAnswer
    from cpsolver.tasks.contest import contest as contest
    from cpsolver.tasks.fit_leaves import fit_leaves as fit_leaves
    from cpsolver.tasks.own_terms import terms as terms
    from cpsolver.tasks.plain import score_play as score_play
    from cpsolver.tasks.positions import load_positions as load_positions
    from cpsolver.tasks.positions import position as position
    from cpsolver.tasks.record.hunt import record as record
    from cpsolver.tasks.record.result import Record as Record
    from cpsolver.tasks.review import Review as Review
    from cpsolver.tasks.review import TurnReview as TurnReview
    from cpsolver.tasks.review import review as review
    from cpsolver.tasks.review_page import review_page as review_page
    from cpsolver.tasks.score import score as score
    from cpsolver.tasks.solve import solve as solve

_HOMES = {
    "engine.question": ["Objective", "maximize", "minimize"],
    "engine.slots": ["Slot", "Slots"],
    "engine.terms.base": ["Term"],
    "engine.terms.general": ["term"],
    "engine.terms.kept": ["kept_term"],
    "engine.terms.weighted": ["Weights", "slot_term"],
    "engine.terms.worded": ["word_term"],
    "engine.variables": ["PlayVariables"],
    "errors": ["Error", "IllegalPlay", "InputError", "InternalError", "Interrupted"],
    "formats.cgp": ["write_cgp"],
    "formats.grid": ["write_grid"],
    "formats.json": ["to_json"],
    "formats.leavefile": ["save_leaves"],
    "formats.rulefile": ["load_rules", "presets"],
    "formats.svg": ["draw"],
    "formats.wordlist": ["load_words"],
    "game.answer": ["Answer"],
    "game.board": ["Board"],
    "game.leaves": ["LeaveValues"],
    "game.lexicon": ["Lexicon"],
    "game.play": ["Play", "Word"],
    "game.position": ["Position"],
    "game.rack": ["Rack"],
    "game.rules": ["Rules"],
    "game.square": ["Square"],
    "tasks.check": ["Finding", "Report", "check"],
    "tasks.compare": ["Comparison", "compare"],
    "tasks.compare_plot": ["plot"],
    "tasks.contest": ["ContestAnswer", "contest"],
    "tasks.fit_leaves": ["fit_leaves"],
    "tasks.own_terms": ["terms"],
    "tasks.plain": ["score_play"],
    "tasks.positions": ["load_positions", "position"],
    "tasks.record.hunt": ["record"],
    "tasks.record.result": ["Record"],
    "tasks.review": ["Review", "TurnReview", "review"],
    "tasks.review_page": ["review_page"],
    "tasks.score": ["score"],
    "tasks.solve": ["solve"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'cpsolver' has no attribute {name!r}")
        return getattr(import_module(f"cpsolver.{_HOME_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
