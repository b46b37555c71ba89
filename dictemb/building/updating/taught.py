"""What a teacher adds to the vectors of an update, for a model that learnt from one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from dictemb.building import axes
from dictemb.building.teaching.lessons import entry_lesson, reads_language
from dictemb.building.teaching.tables import english_teacher, model_teacher
from dictemb.building.teaching.teacher import Lesson
from dictemb.dictionaries.entry import Entry
from dictemb.lexicon.store.model import Stored
from dictemb.vectors import Vectors

SAMPLE = 1500  # headwords, whose vectors show how the build turned the teacher's


class Lessons:
    """Each gives a row in the model's space, as long as the teacher's trust in it."""

    def __init__(self, old: Stored, folder: Path | None) -> None:
        """The teacher is the model in `folder`, or else the English table."""
        self._teacher = model_teacher(folder) if folder else english_teacher()
        self._readable = reads_language(self._teacher, old.about.definition_language)
        rows = np.arange(0, old.headword_count, 1 + old.headword_count // SAMPLE)
        known = entry_lesson(self._teacher, map(old.entry, rows.tolist()), self._readable)
        self._turn = axes.rotation(known.vectors, old.vocabulary.vectors[rows], known.trust)

    def entries(self, entries: Iterable[Entry]) -> Vectors:
        return self._turned(entry_lesson(self._teacher, entries, self._readable))

    def words(self, words: Sequence[str]) -> Vectors:
        return self._turned(self._teacher.read([word if self._readable else "" for word in words]))

    def _turned(self, lesson: Lesson) -> Vectors:
        return lesson.trust[:, None] * (lesson.vectors @ self._turn)
