"""All of WordNet, with as much of Wiktionary as a laptop's model has room for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from dictemb.data.corpus import Corpus
from dictemb.data.sources.merged import MergedDictionary
from dictemb.dictionaries.entry import Entry
from dictemb.storage.cache import digest

MAX_VECTORS = 240_000  # that Wiktionary adds: one for each sense, and one for each new headword
DISUSED, DISUSED_WORTH = ("obsolete", "archaic", "rare"), 0.3


class EnglishDictionary(MergedDictionary):
    @cached_property
    def key(self) -> str:
        return digest([super().key, MAX_VECTORS, DISUSED, DISUSED_WORTH])

    def entries(self, notes: list[str]) -> Iterator[Entry]:
        wordnet, wiktionary = self.parts
        words = set()
        for entry in wordnet.entries(notes):
            words.add(entry.word)
            yield entry
        corpus = wiktionary.corpus
        kept = _worth_keeping(corpus, words)
        words.update(corpus.words[row] for row in np.unique(corpus.sense_owners[kept]).tolist())
        for entry, start in zip(corpus.entries(), corpus.sense_offsets[:-1].tolist(), strict=True):
            if senses := tuple(compress(entry.senses, kept[start : start + len(entry.senses)])):
                yield replace(entry, senses=senses)
            elif entry.word not in words and all(sense.base in words for sense in entry.senses):
                # "Plural of zeppelin" needs no vector to be looked up.
                yield Entry(str(entry.senses[0].base), (), entry.language, (entry.word,))
        notes += corpus.notes
        notes.append(
            f"Kept {kept.sum():,} of Wiktionary's {len(kept):,} senses: the first of its most used words."
        )


def _worth_keeping(corpus: Corpus, known: set[str]) -> NDArray[np.bool_]:
    owners = corpus.sense_owners
    worth = np.sqrt(1 + corpus.entry_counts[corpus.headword_tokens[owners]]) / (1 + corpus.sense_rank)
    disused = np.flatnonzero([name in DISUSED for name in corpus.names["tags"]])
    worth[corpus.tags.owners[np.isin(corpus.tags.values, disused)]] *= DISUSED_WORTH
    # Of two words that are used as often, the shorter is the commoner.
    order = np.lexsort((np.array([len(word) for word in corpus.words])[owners], -worth))
    rows, firsts = np.unique(owners[order], return_index=True)
    costs = np.ones(len(order), np.int64)
    costs[firsts] += [corpus.words[row] not in known for row in rows.tolist()]
    kept = np.zeros(len(order), bool)
    kept[order[costs.cumsum() <= MAX_VECTORS]] = True
    return kept
