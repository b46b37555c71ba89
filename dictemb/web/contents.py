"""A dictionary to browse: by letter, by tag, by topic, and from the languages of its glosses."""

from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np
from typing_extensions import TypedDict

from dictemb.dictionaries.companions import Companions
from dictemb.dictionaries.entry import to_record
from dictemb.dictionaries.sort_rules import written_rules
from dictemb.dictionaries.writing_systems import Names, range_names, writing_system
from dictemb.editing.tags.topics import topics
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.search.filters import Filters
from dictemb.web import replies
from dictemb.web.alphabet import Alphabet
from dictemb.web.article import in_order, sampled
from dictemb.web.collation import Collation
from dictemb.web.reversal import ReversalIndex, Reversed, gloss_languages
from dictemb.web.tag_tree import tag_tree


class Reversal(TypedDict):
    """A page of a reversal index. Each target is a headword, its homograph and its part of speech."""

    letters: list[replies.Letter]
    name: str | None
    total: int
    results: list[Reversed]


class Contents:
    def __init__(
        self, lexicon: Lexicon, files: Companions | None = None, alphabet: tuple[str, ...] = ()
    ) -> None:
        self._lexicon, self._files, self._alphabet = lexicon, files, alphabet
        self.writing = writing_system(files, lexicon.about.language)
        self._groups: list[tuple[str, list[int]]] | None = None
        self._indexes: dict[str, ReversalIndex] = {}
        self._grouping = Lock()

    @cached_property
    def alphabet(self) -> Alphabet:
        rules = written_rules(self._alphabet) if self._alphabet else self.writing.rules
        return Alphabet(self._lexicon.headwords, Collation(rules))

    @cached_property
    def ranges(self) -> Names:
        return range_names(self._files)

    @cached_property
    def overview(self) -> replies.Overview:
        return {"letters": self.alphabet.letters(), "tags": tag_tree(self._lexicon.senses.index, self.ranges)}

    @cached_property
    def gloss_languages(self) -> dict[str, str | None]:
        """Each with the name that the dictionary gives it."""
        codes = gloss_languages(sampled(self._lexicon), self._lexicon.about)
        return {code: writing_system(self._files, code).name for code in codes}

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
        """`size` headwords, with a result for each of their homographs."""
        table = self._lexicon.senses
        name, rows = self._chosen(letter, topic)
        allowed, offsets = self._lexicon.allowed(filters), table.offsets
        if allowed is not None:
            passing = np.diff(np.concatenate([[0], allowed.cumsum()])[offsets])
            rows = [row for row in rows if passing[row]]
        results: list[replies.Listed] = []
        for row in rows[start : start + size]:
            entry = table.entry(row)
            record, senses = to_record(entry), list[Any]()
            for places in in_order(entry):
                passed = [place for place in places if allowed is None or allowed[offsets[row] + place]]
                senses += [record["senses"][place] for place in passed[:1]]
            results += [{"word": entry.word, "sense": sense, "entry": record} for sense in senses or [None]]
        return {"name": name, "total": len(rows), "results": results}

    def index(self, language: str) -> ReversalIndex:
        if language not in self.gloss_languages:
            known = ", ".join(self.gloss_languages)
            remedy = f"Choose from {known}." if known else "This dictionary has none."
            raise DictembError(f"There is no index for the language {language[:40]!r}. {remedy}")
        if language not in self._indexes:
            lexicon, collation = self._lexicon, Collation(writing_system(self._files, language).rules)
            self._indexes[language] = ReversalIndex(
                lexicon.senses.entries(), lexicon.about, language, collation
            )
        return self._indexes[language]

    def reversal(self, language: str, letter: str | None, start: int, size: int) -> Reversal:
        """Without a letter, the first that is one."""
        letters = self.index(language).letters
        name = letter or next((name for name in letters if name != "#"), next(iter(letters), None))
        items = letters.get(name or "", [])
        return {
            "letters": [{"name": name, "size": len(own)} for name, own in letters.items()],
            "name": name,
            "total": len(items),
            "results": items[start : start + size],
        }

    def _chosen(self, letter: str | None, topic: int | None) -> tuple[str | None, list[int]]:
        if letter:
            return letter, self.alphabet.rows.get(letter, [])
        if topic is None:
            return None, self.alphabet.order
        if not 1 <= topic <= len(self.groups):
            raise DictembError(f"There is no topic {topic}. They are numbered from 1 to {len(self.groups)}.")
        return self.groups[topic - 1]
