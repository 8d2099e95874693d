"""Tables and JSON on standard output, and progress on standard error when that is a terminal."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

Cell = str | tuple[str, str]
"""Plain text, or text and its style."""

_WIDTH_OFF_TERMINAL = 160


def print_json(content: Any) -> None:
    print(json.dumps(content, default=asdict))


def _console() -> "Console":
    from rich.console import Console

    # Markup is off so that a claim's text stays text. Rich itself honours NO_COLOR.
    return Console(
        markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else _WIDTH_OFF_TERMINAL
    )


def print_heading(text: str) -> None:
    _console().print(f"\n{text}", style="bold")


def print_table(rows: Iterable[Sequence[Cell]], header: Sequence[str] = ()) -> None:
    from rich.table import Table
    from rich.text import Text

    body = [[Text(*cell) if isinstance(cell, tuple) else Text(cell) for cell in row] for row in rows]
    table = Table(box=None, show_header=bool(header), pad_edge=False)
    for title in header or [""] * max(map(len, body), default=0):
        table.add_column(Text(title), overflow="fold")
    for row in body:
        table.add_row(*row)
    console = _console()
    with console.capture() as capture:
        console.print(table)
    print(*(line.rstrip() for line in capture.get().splitlines()), sep="\n")


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """Yields a function of the work done and the total, if that is known."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # No refreshing thread: a lock that it held at a fork would stay locked in the worker.
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    options = {"auto_refresh": False, "transient": True, "redirect_stdout": False, "redirect_stderr": False}
    with Progress(*columns, console=Console(stderr=True), **options) as bar:  # type: ignore[arg-type]
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
