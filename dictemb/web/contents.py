"""A dictionary to browse: by letter, by tag and by topic."""

from threading import Lock

import numpy as np

from dictemb.dictionaries.entry import to_record
from dictemb.editing.tags.topics import topics
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.search.filters import Filters
from dictemb.web import replies
from dictemb.web.alphabet import Alphabet
from dictemb.web.tag_tree import tag_tree


class Contents:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.alphabet = Alphabet(lexicon.headwords)
        self.overview: replies.Overview = {
            "letters": self.alphabet.letters(),
            "tags": tag_tree(lexicon.stored.index),
        }
        self._groups: list[tuple[str, list[int]]] | None = None
        self._grouping = Lock()

    @property
    def groups(self) -> list[tuple[str, list[int]]]:
        """Each topic's name and rows. They can take seconds, so they are made on first use."""
        with self._grouping:
            if self._groups is None:
                index, found = self._lexicon.index, topics(self._lexicon)
                self._groups = [(topic.name, [index[word] for word in topic.words]) for topic in found]
            return self._groups

    @property
    def topics(self) -> replies.Topics:
        return {"topics": [{"name": name, "size": len(rows)} for name, rows in self.groups]}

    def listing(
        self, letter: str | None, topic: int | None, filters: Filters, start: int, size: int
    ) -> replies.Listing:
        stored = self._lexicon.stored
        name, rows = self._chosen(letter, topic)
        allowed, offsets = self._lexicon.allowed(filters), stored.sense_offsets
        if allowed is not None:
            passing = np.diff(np.concatenate([[0], allowed.cumsum()])[offsets])
            rows = [row for row in rows if passing[row]]
        results: list[replies.Listed] = []
        for row in rows[start : start + size]:
            entry = to_record(stored.entry(row))
            place = 0 if allowed is None else allowed[offsets[row] : offsets[row + 1]].argmax()
            sense = entry["senses"][place] if entry["senses"] else None
            results.append({"word": entry["word"], "sense": sense, "entry": entry})
        return {"name": name, "total": len(rows), "results": results}

    def _chosen(self, letter: str | None, topic: int | None) -> tuple[str | None, list[int]]:
        if letter:
            return letter, self.alphabet.rows.get(letter, [])
        if topic is None:
            return None, self.alphabet.order
        if not 1 <= topic <= len(self.groups):
            raise DictembError(f"There is no topic {topic}. They are numbered from 1 to {len(self.groups)}.")
        return self.groups[topic - 1]
