"""Progress on standard error: a bar on a terminal, and an occasional line in a log file."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, Self, TypeVar

T = TypeVar("T")

QUIET_SECONDS = 1.5
LOG_SECONDS = 10.0
_SHARE = "{desc}: {percentage:3.0f}% |{bar:24}| {remaining} left"
_COUNT = "{desc}: {n:,} in {elapsed}"
_open: list["Progress"] = []


def current() -> str | None:
    """The step that is running, for a server to tell those who wait for it."""
    if not (steps := _open[-1:]):
        return None
    label, done, total = steps[0].label, steps[0].done, steps[0].total
    return f"{label}: {100 * done // total}%" if total and done <= total else f"{label}: {done:,}"


class Progress:
    """A step that ends quickly shows nothing, and does not wait for tqdm to be imported."""

    def __init__(self, label: str, total: int | None = None) -> None:
        self.label, self.total, self.done = label, total or None, 0
        self._start = time.monotonic()
        self._due = self._start + QUIET_SECONDS
        self._bar: Any = None
        self._first: tuple[float, int] | None = None

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        now = time.monotonic()
        # The first items take the start-up's time, so the rate is measured from their end.
        if self._first is None:
            self._first = now, self.done
        elif now >= self._due:
            self._show(now, (self.done - self._first[1]) / max(now - self._first[0], 1e-3))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def __enter__(self) -> Self:
        _open.append(self)
        return self

    def __exit__(self, *error: object) -> None:
        _open.remove(self)
        self.close()

    def _show(self, now: float, rate: float) -> None:
        from tqdm import tqdm

        total = self.total if self.total and self.done <= self.total else 0
        shape = _SHARE if total else _COUNT
        line = tqdm.format_meter(
            self.done, total, now - self._start, None, self.label, True, rate=rate, bar_format=shape
        )
        if sys.stderr.isatty():
            if self._bar is None:
                self._bar = tqdm(bar_format="{desc}", leave=False, dynamic_ncols=True)
            self._bar.set_description_str(line)
            self._due = now + 0.2
        else:
            print(line, file=sys.stderr, flush=True)
            self._due = now + LOG_SECONDS


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with Progress(label, total) as progress:
        for item in items:
            yield item
            progress.advance()
