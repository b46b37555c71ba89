"""Writing a model whose entries differ a little from another's."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictemb.building.recipe import METHODS
from dictemb.building.updating.changes import Changes
from dictemb.building.updating.embedded import embedded_vectors
from dictemb.building.updating.linked import linked_vectors
from dictemb.building.updating.revision import Revision
from dictemb.building.updating.words import Words, updated_words
from dictemb.dictionaries.entry import Entry
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.store.glosses import GlossBuilder
from dictemb.lexicon.store.index import IndexBuilder, SenseIndex, spliced
from dictemb.lexicon.store.writer import Writer, halved
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.progress import track
from dictemb.storage.cache import digest
from dictemb.vectors import ranks_in


def write_update(
    folder: Path,
    changes: Changes,
    entries: Iterable[Entry],
    sources: list[dict[str, Any]],
    *,
    adding: bool,
    teacher: Path | None = None,
) -> tuple[Vocabulary, Embedder]:
    """`entries` are all of the new model's. Without `adding`, the model is one for the cache.

    With it, the old words and senses keep their vectors, and the folder shares nothing with the old one.
    `teacher` is the model from which the old one learnt, if that is at hand.
    """
    old, headwords = changes.old, changes.headwords
    writer = Writer(folder, old.compact)
    writer.entries(changes.compare(track(entries, "Saving entries", len(headwords))))
    index, before = _index(changes), Words.of(old)
    linked = old.about.model in METHODS and old.has_sense_vectors
    words, usage = updated_words(before, changes, index, drop=not adding, add=linked)
    revision = Revision(changes, index, before, words, adding)
    about, listed = replace(old.about, sources=sources), (headwords + words.others)[: len(usage)]
    vocabulary = Vocabulary(about, listed, len(headwords), revision.vectors[: len(listed)], usage)
    vocabulary.tokenizer = changes.tokenizer
    embedder = linked_vectors(revision, teacher) if linked else embedded_vectors(revision, vocabulary)

    if embedder is old.embedder and not adding:
        writer.share_embedder(old.folder)
    else:
        writer.embedder(embedder)
    glosses = None
    if writer.glosses and revision.senses is not None:
        glosses = _gloss_vectors(revision, writer.glosses, embedder, vocabulary)
    origin = {} if adding else {"updated_from": digest(old.folder.manifest["files"])}
    writer.finish(vocabulary, index, embedder.kind, revision.senses, glosses, **origin)
    return vocabulary, embedder


def _index(changes: Changes) -> SenseIndex:
    old, fresh = changes.old, changes.edited | changes.relinked
    builder, rows = IndexBuilder(changes.tokenizer, old.about.bilingual), changes.origins.copy()
    for entry in fresh.values():
        builder.add(entry)
    rows[list(fresh)] = old.headword_count + np.arange(len(fresh))
    return spliced(old.index, builder.finish(like=old.index), rows)


def _gloss_vectors(
    revision: Revision, glosses: GlossBuilder, embedder: Embedder, vocabulary: Vocabulary
) -> NDArray[np.float16]:
    """Those of an entry that was not edited are kept, if the old model has them all."""
    old, senses = revision.old, glosses.senses
    origins = revision.sense_origins[senses]
    first, last = (np.searchsorted(old.glosses.senses, origins, side) for side in ("left", "right"))
    kept = (last - first == np.bincount(senses)[senses]) & ~revision.edited[revision.owners[senses]]
    vectors = np.empty((len(senses), revision.vectors.shape[1]), np.float16)
    if kept.any():
        vectors[kept] = old.gloss_table[(first + ranks_in(senses))[kept]]
    if not kept.all():
        vectors[~kept] = halved(glosses.vectors(embedder, vocabulary, np.flatnonzero(~kept)))
    return vectors
