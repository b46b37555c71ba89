"""The split of Bosc 2018, Table 3, in which no test headword shares a definition with training."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from dictemb.data.corpus import Corpus
from dictemb.data.packer import prepare
from dictemb.data.ragged import Ints
from dictemb.dictionaries.entry import Entry
from dictemb.errors import DictembError


@dataclass(frozen=True)
class UnseenSplit:
    train: Ints
    validation: Ints
    test: Ints

    def removed_from(self, corpus: Corpus) -> Corpus:
        """`corpus` with the same words and tokens, in which the test headwords have no senses."""
        unseen = {corpus.words[row] for row in self.test}

        def entries(notes: list[str]) -> Iterator[Entry]:
            return (
                replace(entry, senses=()) if entry.word in unseen else entry for entry in corpus.entries()
            )

        return prepare("unseen", entries, phrases=corpus.phrases, max_tokens=corpus.max_tokens, like=corpus)


def split_by_definitions(corpus: Corpus) -> UnseenSplit:
    """Headwords that share a definition are joined. The largest component trains; the rest are halved."""
    _, definitions = np.unique(corpus.sense_hash, return_inverse=True)
    size = len(corpus) + len(definitions)
    links = coo_array(
        (np.ones(len(definitions)), (corpus.sense_owners, len(corpus) + definitions)), (size, size)
    )
    components = connected_components(links, directed=False)[1][: len(corpus)]
    largest = np.bincount(components).argmax()
    others = np.random.default_rng(0).permutation(np.setdiff1d(components, [largest]))
    if len(others) < 2:
        raise DictembError(
            "evaluation.dev=unseen needs headwords that share no definition with the rest, and this "
            "dictionary has too few. Use evaluation.dev=label_free."
        )
    validation, test = (np.flatnonzero(np.isin(components, half)) for half in np.array_split(others, 2))
    return UnseenSplit(np.flatnonzero(components == largest), validation, test)
