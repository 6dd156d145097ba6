"""A declarative Scrabble solver: ask any question about a play, get the proven best answer.

The names in `__all__` are the public API, which docs/api.md describes. Each is imported on first
use, so that scoring does not wait for OR-Tools.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cpsolver.errors import Error as Error
    from cpsolver.errors import IllegalPlay as IllegalPlay
    from cpsolver.errors import InputError as InputError
    from cpsolver.errors import InternalError as InternalError
    from cpsolver.errors import Interrupted as Interrupted
    from cpsolver.experiments.compare import Comparison as Comparison
    from cpsolver.experiments.compare import compare as compare
    from cpsolver.experiments.fit_leaves import fit_leaves as fit_leaves
    from cpsolver.formats.cgp import write_cgp as write_cgp
    from cpsolver.formats.grid import write_grid as write_grid
    from cpsolver.formats.json import to_json as to_json
    from cpsolver.formats.leavefile import save_leaves as save_leaves
    from cpsolver.formats.positions import load_positions as load_positions
    from cpsolver.formats.positions import position as position
    from cpsolver.formats.rulefile import load_rules as load_rules
    from cpsolver.formats.rulefile import presets as presets
    from cpsolver.formats.wordlist import load_words as load_words
    from cpsolver.game.answer import Answer as Answer
    from cpsolver.game.board import Board as Board
    from cpsolver.game.leave_values import LeaveValues as LeaveValues
    from cpsolver.game.lexicon import Lexicon as Lexicon
    from cpsolver.game.play import Play as Play
    from cpsolver.game.play import Word as Word
    from cpsolver.game.position import Position as Position
    from cpsolver.game.rack import Rack as Rack
    from cpsolver.game.rules import Rules as Rules
    from cpsolver.game.square import Square as Square
    from cpsolver.puzzles.contest import ContestAnswer as ContestAnswer
    from cpsolver.puzzles.contest import contest as contest
    from cpsolver.puzzles.plain import score_play as score_play
    from cpsolver.puzzles.record.hunt import record as record
    from cpsolver.puzzles.record.result import Record as Record
    from cpsolver.questions.own_terms import terms as terms
    from cpsolver.questions.question import Objective as Objective
    from cpsolver.questions.question import maximize as maximize
    from cpsolver.questions.question import minimize as minimize
    from cpsolver.questions.term import Term as Term
    from cpsolver.render.plots import plot as plot
    from cpsolver.render.review_page import review_page as review_page
    from cpsolver.render.svg import draw as draw
    from cpsolver.solver.candidates.slots import Slot as Slot
    from cpsolver.solver.candidates.slots import Slots as Slots
    from cpsolver.solver.cpsat.variables import PlayVariables as PlayVariables
    from cpsolver.solver.measures.general import term as term
    from cpsolver.solver.measures.kept import kept_term as kept_term
    from cpsolver.solver.measures.weighted import Weights as Weights
    from cpsolver.solver.measures.weighted import slot_term as slot_term
    from cpsolver.solver.measures.worded import word_term as word_term
    from cpsolver.solver.solve import solve as solve
    from cpsolver.study.check import Finding as Finding
    from cpsolver.study.check import Report as Report
    from cpsolver.study.check import check as check
    from cpsolver.study.review import Review as Review
    from cpsolver.study.review import TurnReview as TurnReview
    from cpsolver.study.review import review as review
    from cpsolver.study.score import score as score

_HOMES = {
    "questions.question": ["Objective", "maximize", "minimize"],
    "solver.candidates.slots": ["Slot", "Slots"],
    "questions.term": ["Term"],
    "solver.measures.general": ["term"],
    "solver.measures.kept": ["kept_term"],
    "solver.measures.weighted": ["Weights", "slot_term"],
    "solver.measures.worded": ["word_term"],
    "solver.cpsat.variables": ["PlayVariables"],
    "errors": ["Error", "IllegalPlay", "InputError", "InternalError", "Interrupted"],
    "formats.cgp": ["write_cgp"],
    "formats.grid": ["write_grid"],
    "formats.json": ["to_json"],
    "formats.leavefile": ["save_leaves"],
    "formats.rulefile": ["load_rules", "presets"],
    "render.svg": ["draw"],
    "formats.wordlist": ["load_words"],
    "game.answer": ["Answer"],
    "game.board": ["Board"],
    "game.leave_values": ["LeaveValues"],
    "game.lexicon": ["Lexicon"],
    "game.play": ["Play", "Word"],
    "game.position": ["Position"],
    "game.rack": ["Rack"],
    "game.rules": ["Rules"],
    "game.square": ["Square"],
    "study.check": ["Finding", "Report", "check"],
    "experiments.compare": ["Comparison", "compare"],
    "render.plots": ["plot"],
    "puzzles.contest": ["ContestAnswer", "contest"],
    "experiments.fit_leaves": ["fit_leaves"],
    "questions.own_terms": ["terms"],
    "puzzles.plain": ["score_play"],
    "formats.positions": ["load_positions", "position"],
    "puzzles.record.hunt": ["record"],
    "puzzles.record.result": ["Record"],
    "study.review": ["Review", "TurnReview", "review"],
    "render.review_page": ["review_page"],
    "study.score": ["score"],
    "solver.solve": ["solve"],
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
