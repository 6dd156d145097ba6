"""The CP-SAT model of the whole board before the last turn, with the skeleton pinned."""

from ortools.sat.python.cp_model import Domain, IntVar, LinearExpr

from cpsolver.engine.solver import Values, new_model
from cpsolver.game.square import Square
from cpsolver.referee.graph import groups
from cpsolver.tasks.record.automaton import line_automaton
from cpsolver.tasks.record.line import bits
from cpsolver.tasks.record.narrow import Narrowed, narrowed
from cpsolver.tasks.record.prover import GaveUp, Prover
from cpsolver.tasks.record.puzzle import Game, Puzzle, Skeleton, Spelling
from cpsolver.tasks.record.unplay import game_for

_WORDS_PER_EFFORT = 50_000
_MOST_WORDS = 1_000_000  # past this the model takes gigabytes
_BOARDS_PER_EFFORT = 2_000  # for finding an order of plays


def fill(puzzle: Puzzle, skeleton: Skeleton, prover: Prover) -> Game | None:
    """A game that ends in this skeleton, or None if there is proven to be none."""
    board = narrowed(puzzle, skeleton)
    if not board.is_possible:
        return None
    filling, all_refuted = FillingModel(puzzle, skeleton, board, prover), True
    while values := prover.solve(filling.model):
        spelling = filling.read(values)
        try:
            if game := game_for(
                puzzle, skeleton, spelling, int(prover.effort * _BOARDS_PER_EFFORT), prover.clock
            ):
                return game
        except GaveUp:
            all_refuted = False
            prover.spent += prover.effort / 4
        filling.exclude(spelling)
    if not all_refuted:
        raise GaveUp
    return None


class FillingModel:
    """Its solutions are the legal boards of one piece. Whether plays can build them is not here."""

    def __init__(self, puzzle: Puzzle, skeleton: Skeleton, board: Narrowed, prover: Prover) -> None:
        self.model, self._rules, self._board = new_model(), puzzle.rules, board
        self._fixed, self._empty = skeleton.before, puzzle.rules.alphabet.blank
        self._letters: dict[Square, IntVar] = {}
        self._holds: dict[Square, dict[int, IntVar]] = {}  # by letter, or `_empty`
        self.assign_letters()
        self.spell_words(prover)
        self.count_tiles()
        self.hang_together()

    def assign_letters(self) -> None:
        for square, domain in self._board.domains.items():
            letter = self.model.new_int_var_from_domain(Domain.from_values(bits(domain)), "")
            holds = {each: self.model.new_bool_var("") for each in bits(domain)}
            for each, literal in holds.items():
                self.model.add(letter == each).only_enforce_if(literal)
                self.model.add(letter != each).only_enforce_if(~literal)
            self._letters[square], self._holds[square] = letter, holds

    def spell_words(self, prover: Prover) -> None:
        board = self._board
        runs = {line: board.filler.runs(*board.of_line(line)) for line in board.lines}
        words = sum([run.words.bit_count() for each in runs.values() for run in each])
        if words > min(prover.effort * _WORDS_PER_EFFORT, _MOST_WORDS):
            raise GaveUp
        for line in board.lines:
            prover.clock.check()
            automaton = line_automaton(board.filler, board.of_line(line)[1], runs[line])
            self.model.add_automaton([self._letters[square] for square in line], *automaton)

    def count_tiles(self) -> None:
        spare, blanks = self._board.filler.spare, []
        free = [holds for square, holds in self._holds.items() if square not in self._fixed]
        for letter, count in enumerate(spare.counts[:-1]):
            blanks.append(self.model.new_int_var(0, spare.blanks, ""))
            uses = LinearExpr.sum([holds[letter] for holds in free if letter in holds])
            self.model.add(uses <= count + blanks[-1])
        self.model.add(LinearExpr.sum(blanks) <= spare.blanks)

    def hang_together(self) -> None:
        """Every tile, or piece of the skeleton, has a neighbour that is nearer to the start."""
        free = [
            [at]
            for at, holds in self._holds.items()
            if at not in self._fixed and list(holds) != [self._empty]
        ]
        pieces = [sorted(map(Square._make, piece)) for piece in groups(self._fixed)] + free
        piece_of = {square: number for number, piece in enumerate(pieces) for square in piece}
        deepest = len(pieces) - len(free) + len(self._board.filler.spare)
        depths = [self.model.new_int_var(0, deepest, "") for _ in pieces]
        for number, piece in enumerate(pieces):
            if self._rules.start in piece:
                continue
            ways = self._if_empty(piece[0])
            near = {piece_of[at] for square in piece for at in square.neighbours if at in piece_of}
            for other in sorted(near - {number}):
                ways.append(link := self.model.new_bool_var(""))
                self.model.add(depths[other] < depths[number]).only_enforce_if(link)
                for empty in self._if_empty(pieces[other][0]):
                    self.model.add_implication(link, ~empty)
            self.model.add_bool_or(ways)

    def exclude(self, spelling: Spelling) -> None:
        same = [holds[spelling.get(square, self._empty)] for square, holds in self._holds.items()]
        self.model.add_bool_or([~literal for literal in same])

    def read(self, values: Values) -> Spelling:
        letters = {square: values(letter) for square, letter in self._letters.items()}
        return {square: letter for square, letter in letters.items() if letter != self._empty}

    def _if_empty(self, square: Square) -> list[IntVar]:
        holds = self._holds[square]
        return [holds[self._empty]] if self._empty in holds else []
