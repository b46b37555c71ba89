"""The time that a run has taken, over all its legs."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

STAGES = ("prepare", "pretrain", "fit")


class Clock:
    def __init__(self) -> None:
        self._seconds: dict[str, float] = defaultdict(float)
        self._running = {"total": time.perf_counter()}
        self._cpu_began = time.process_time()

    def add(self, earlier: Mapping[str, float | None]) -> None:
        """What an earlier leg read, before it was stopped or made longer."""
        for name, seconds in earlier.items():
            self._seconds[name] += seconds or 0

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self._running[name] = time.perf_counter()
        yield
        self._seconds[name] += time.perf_counter() - self._running.pop(name)

    def read(self) -> dict[str, float]:
        """Each stage's seconds so far, their `total`, and the `cpu` time."""
        now = {name: time.perf_counter() - began for name, began in self._running.items()}
        now["cpu"] = time.process_time() - self._cpu_began
        return {name: self._seconds[name] + now.get(name, 0.0) for name in (*STAGES, "total", "cpu")}
