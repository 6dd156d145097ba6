"""The turns that the mover can take, in compiled code's form, with the exchanges among them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from cpsolver.game import Lexicon, Play, Position, Rack, Rules
from cpsolver.lookahead.compiling import records
from cpsolver.lookahead.packed import PackedPlay
from cpsolver.lookahead.packing import placed_by, refereed


class FirstTurns(NamedTuple):
    """An array of `PackedPlay`, in which an exchange is a pass, and the tiles each exchanges."""

    plays: Any
    exchanged: Sequence[Rack]

    @classmethod
    def of(cls, position: Position, plays: Any) -> "FirstTurns":
        """These plays, and then every different exchange that the rules allow."""
        rack, sizes = position.rack, range(1, position.rules.most_exchanged(position.bag_size) + 1)
        swaps = [Rack.of(rack.alphabet, tiles) for size in sizes for tiles, _ in rack.subsets(size)]
        passes: Any = records(PackedPlay, len(swaps))
        every = np.concatenate([plays, passes], dtype=plays.dtype)
        return cls(every, [Rack.of(rack.alphabet)] * len(plays) + swaps)

    def only(self, numbers: list[int]) -> "FirstTurns":
        return FirstTurns(self.plays[numbers], [self.exchanged[number] for number in numbers])

    def numbers_of(self, turns: Iterable[Play], rules: Rules) -> list[int]:
        if not (wanted := {turn.tiles_moved for turn in turns}):
            return []
        listed = enumerate(zip(self.plays.view(np.recarray), self.exchanged, strict=True))
        return [n for n, (play, back) in listed if (placed_by(play, rules), back or None) in wanted]

    def refereed(self, number: int, position: Position, lexicon: Lexicon) -> Play:
        if back := self.exchanged[number]:
            return Play(position.board, leave=position.rack - back, exchanged=back)
        return refereed(
            self.plays.view(np.recarray)[number], position.board, position.rack, lexicon
        )
