"""Merging a stream of entries by headword. Of a large dictionary, only the headwords stay in memory."""

import json
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from dictemb.dictionaries.entry import Entry, from_record, to_record
from dictemb.dictionaries.languages import Languages
from dictemb.dictionaries.merging import joined

HELD = 200_000  # senses, which take about as much memory as the steps that follow


class Spool:
    """Holds the first entries, and puts the rest in a temporary file in `folder`.

    One iteration yields them merged, as first seen.
    """

    def __init__(self, entries: Iterable[Entry], folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 - closed by __iter__
        self._held: list[Entry] = []
        self._rows, self._offsets = array("q"), array("q", [0])
        rows: dict[str, int] = {}

        def kept() -> Iterator[Entry]:
            senses = 0
            for entry in entries:
                self._rows.append(rows.setdefault(entry.word, len(rows)))
                if (senses := senses + len(entry.senses)) <= HELD:
                    self._held.append(entry)
                else:
                    size = self._file.write(json.dumps(to_record(entry)).encode())
                    self._offsets.append(self._offsets[-1] + size)
                yield entry

        languages = Languages.commonest(kept())
        self.words = list(rows)
        self.language, self.definition_language = languages.headwords, languages.definitions

    def __iter__(self) -> Iterator[Entry]:
        with self._file:
            order = np.argsort(self._rows, kind="stable").tolist()
            for _, numbers in groupby(order, self._rows.__getitem__):
                yield joined([self._read(number) for number in numbers])

    def _read(self, number: int) -> Entry:
        if (at := number - len(self._held)) < 0:
            return self._held[number]
        self._file.seek(self._offsets[at])
        return from_record(json.loads(self._file.read(self._offsets[at + 1] - self._offsets[at])))
