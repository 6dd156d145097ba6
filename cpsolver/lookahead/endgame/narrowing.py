"""From tests that say yes or no to the best play and its exact gain."""

import numpy as np

from cpsolver.lookahead.endgame.searcher import Choices, Searcher
from cpsolver.solver.arrays import Ints


def bounds_on_best(choices: Choices, numbers: Ints) -> tuple[int, int]:
    return int(choices.low[numbers].max()), int(choices.high[numbers].max())


def best_of(searcher: Searcher, choices: Choices, numbers: Ints, guess: int) -> int:
    """The best of these plays, once its bounds meet. Goals move out from the guess, ever faster."""
    stride = 0
    low, high = bounds_on_best(choices, numbers)
    while low < high:
        found = searcher.first_to_reach(choices, numbers, min(max(guess, low + 1), high))
        if found is not None:
            numbers[:] = np.append(found, numbers[numbers != found])
        low, high = bounds_on_best(choices, numbers)
        step = min(stride, (high - low) // 2)
        guess, stride = high - step if found is None else low + 1 + step, 2 * stride + 1
    return int(numbers[choices.low[numbers].argmax()])
