"""Merging a stream of entries by headword, with only the headwords in memory."""

import json
import tempfile
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from dictemb.dictionaries.entry import Entry, from_record, to_record


class Spool:
    """Holds entries in a temporary file in `folder`. One iteration yields them merged, as first seen."""

    def __init__(self, entries: Iterable[Entry], folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 - closed by __iter__
        self._rows, self._offsets = array("q"), array("q", [0])
        rows: dict[str, int] = {}
        languages: Counter[str | None] = Counter()
        definition_languages: Counter[str | None] = Counter()
        for entry in entries:
            self._rows.append(rows.setdefault(entry.word, len(rows)))
            self._offsets.append(self._offsets[-1] + self._file.write(json.dumps(to_record(entry)).encode()))
            languages[entry.language] += 1
            for sense in entry.senses:
                definition_languages[sense.language or entry.language] += 1
        self.words = list(rows)
        self.language = max(languages, key=languages.__getitem__, default=None)
        self.definition_language = max(
            definition_languages, key=definition_languages.__getitem__, default=None
        )

    def __iter__(self) -> Iterator[Entry]:
        with self._file:
            order = np.argsort(self._rows, kind="stable").tolist()
            for _, numbers in groupby(order, self._rows.__getitem__):
                parts = [self._read(number) for number in numbers]
                senses = tuple(sense for part in parts for sense in part.senses)
                forms = tuple(dict.fromkeys(form for part in parts for form in part.forms))
                yield Entry(parts[0].word, senses, parts[0].language, forms)

    def _read(self, number: int) -> Entry:
        self._file.seek(self._offsets[number])
        return from_record(json.loads(self._file.read(self._offsets[number + 1] - self._offsets[number])))
