"""What each square can hold before the last turn. Most skeletons leave some square with nothing."""

from collections.abc import Callable
from functools import lru_cache

from cpsolver.game.alphabet import GAP
from cpsolver.game.rack import Rack
from cpsolver.game.square import Square
from cpsolver.puzzles.record.line import LineDomains, LineFiller
from cpsolver.puzzles.record.puzzle import Puzzle, Skeleton
from cpsolver.runtime.clock import Clock

Line = tuple[Square, ...]

_REACHES = (1, 2, 3, 5)


class Narrowed:
    """Strikes out what a row or a column has no use for, until nothing more can go."""

    def __init__(self, puzzle: Puzzle, skeleton: Skeleton, filler: LineFiller) -> None:
        rules = self._rules = puzzle.rules
        self.filler, self._fixed, empty = filler, skeleton.before, filler.empty
        self.lines = [*rules.squares, *zip(*rules.squares, strict=True)]
        self.domains = {
            square: filler.any_letter | empty for row in rules.squares for square in row
        }
        self.domains |= {square: empty for square in skeleton.clear if rules.has(square)}
        self.domains |= {square: 1 << letter for square, letter in self._fixed.items()}
        self.domains[rules.start] &= ~empty
        self.is_possible = all(self.domains.values()) and self._narrow()

    def of_line(self, line: Line) -> tuple[bytes, LineDomains]:
        pattern = bytes([self._fixed.get(square, GAP) for square in line])
        return pattern, tuple([self.domains[square] for square in line])

    def _narrow(self) -> bool:
        changed = list(self._fixed)
        while changed:
            rows, columns = map(set, zip(*changed, strict=True))
            changed = []
            for number in [*sorted(rows), *sorted(self._rules.height + n for n in columns)]:
                line = self.lines[number]
                for square, new in zip(
                    line, self.filler.narrowed(*self.of_line(line)), strict=True
                ):
                    if not new:
                        return False
                    if new != self.domains[square]:
                        self.domains[square] = new
                        changed.append(square)
            for square in self._cut_off():
                if not self.domains[square] & self.filler.empty:
                    return False
                self.domains[square] = self.filler.empty
                changed.append(square)
        return True

    def _cut_off(self) -> set[Square]:
        """The squares that could take a tile, but that no chain of tiles can join to the start."""
        apart = {square for square, domain in self.domains.items() if domain != self.filler.empty}
        reached = [self._rules.start]
        apart.discard(self._rules.start)
        for square in reached:
            near = apart.intersection(square.neighbours)
            apart -= near
            reached += near
        return apart


def narrowed_by_spare_tiles(puzzle: Puzzle, skeleton: Skeleton) -> Narrowed:
    spare = skeleton.spare(puzzle.rules, {}) or Rack.of(puzzle.rules.alphabet)
    return Narrowed(puzzle, skeleton, LineFiller(puzzle.lexicon, spare))


def fault_in(puzzle: Puzzle, skeleton: Skeleton, clock: Clock) -> Skeleton | None:
    """If narrowing refutes a skeleton, as little of it as is to blame."""
    tests: list[Callable[[Skeleton], Narrowed]] = [
        lambda part: Narrowed(puzzle, part, _unlimited(puzzle)),  # quicker, and blames fewer
        lambda part: narrowed_by_spare_tiles(puzzle, part),
    ]
    for test in tests:
        if not test(skeleton).is_possible:
            nearer = map(skeleton.within, _REACHES)
            skeleton = next((part for part in nearer if not test(part).is_possible), skeleton)
            for tile in reversed(range(len(skeleton.crosses))):
                clock.check()
                if not test(part := skeleton.with_cross(tile, None)).is_possible:
                    skeleton = part
            return skeleton
    return None


@lru_cache(maxsize=1)
def _unlimited(puzzle: Puzzle) -> LineFiller:
    """With a blank for every square. Skeletons share most of their lines, so it recalls many."""
    rules = puzzle.rules
    blanks = [rules.alphabet.blank] * max(rules.height, rules.width)
    return LineFiller(puzzle.lexicon, Rack.of(rules.alphabet, blanks))
