"""The review's routes. They are the page's own, and only the dictionary's owner may use them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query

from dictemb.dictionaries.bundles import files_of
from dictemb.editing.apply.applying import apply, drafted, why_unwritable
from dictemb.editing.apply.archives import PACKERS
from dictemb.editing.records import Applied
from dictemb.editing.review.kinds import KINDS
from dictemb.editing.review.queue import Queue, key_of
from dictemb.errors import DictembError
from dictemb.project.project import Project
from dictemb.storage.outputs import TakenError
from dictemb.web import access
from dictemb.web.review_cards import by_hand, card, summary, title_of

TOGETHER = (0.9, 0.8, 0.5)  # the scores from which rows may be accepted together
PATIENCE = 2.0  # seconds that a save waits for its turn, before the page is told to try again
Reply = dict[str, Any]


@dataclass
class Decision:
    key: str
    decision: Literal["yes", "no", ""]
    at: float  # when it was made. A request may be repeated, or arrive after a later one.


@dataclass
class Saving:
    file: str  # of decisions. Another dictionary may be served at the same address tomorrow.
    decisions: list[Decision] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)  # the keys whose decisions the page wants to know


class Review:
    def __init__(self, current: Callable[[], Project]) -> None:
        """`current` gives the project as its files are now: the same object, until one of them changes."""
        self._current = current
        self._queue: Queue | None = None
        self._turn = Lock()
        self._latest: dict[str, float] = {}
        self._counted: tuple[Mapping[str, str], Reply] | None = None

    def page(self, kind: str | None, start: int | None, size: int) -> Reply:
        """With no `start`, from the first row that is undecided."""
        with self._newest() as queue:
            decided = queue.decided()
            keys = [key for key, row in queue.rows.items() if not kind or row.kind == kind]
            if start is None:
                start = next((at for at, key in enumerate(keys) if key not in decided), len(keys))
            rows = [
                card(queue, queue.rows[key]) | {"key": key, "decision": decided.get(key, "")}
                for key in keys[start : start + size]
            ]
            return self._overview(queue) | {"start": start, "total": len(keys), "rows": rows}

    def save(self, saving: Saving) -> Reply:
        """It goes to the queue that the page has seen, and so never waits for the dictionary to be read."""
        if not self._turn.acquire(timeout=PATIENCE):
            raise HTTPException(503, "The server is busy.")
        try:
            queue = self._queue or self._renewed()
            if saving.file != str(queue.project.decisions.resolve()):
                raise DictembError(f"The server now reviews {queue.project.path.name}. Reload the page.")
            new = {each.key: each for each in saving.decisions if each.at > self._latest.get(each.key, 0)}
            gone = queue.decide({key: each.decision for key, each in new.items()})
            self._latest |= {key: each.at for key, each in new.items()}
            decided = queue.decided()
            reply = self._overview(queue) | {"decisions": {key: decided.get(key, "") for key in saving.shown}}
        finally:
            self._turn.release()
        with suppress(DictembError):  # The dictionary cannot be read at present.
            if self._current() is queue.project:
                return reply | {"gone": gone}
        return reply | {"gone": gone, "queue": ""}

    def sure(self, kind: str, least: float) -> Reply:
        with self._newest() as queue:
            return {"keys": queue.sure(kind, least), "queue": queue.name}

    def finish(self) -> Reply:
        """What a copy would hold, and what is left for the editor."""
        with self._newest() as queue:
            project, decided = queue.project, queue.decided()
            accepted = {key: row for key, row in queue.rows.items() if decided.get(key) == "yes"}
            done = Applied()
            if objection := why_unwritable(project):
                left = [card(queue, row) | {"reason": by_hand(queue, row)} for row in accepted.values()]
            else:
                done = drafted(project, project.decisions)[2] if decided else done
                left = [
                    summary(each.question) | {"reason": each.reason, "place": each.place}
                    for each in done.left
                    if key_of(each.question) in accepted
                ]
            outdated = [
                summary(row) | {"key": key, "reason": reason, "decision": decided[key]}
                for key, (row, reason) in queue.outdated().items()
            ]
            lists = {"left": left, "outdated": outdated, "objection": objection}
            return self._overview(queue) | lists | _counts(done) | {"format": project.report.format}

    def copy(self) -> Reply:
        """Beside the dictionary. An earlier copy is replaced only if nobody has changed it."""
        with self._newest() as queue:
            project, number = queue.project, 0
            while True:
                path = _copy_name(project, number := number + 1)
                with suppress(TakenError):
                    return _counts(apply(project, project.decisions, path)) | {"path": str(path)}

    @contextmanager
    def _newest(self) -> Iterator[Queue]:
        with self._turn:
            yield self._renewed()

    def _renewed(self) -> Queue:
        project = self._current()
        if not self._queue or project is not self._queue.project:
            self._queue = Queue(project)
        return self._queue

    def _overview(self, queue: Queue) -> Reply:
        decided = queue.decided()
        if not self._counted or self._counted[0] is not decided:
            undecided = Counter[str]()
            for key, row in queue.rows.items():
                undecided[row.kind] += key not in decided
            kinds = [_kind(queue, name, count) for name, count in undecided.items()]
            self._counted = decided, {"kinds": kinds, "stale": len(queue.outdated())}
        return self._counted[1] | {"file": str(queue.project.decisions.resolve()), "queue": queue.name}


def review_router(review: Review) -> APIRouter:
    api = APIRouter(prefix="/api/review", dependencies=[Depends(access.owner_only)], include_in_schema=False)

    @api.get("")
    def page(
        kind: str | None = None,
        start: Annotated[int | None, Query(ge=0)] = None,
        k: Annotated[int, Query(ge=1, le=200)] = 50,
    ) -> Reply:
        return review.page(kind, start, k)

    api.put("")(review.save)
    api.get("/sure")(review.sure)
    api.get("/finish")(review.finish)
    api.post("/copy")(review.copy)
    return api


def _kind(queue: Queue, name: str, undecided: int) -> Reply:
    """What must be mended by hand is not accepted unread."""
    scores = TOGETHER if KINDS[name].writes else ()
    sure = [{"least": least, "count": len(queue.sure(name, least))} for least in scores]
    return {"name": name, "title": title_of(name), "open": undecided, "sure": sure}


def _counts(done: Applied) -> Reply:
    return {"written": {name: getattr(done, name) for name in ("tags", "references", "examples")}}


def _copy_name(project: Project, number: int) -> Path:
    """A folder with a second dictionary in it could not be read, so its copy goes beside it."""
    main = files_of(project.path)[0]
    ending = "".join(main.suffixes[-2:]) if main.suffix.lower() in PACKERS else main.suffix
    name = f"{main.name.removesuffix(ending)}-reviewed{f'-{number}' * (number > 1)}{ending}"
    return project.path.resolve().with_name(name)
