"""Keeping Ctrl-C out of places where it would do harm."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def ctrl_c_handled_by(handler: Callable[..., object] | signal.Handlers) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """It takes effect at the end."""
    pressed: list[object] = []
    with ctrl_c_handled_by(lambda number, _: pressed.append(number)):
        yield
    if pressed:
        signal.raise_signal(signal.SIGINT)
