"""Writing to the terminal. Text from users and their files can never control it."""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click


def printable(text: str) -> str:
    """The text with control characters, line breaks among them, spelled out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def show(text: str) -> None:
    print(text, flush=True)


def warn(message: str, label: str = "warning: ") -> None:
    click.echo(f"cpsolver: {label}{printable(with_flags(message))}", err=True)


def with_flags(message: str) -> str:
    """Messages name arguments as Python does. On the command line, `any_rack=` is --any-rack."""
    message = re.sub(r"`(\w+)=(?:True)?`", lambda m: f"--{m[1].replace('_', '-')}", message)
    return re.sub(r"`(\w+)\(\)`", lambda m: f"`cpsolver {m[1].replace('_', '-')}`", message)


def table(rows: Sequence[Sequence[object]]) -> str:
    """Columns under the first row's headings, with numbers to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [
        any(isinstance(cell, int | float) for cell in column) for column in zip(*rows, strict=True)
    ]
    layout = "  ".join(
        f"{{:{'>' if right else '<'}{width}}}" for width, right in zip(widths, numeric, strict=True)
    )
    return "\n".join(layout.format(*row).rstrip() for row in cells)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def show_warnings() -> Iterator[None]:
    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            warn(record.getMessage())

    log, handler = logging.getLogger("cpsolver"), Handler()
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., None]]:
    """Gives a function of (done, total, label) that moves a bar, which only a terminal shows."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), TextColumn("left"))
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(label, total=None)

        def move(done: float, total: float | None, text: str = label) -> None:
            bar.update(task, completed=done, total=total, description=text)

        yield move
