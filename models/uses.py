"""Which tiles a play spends."""

from cpsolver import Slots, Weights, slot_term


@slot_term
def uses(slots: Slots, letter: str) -> Weights:
    """The number of real tiles of a letter placed, as in uses('Q')."""
    return Weights({letter: 1})


@slot_term
def blanks(slots: Slots) -> Weights:
    """The number of blanks placed."""
    return Weights({"?": 1})
