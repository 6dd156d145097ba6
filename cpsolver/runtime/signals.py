"""Ctrl-C, and SIGTERM, which a command takes for the same."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def handled_by(handler: Callable[..., object] | signal.Handlers, *numbers: int) -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # which alone gets signals
            for number in numbers:
                if signal.getsignal(number) is not None:  # or else it could not be put back
                    stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """It takes effect at the end."""
    pressed: list[int] = []
    try:
        with handled_by(lambda number, _: pressed.append(number), signal.SIGINT, signal.SIGTERM):
            yield
    finally:
        if pressed:
            signal.raise_signal(pressed[0])
