"""Progress on standard error: a bar in a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

from ossicle.evaluation import Progress

_FIRST_LINE_S, _NEXT_LINE_S = 3.0, 15.0
_BAR_EVERY_S = 0.1


def show_progress() -> AbstractContextManager[Progress]:
    return _bar() if sys.stderr.isatty() else _lines()


def _played(done_s: float, total_s: float) -> str:
    done, total = (timedelta(seconds=round(seconds)) for seconds in (done_s, total_s))
    return f"Played {done} of {total}"


@contextmanager
def _lines() -> Iterator[Progress]:
    due, latest = 0.0, (0.0, 0.0)

    def show() -> None:
        if latest[1]:
            print(f"{_played(*latest)} ({latest[0] / latest[1]:.0%})", file=sys.stderr)

    def update(done_s: float, total_s: float) -> None:
        nonlocal due, latest
        latest, now = (done_s, total_s), time.monotonic()
        due = due or now + _FIRST_LINE_S
        if now > due:
            due = now + _NEXT_LINE_S
            show()

    yield update
    show()


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import console, progress  # slow to import

    columns = (progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn())
    bar = progress.Progress(
        "{task.description}",
        *columns,
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    task, due = bar.add_task("Starting", total=None), 0.0

    def update(done_s: float, total_s: float) -> None:
        nonlocal due
        if time.monotonic() > due or done_s >= total_s:
            due = time.monotonic() + _BAR_EVERY_S
            text = _played(done_s, total_s)
            bar.update(task, completed=done_s, total=total_s or None, description=text)

    with bar:
        yield update
