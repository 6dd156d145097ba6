"""How the search's memory is shared out, and the part that all its threads use."""

import threading
from typing import Any

import numpy as np

from cpsolver.lookahead.compiling import records
from cpsolver.lookahead.endgame.heap import MOST_PLAYS
from cpsolver.lookahead.endgame.state import LinePlays, Proven
from cpsolver.lookahead.endgame.table import copy_table
from cpsolver.lookahead.pieces import PackedPlay

_FIRST_ENTRIES, _MOST_LINES = 1 << 16, 1 << 19


class Memory:
    def __init__(self, megabytes: int, threads: int) -> None:
        room = megabytes << 20
        self._most_entries = _power_of_two(room // 2 // _bytes(Proven))
        self._most_lines = min(
            _MOST_LINES, _power_of_two(room // 16 // threads // _bytes(LinePlays))
        )
        self.plays = min(MOST_PLAYS, room * 3 // 8 // threads // (_bytes(PackedPlay) + 8))
        self.table = records(Proven, min(_FIRST_ENTRIES, self._most_entries))
        self.busy: Any = np.zeros(1 << 12, np.int64)
        self._growing = threading.Lock()

    @property
    def lines(self) -> int:
        """How many lines' plays each thread keeps track of."""
        return min(self._most_lines, len(self.table))

    def expect(self, nodes: int) -> None:
        """The table starts small, since most endgames take less time than clearing a large one."""
        with self._growing:
            size = min(self._most_entries, _power_of_two(4 * nodes))
            if size > len(self.table):
                larger = records(
                    Proven, self._most_entries if 8 * size > self._most_entries else size
                )
                copy_table(self.table, larger)
                self.table = larger


def _bytes(kind: type) -> int:
    return int(np.asarray(records(kind, 1)).itemsize)


def _power_of_two(most: int) -> int:
    return 1 << max(1, most.bit_length() - 1)
