"""Keeps what is made of a project in step with its files, for programs that run while those are edited."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Condition, Event, Thread
from typing import Generic, TypeVar

from dictemb import progress
from dictemb.errors import DictembError, explain
from dictemb.project.project import Project

log = logging.getLogger(__name__)

SETTLE = 0.3  # seconds without a change, after which a save is taken to be over
RETRY = 10.0  # seconds after which a failure is tried again, as its cause may not lie in the files
WATCH = 1.0

T = TypeVar("T")


@dataclass(frozen=True)
class State(Generic[T]):
    """With a `fault`, the value is that of the files' last good state, or None."""

    value: T | None = None
    fault: DictembError | None = None


class Following(Generic[T]):
    def __init__(
        self, project: Project, make: Callable[[Project], T], lasts: Callable[[T], bool] = lambda _: False
    ) -> None:
        """`make` runs in a thread. `lasts` says if its result may stand in while the files are broken."""
        self._project, self._make, self._lasts = project, make, lasts
        self._turn = Condition()
        self._state: State[T] | None = None
        self._busy, self._seen = False, object()
        self._next_look = self._next_try = 0.0

    def state(self, patience: float | None = 0) -> State[T] | None:
        """As the files are now. None if that is still being made after `patience` seconds."""
        with self._turn:
            if not self._busy and (self._has_changed() or self._is_due()):
                self._begin()
            return self._state if self._turn.wait_for(lambda: not self._busy, patience) else None

    def watch(self, stop: Event) -> None:
        """Until `stop`, start on each save at once, so that the next query need not wait."""
        while not stop.wait(WATCH):
            with self._turn:
                if self._state and not self._busy and self._has_changed():
                    self._begin()

    def _has_changed(self) -> bool:
        if (started := time.monotonic()) < self._next_look:
            return False
        changed = self._opened()[1] != self._seen
        # A folder of thousands of files is slow to look through.
        took = time.monotonic() - started
        self._next_look = started + 10 * took if took > 0.05 and not changed else 0
        return changed

    def _is_due(self) -> bool:
        return bool(self._state and self._state.fault and time.monotonic() > self._next_try)

    def _opened(self) -> tuple[Project | DictembError, object]:
        """The project as it is now, or why there is none, with a stamp of that."""
        try:
            project = self._project.reopened()
            if self._project.file and not project.file:  # It may be what says which column withholds.
                raise DictembError(f"{self._project.file} is gone. Put it back, or start dictemb again.")
            pages = [(path, path.stat().st_mtime_ns) for path in project.publishing.files if path.exists()]
            return project, (pages, None if project.general else project.stamp())
        except Exception as error:
            fault = self._fault(error)
            return fault, str(fault)

    def _begin(self) -> None:
        self._busy = True
        Thread(target=self._renew, daemon=True).start()

    def _renew(self) -> None:
        before = self._state
        project, stamp = self._settled() if before else self._opened()
        state = self._made(project, before)
        while self._opened()[1] != stamp:  # What was read in the middle of a save is thrown away.
            project, stamp = self._settled()
            state = self._made(project, before)
        with self._turn:
            self._state, self._seen, self._busy = state, stamp, False
            self._next_try = time.monotonic() + RETRY
            self._turn.notify_all()
        if before and state.fault and str(state.fault) != str(before.fault):
            log.warning("%s", state.fault)
        elif before and not state.fault:
            log.info("Read the changes to %s.", self._project.path.name)

    def _settled(self) -> tuple[Project | DictembError, object]:
        stamp = self._opened()[1]
        while True:
            time.sleep(SETTLE)
            if (latest := self._opened())[1] == stamp:
                return latest
            stamp = latest[1]

    def _made(self, project: Project | DictembError, before: State[T] | None) -> State[T]:
        try:
            if isinstance(project, DictembError):
                raise project
            return State(self._make(project))
        except Exception as error:
            last = before.value if before else None
            return State(last if last is not None and self._lasts(last) else None, self._fault(error))

    def _fault(self, error: Exception) -> DictembError:
        """A server outlives whatever half a file does to a reader."""
        if isinstance(error, DictembError):
            return error
        if isinstance(error, OSError):
            return DictembError(explain(error))
        log.debug("Reading failed.", exc_info=error)
        return DictembError(f"{self._project.path} cannot be read: {error!r}.")


def activity() -> str:
    """What to tell someone who waits."""
    return progress.current() or "Reading the dictionary"
