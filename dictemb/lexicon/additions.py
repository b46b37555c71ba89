"""New entries in a trained model, with no retraining."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source, fingerprint
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.store.model import save
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.progress import Progress
from dictemb.text.lemmas import linked_lemma
from dictemb.text.tokens import fold
from dictemb.vectors import Vectors, unit

log = logging.getLogger(__name__)

CYCLE_PASSES = 3
_BATCH = 256


def add(old: Lexicon, source: Source, folder: Path) -> tuple[int, int]:
    """Write the larger model, and return the numbers of new headwords and of trained ones that gained senses.

    A trained headword keeps its vector.
    """
    report = Report()
    # The model's languages pick the glosses from a file that has several.
    source = replace(
        source,
        language=source.language or old.about.language,
        definition_language=source.definition_language or old.about.definition_language,
    )
    new, more = _sort_out(old, merged(read(source, report)))
    for line in report.summary():
        log.warning("%s: %s", source.path.name, line)
    if not new and not more:
        raise DictembError("The model already has every one of these senses, so there is nothing to add.")
    grown, embedder = _grown(old, new)
    _embed_in_order(grown, embedder, new, first=len(old.headwords))
    if lost := [entry.word for entry in new if not grown.vectors[grown.index[entry.word]].any()]:
        log.warning(
            "The model knows no word of the definitions of %d new entries (%s), so only `search` finds them.",
            len(lost),
            ", ".join(map(repr, lost[:5])),
        )

    def all_entries() -> Iterator[Entry]:
        for row, entry in enumerate(old.stored.entries()):
            extra = more.get(row)
            yield (
                replace(entry, senses=entry.senses + extra.senses, forms=entry.forms + extra.forms)
                if extra
                else entry
            )
        yield from new

    origin = {
        "name": source.name,
        "file": source.path.name,
        "licence": source.licence or report.licence,
        "hash": fingerprint(source),
        "withheld": report.withheld,
    }
    save(
        folder,
        words=grown.words,
        vectors=np.asarray(grown.vectors),
        entries=all_entries(),
        embedder=embedder,
        about=replace(old.about, sources=[*old.about.sources, origin]),
        usage=grown.usage,
        sense_vectors=_sense_vectors(old, grown, embedder, new, more)
        if old.stored.has_sense_vectors
        else None,
        headwords=len(grown.headwords),
        compact=old.stored.compact,
    )
    return len(new), len(more)


def _sort_out(old: Lexicon, entries: list[Entry]) -> tuple[list[Entry], dict[int, Entry]]:
    """The entries of new headwords; and by row, what is new in the others."""
    new, more = [], {}
    for entry in entries:
        row = old.index.get(entry.word, len(old))
        if row >= len(old.headwords):
            new.append(entry)
            continue
        known = {sense.definition for sense in old.stored.entry(row).senses}
        if senses := tuple(sense for sense in entry.senses if sense.definition not in known):
            more[row] = replace(entry, senses=senses)
    return new, more


def _grown(old: Lexicon, new: list[Entry]) -> tuple[Vocabulary, Embedder]:
    """The new headwords get rows after the old ones."""
    added = [entry.word for entry in new]
    promoted = set(added)
    words = [
        *old.headwords,
        *added,
        *(word for word in old.words[len(old.headwords) :] if word not in promoted),
    ]
    before = np.array([old.index.get(word, -1) for word in words])
    vectors, usage = old.vocabulary.vectors[before], old.vocabulary.usage[before]
    vectors[before < 0] = usage[before < 0] = 0
    embedder, bag = old.stored.embedder, old.stored.bag
    if bag.tokens is None and bag.weights is not None:
        # A new word is a rare one, and weighs as the rarer trained words do.
        weights = np.where(before < 0, np.quantile(bag.weights, 0.9), bag.weights[before])
        embedder = BagEmbedder(weights=weights.astype(np.float32))
    return Vocabulary(old.about, words, len(old.headwords) + len(new), vectors, usage), embedder


def _embed_in_order(grown: Vocabulary, embedder: Embedder, new: list[Entry], first: int) -> None:
    """Embed each entry after the new words that it uses, whatever their order in the file."""
    language, table = grown.about.text_language, np.asarray(grown.vectors)
    places = {grown.tokenizer.token(entry.word): place for place, entry in enumerate(new)}
    users: list[list[int]] = [[] for _ in new]
    waiting: Counter[int] = Counter()
    for place, entry in enumerate(new):
        texts = [] if grown.about.bilingual else [sense.definition for sense in entry.senses]
        tokens = {token for text in texts for token in grown.tokenizer(text)}
        tokens |= {linked_lemma(token, grown.tokenizer) for token in tokens if token not in grown.index}
        tokens |= {fold(sense.base, language) for sense in entry.senses if sense.base}
        for used in {places[token] for token in tokens if token in places} - {place}:
            users[used].append(place)
            waiting[place] += 1
            grown.usage[first + used] += 1

    def embed(chosen: list[int]) -> None:
        for start in range(0, len(chosen), _BATCH):
            batch = chosen[start : start + _BATCH]
            senses = _embed_senses(grown, embedder, [new[place] for place in batch])
            for place, vectors in zip(batch, senses, strict=True):
                table[first + place] = np.average(vectors, 0, 1 / np.arange(1, len(vectors) + 1))
            progress.advance(len(batch))

    with Progress("Embedding new entries") as progress:
        ready = [place for place in range(len(new)) if not waiting[place]]
        while ready:
            embed(ready)
            freed = [user for place in ready for user in users[place]]
            waiting.subtract(freed)
            ready = sorted({user for user in freed if not waiting[user]})
        # What is left is defined in circles, which a few passes settle.
        for _ in range(CYCLE_PASSES):
            embed(sorted(+waiting))


def _embed_senses(grown: Vocabulary, embedder: Embedder, entries: list[Entry]) -> list[Vectors]:
    senses: list[tuple[Sense, str]] = [(sense, entry.word) for entry in entries for sense in entry.senses]
    vectors = embedder.embed([sense.definition for sense, _ in senses], [word for _, word in senses], grown)
    for vector, (sense, _) in zip(vectors, senses, strict=True):
        if sense.base and (row := grown.row(sense.base)) is not None and grown.vectors[row].any():
            vector[:] = grown.vectors[row]
    return np.split(vectors, np.cumsum([len(entry.senses) for entry in entries[:-1]], dtype=int))


def _sense_vectors(
    old: Lexicon, grown: Vocabulary, embedder: Embedder, new: list[Entry], more: dict[int, Entry]
) -> Vectors:
    trained, ends = old.stored.sense_vectors(), old.stored.sense_offsets[1:]
    places = [ends[row] for row, entry in more.items() for _ in entry.senses]
    places += [len(trained)] * sum(len(entry.senses) for entry in new)
    added = unit(np.concatenate(_embed_senses(grown, embedder, [*more.values(), *new])))
    return np.insert(trained, places, added, axis=0)
