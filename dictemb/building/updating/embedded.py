"""New vectors for a trained model whose vector of a word is what its embedder makes of the definitions."""

import numpy as np

from dictemb.building.updating.revision import Revision
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.progress import track
from dictemb.vectors import unit

MAX_PASSES = 8  # New words may define each other, in any order. Each pass follows that one step further.
BATCH = 256


def embedded_vectors(revision: Revision, vocabulary: Vocabulary) -> Embedder:
    """Fills in the new headwords and senses. `vocabulary` shares the revision's vectors."""
    embedder, vectors, index = _embedder(revision), revision.vectors, revision.index
    numbers, new = np.array(list(revision.new_senses), np.int64), list(revision.new_senses.values())
    owners, made = revision.owners[numbers], np.zeros((len(new), vectors.shape[1]), np.float32)
    shares = (revision.origins[owners] < 0) / (1 + numbers - index.sense_offsets[owners])
    shares = (shares / np.bincount(owners, shares)[owners].clip(1))[:, None]
    rows, due = owners[shares[:, 0] > 0], np.arange(len(new))
    # Another embedder has a table of its own, which no new word enters.
    for _ in range(MAX_PASSES if embedder.kind == "bag" else 1):
        for start in track(range(0, len(due), BATCH), "Embedding new entries"):
            words, senses = zip(*(new[at] for at in due[start : start + BATCH]), strict=True)
            texts = [sense.definition for sense in senses]
            made[due[start : start + BATCH]] = embedder.embed(texts, words, vocabulary)
        for vector, (_, sense) in zip(made, new, strict=True):
            if sense.base and (row := revision.row_of(sense.base)) is not None and vectors[row].any():
                vector[:] = vectors[row]
        before, vectors[rows] = vectors[rows], 0
        np.add.at(vectors, owners, (shares * made).astype(np.float32))
        moved = np.zeros(len(vectors) + 1, bool)
        moved[rows] = ~np.isclose(before, vectors[rows], atol=1e-4).all(axis=1)
        terms = moved[revision.words.mentioned(index)].any(axis=0)
        uses = np.concatenate([[0], terms[index.term_ids].cumsum()])[index.term_offsets]
        if not len(due := np.flatnonzero(np.diff(uses)[numbers])):
            break
    revision.follow_pointers(revision.origins < 0)
    if revision.senses is not None:
        revision.senses[numbers] = unit(made)
    return embedder


def _embedder(revision: Revision) -> Embedder:
    """A trained bag's weights follow their words. A new word weighs as the rarer trained words do."""
    bag, origins = revision.old.bag, revision.origins
    if bag.tokens is not None or bag.weights is None:
        return revision.old.embedder
    weights = np.where(origins < 0, np.quantile(bag.weights, 0.9), bag.weights[origins])
    return BagEmbedder(weights=weights.astype(np.float32))
