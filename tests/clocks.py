"""A clock that a test controls, to stop a search at a point of its choosing; and waiting."""

import math
import sys
import time
from collections import defaultdict


class StoppingTime:
    """Stands still for so many readings. Then the limit has passed, or Ctrl-C is pressed."""

    def __init__(self, monkeypatch, readings=math.inf, ctrl_c=False):
        self.left, self.ctrl_c, self.places = readings, ctrl_c, []
        monkeypatch.setattr("cpsolver.runtime.clock.time", self)

    def monotonic(self):
        frame = sys._getframe(1)
        while frame.f_code.co_filename.endswith("clock.py"):
            frame = frame.f_back
        self.places.append((frame.f_code, frame.f_lineno, frame.f_back.f_code))
        self.left -= 1
        if self.ctrl_c and self.left == -1:
            raise KeyboardInterrupt
        return 0.0 if self.left >= 0 or self.ctrl_c else 1e9

    def spread_out(self, most):
        """Some readings from each place in the code that read the clock, its first and last too."""
        by_place = defaultdict(list)
        for number, place in enumerate(self.places):
            by_place[place].append(number)
        chosen = [(*each[:: len(each) // most + 1], each[-1]) for each in by_place.values()]
        return sorted({number for each in chosen for number in each} - {0})


def eventually(condition):
    """Only a test that fails waits the whole minute."""
    for _ in range(6000):
        if condition():
            return True
        time.sleep(0.01)
    return False
