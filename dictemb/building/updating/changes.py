"""What differs between a model's entries and a dictionary's."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from dictemb.dictionaries.entry import Entry
from dictemb.lexicon.store.entries import line_of, unplaced
from dictemb.lexicon.store.model import Stored
from dictemb.text.folding import fold, unaccented
from dictemb.text.tokens import Tokenizer, split

MAX_CLUES = 200  # With more, tokenising every entry is quicker than looking for each.


class TooManyChangesError(Exception):
    """A full build is due."""


class Changes:
    """Rows are those of `headwords`. The dictionaries fill while `compare` runs."""

    def __init__(self, old: Stored, headwords: list[str], most: float = np.inf) -> None:
        """`most` entries may be new, edited or gone."""
        self.old, self.headwords, self._most = old, headwords, most
        before = old.vocabulary.headwords
        rows = dict(zip(before, range(len(before)), strict=True))
        self.origins = np.array([rows.pop(word, -1) for word in headwords], np.int64)  # -1 for a new one
        self.gone = list(rows.values())  # rows of the old model
        self.edited: dict[int, Entry] = {}  # the new ones too
        self.relinked: dict[int, Entry] = {}  # The text is the same, but a headword in it has come or gone.
        self.pointers: dict[int, str] = {}  # for each entry that only points at another word, that word
        self._check(len(headwords) - len(before) + len(self.gone))

    def __len__(self) -> int:
        return len(self.edited) + len(self.gone)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        old = self.old.vocabulary
        return old.tokenizer if self.headwords == old.headwords else old.about.tokenizer(self.headwords)

    def compare(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, bytes]]:
        """Passes each entry on, with its line."""
        for row, (entry, origin) in enumerate(zip(entries, self.origins.tolist(), strict=True)):
            line = line_of(entry)
            if origin < 0 or not self._is_same(entry, line, origin) or self._lost_its_base(entry):
                self.edited[row] = entry
                self._check(len(self.edited))
            elif self._clues != [] and self._reads_otherwise(entry):
                self.relinked[row] = entry
            if entry.senses and (base := entry.senses[0].base) and all(each.base for each in entry.senses):
                self.pointers[row] = base
            yield entry, line

    def _check(self, edited: int) -> None:
        if edited + len(self.gone) > self._most:
            raise TooManyChangesError

    def _is_same(self, entry: Entry, line: bytes, origin: int) -> bool:
        """Moving an entry changes only its place. An earlier dictemb may have written the same otherwise."""
        stored = self.old.line(origin)
        return line == stored or unplaced(line) == unplaced(stored) or entry == self.old.entry(origin)

    def _lost_its_base(self, entry: Entry) -> bool:
        return bool(self.gone) and any(
            sense.base and fold(sense.base) in self._lost for sense in entry.senses
        )

    @cached_property
    def _lost(self) -> set[str]:
        return {fold(self.old.vocabulary.words[row]) for row in self.gone}

    def _reads_otherwise(self, entry: Entry) -> bool:
        texts = texts_of(entry)
        if self._clues is not None:
            loose = unaccented(fold(" ".join(texts), self.tokenizer.language))
            if not any(all(part in loose for part in clue) for clue in self._clues):
                return False
        return any(self.old.vocabulary.tokenizer(text) != self.tokenizer(text) for text in texts)

    @cached_property
    def _clues(self) -> list[list[str]] | None:
        """For each spelling that the two tokenisers read otherwise, its parts. None if there are many."""
        before, now = self.old.vocabulary.tokenizer, self.tokenizer
        if before is now or self.old.about.bilingual or not self.old.about.phrases:
            return []
        clues = [split(unaccented(spelling), now.language) for spelling in before.differences(now)]
        return clues if len(clues) <= MAX_CLUES else None


def texts_of(entry: Entry) -> list[str]:
    """Those whose words an entry links to."""
    return [text for sense in entry.senses for text in (sense.definition, *sense.examples)]
