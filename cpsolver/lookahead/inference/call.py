"""The public call `infer`."""

from math import comb

import numpy as np

from cpsolver.analysis import Inputs
from cpsolver.arguments import public
from cpsolver.errors import InputError
from cpsolver.formats.rules import LeavesLike
from cpsolver.formats.wordlist import WordsLike
from cpsolver.game import Inference, Play, Position, Rack
from cpsolver.game.containers import FrozenDict
from cpsolver.game.results import LikelyLeave
from cpsolver.lookahead.playout.driver import index_words, too_large
from cpsolver.lookahead.preconditions import check_racks
from cpsolver.referee.warnings import unfitted_leaves
from cpsolver.runtime.clock import Clock
from .likelihood import compile_inference, counts_of
from .likely_leaves import is_telling, known_and_hidden, leave_size
from .reader import RackReader

_LEAVES_WEIGHED, _LEAVES_LISTED, _LEAST_CHANCE = 50, 20, 0.001


@public
def infer(
    position: Position,
    *,
    last: str | Play | None = None,
    words: WordsLike = None,
    leaves: LeavesLike = None,
    encoding: str | None = None,
) -> Inference:
    """Estimate which tiles the other player kept, from the turn that they have just taken.

    `last` is that move, with the tiles played through marked, or "-3" for an exchange of three. A
    position from a game knows it, and also the turn before.
    """
    inputs = Inputs(None, words, leaves=leaves, encoding=encoding)
    analysis = inputs.analysis(position, inputs.question()).with_last_turn(last)
    position, lexicon = analysis.position, analysis.lexicon
    with analysis.located():
        _check(position)
    warnings = analysis.position_warnings() + analysis.log_warnings(unfitted_leaves(position.rules))
    compile_inference()
    index_words(lexicon)
    clock = Clock()
    reader, kinds = RackReader(position, lexicon), position.rules.alphabet.kinds
    prior = {kind: _prior(position, kind) for kind in sorted(set(position.unseen))}
    chances = reader.leaves.chances @ (counts_of(reader.leaves.tiles, position.rules) > 0)
    kept = (
        {kind: float(chances[kind]) for kind in prior}
        if is_telling(position.other_turns)
        else prior
    )
    return Inference(
        position=position,
        last=position.other_turns[0].notation,
        size=leave_size(position),
        kept=FrozenDict((kinds[kind], round(chance, 4)) for kind, chance in kept.items()),
        prior=FrozenDict((kinds[kind], round(chance, 4)) for kind, chance in prior.items()),
        leaves=_likeliest(reader, position),
        seconds=clock.elapsed,
        word_list=lexicon.name,
        warnings=warnings,
    )


def _check(position: Position) -> None:
    if len(position.scores) != 2:
        raise InputError(f"an inference is for two players, and this has {len(position.scores)}")
    if not position.other_turns:
        raise InputError(
            "the other player's last turn is not known: give it with `last=`, as in 8G (CAT)S, or"
            " -3 for an exchange of three"
        )
    if fault := too_large(position.rules):
        raise InputError(f"for an inference, {fault}")
    if not position.empty_bag:
        check_racks(position)


def _prior(position: Position, kind: int) -> float:
    """The chance that a random leave has at least one tile of this kind."""
    known, hidden = known_and_hidden(position)
    free, others = leave_size(position) - len(known), len(hidden) - hidden.counts[kind]
    return 1.0 if known.counts[kind] else 1 - comb(others, free) / comb(len(hidden), free)


def _likeliest(reader: RackReader, position: Position) -> tuple[LikelyLeave, ...]:
    leaves, chances = reader.likeliest(_LEAVES_WEIGHED)
    numbers = np.argsort(-chances, kind="stable")[:_LEAVES_LISTED]
    listed = zip(leaves[numbers].tolist(), chances[numbers].round(4).tolist(), strict=True)
    alphabet = position.rules.alphabet
    return tuple(LikelyLeave(Rack.of(alphabet, x), p) for x, p in listed if p >= _LEAST_CHANCE)
