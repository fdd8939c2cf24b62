"""A progress bar on standard error, for work that turns out to be long."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rizume.cli.output import Output
from rizume.wording import say

_QUIET_SECONDS = 0.5


class Reached(NamedTuple):
    records: int
    fraction: float | None


@contextmanager
def progress_bar(output: Output, reached: Callable[[], Reached]) -> Iterator[None]:
    """Polls `reached` from a thread of its own. Records on the terminal show progress by themselves."""
    if output.is_terminal or not sys.stderr.isatty():
        yield
        return
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=[reached, finished, say("puzzles")], daemon=True)
    painter.start()
    try:
        yield
    finally:
        finished.set()
        painter.join()


def _paint(reached: Callable[[], Reached], finished: threading.Event, unit: str) -> None:
    if finished.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        while True:
            records, fraction = reached()
            total = None if fraction is None else 1
            bar.update(task, description=f"{records:,} {unit}", completed=fraction, total=total, refresh=True)
            if finished.wait(0.1):
                return
