"""The file in which the review page saves each decision."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from dictemb.editing.records import Question
from dictemb.editing.review.finder import Finder
from dictemb.editing.review.sheets import read_review, write_json
from dictemb.errors import DictembError
from dictemb.storage.cache import cache_folder, digest
from dictemb.storage.drafts import drafting

Rows = Mapping[tuple[str, ...], Question]  # by `Question.question`


class Decisions:
    """A JSON review that holds only the decided rows, the latest last. It is made by the first decision."""

    def __init__(self, path: Path, finder: Finder) -> None:
        if path.suffix.lower() != ".json":
            raise DictembError(f"{path} is not a name for a file of decisions. End it in .json.")
        self.path, self._finder = path, finder
        self._rows: Rows = {}
        self._read_at: object = None

    @property
    def rows(self) -> Rows:
        """As the file has them now, under the ids that their senses have now. A change gives a new object."""
        if (stamp := self._stamp()) != self._read_at:
            decided = (row for row in read_review(self.path) if row.decision) if stamp else ()
            self._rows = {row.question: row for row in map(self._finder.current, decided)}
            self._read_at = stamp
        return self._rows

    def decide(self, decided: Iterable[tuple[Question, str]]) -> None:
        """Save each row's `yes` or `no` at once. An empty decision takes one back."""
        (locks := cache_folder() / "locks").mkdir(parents=True, exist_ok=True)
        with FileLock(locks / f"{digest(self.path.resolve())}.lock"):
            rows = dict(self.rows)  # Another process may have decided since.
            for row, decision in decided:
                if decision not in ("yes", "no", ""):
                    raise DictembError(f"The decision {decision!r} is unclear. Give yes or no, or nothing.")
                rows.pop(row.question, None)
                if decision:
                    rows[row.question] = replace(row, decision=decision)
            # Not as a review is written, which a later one may replace unasked.
            with drafting(self.path) as draft:
                write_json(draft, list(rows.values()))
            self._rows, self._read_at = rows, self._stamp()

    def _stamp(self) -> object:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns
