"""The pairs of words that the baselines learn from, as sparse square matrices.

Each function takes `rows`, which gives every token of the corpus its row in the matrix, or -1.
"""

import hashlib
from array import array
from typing import Annotated

import numpy as np
from pydantic import Field
from scipy.sparse import csr_array

from dictemb.baselines.skipgram import documents
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints, Ragged
from dictemb.data.vectors import WordVectors
from dictemb.storage.cache import digest

Share = Annotated[float, Field(ge=0, le=1)]

# A word is never too common to link if no more entries than this use it, as in a short glossary.
FEW_ENTRIES = 20


def matrix(weights: np.ndarray | float, first: Ints, second: Ints, size: int) -> csr_array:
    """The weights of a repeated pair add up."""
    values = np.broadcast_to(np.asarray(weights, np.float32), first.shape).copy()
    return csr_array((values, (first.astype(np.int32), second.astype(np.int32))), shape=(size, size))


def mentions(corpus: Corpus, rows: Ints, size: int, common: float) -> csr_array:
    """1 from each headword to each word of its definitions.

    Words used by more than the share `common` of the entries are left out. That takes the place of
    the papers' lists of stop words, in any language.
    """
    definitions = corpus.by_headword(corpus.definitions)
    headwords, words = rows[corpus.headword_tokens][definitions.owners], rows[definitions.values]
    telling = corpus.entry_counts <= max(common * len(corpus), FEW_ENTRIES)
    kept = (headwords >= 0) & (words >= 0) & (headwords != words) & telling[definitions.values]
    return matrix(1, headwords[kept], words[kept], size).sign()


def text_of(corpus: Corpus, rows: Ints, definitions_only: bool, run_on: bool = False) -> Ragged:
    """The documents that skip-gram reads, without the tokens that have no row.

    With `run_on` they are one document, in the dictionary's order.
    """
    values, offsets = array("i"), array("q", [0])
    for document in documents(corpus, definitions_only, None if run_on else 0):
        values.extend(document)
        offsets.append(len(values))
    text = Ragged(
        rows.astype(np.int32)[np.asarray(values)], np.asarray([0, len(values)] if run_on else offsets)
    )
    return only(text, text.values >= 0)


def only(text: Ragged, kept: np.ndarray) -> Ragged:
    return Ragged(text.values[kept], np.concatenate([[0], np.cumsum(kept)])[text.offsets])


def cooccurrences(text: Ragged, size: int, weights: np.ndarray) -> csr_array:
    """Two words of one document that are `d` apart add `weights[d - 1]`, in both directions."""
    owners = text.owners
    total = csr_array((size, size), dtype=np.float32)
    for distance, weight in enumerate(weights, 1):
        at = np.flatnonzero(owners[distance:] == owners[:-distance])
        total += matrix(weight, text.values[at], text.values[at + distance], size)
    return csr_array(total + total.T)


def content_key(vectors: WordVectors) -> list[str]:
    return [digest(vectors.words), hashlib.sha256(np.ascontiguousarray(vectors.vectors).data).hexdigest()]


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
