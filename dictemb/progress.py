"""Progress on standard error: a bar on a terminal, and an occasional line in a log file."""

import sys
import time
from collections.abc import Iterable, Iterator
from types import TracebackType
from typing import Self, TypeVar

T = TypeVar("T")

QUIET_SECONDS = 1.5
LOG_SECONDS = 10.0
BAR_WIDTH = 24


class Progress:
    """Shows nothing for a step that ends quickly."""

    def __init__(self, label: str, total: int | None = None) -> None:
        self.label, self.total, self.done = label, total, 0
        self._start = time.monotonic()
        self._due = self._start + QUIET_SECONDS
        self._drawn = 0

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        if (now := time.monotonic()) >= self._due:
            self._show(now)

    def close(self) -> None:
        if self._drawn:
            print("\r" + " " * self._drawn + "\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def _show(self, now: float) -> None:
        elapsed = now - self._start
        line = f"{self.label}: {self.done:,} in {elapsed:.0f} s"
        # An estimate from the first few items would mostly measure the start-up.
        if self.total and self.done >= self.total / 200:
            share = min(self.done / self.total, 1.0)
            bar = ("#" * round(share * BAR_WIDTH)).ljust(BAR_WIDTH, ".")
            line = f"{self.label}: [{bar}] {share:.0%}, {elapsed * (1 - share) / share:.0f} s left"
        if sys.stderr.isatty():
            print("\r" + line.ljust(self._drawn), end="", file=sys.stderr, flush=True)
            self._drawn, self._due = len(line), now + 0.2
        else:
            print(line, file=sys.stderr, flush=True)
            self._due = now + LOG_SECONDS


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with Progress(label, total) as progress:
        for item in items:
            yield item
            progress.advance()
