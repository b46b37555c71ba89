"""Writes and opens the `model/` folder. docs/model-format.md describes it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry
from dictemb.errors import DictembError
from dictemb.lexicon.about import About
from dictemb.lexicon.compact import CompactRows, VectorRows
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import KINDS, Embedder, restore
from dictemb.lexicon.store.entries import EntryFile, line_of
from dictemb.lexicon.store.folder import MANIFEST, Folder
from dictemb.lexicon.store.glosses import GLOSS_ARRAYS, PREFIX, Glosses
from dictemb.lexicon.store.index import ARRAYS, IndexBuilder, SenseIndex
from dictemb.lexicon.store.writer import Writer, halved
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.progress import track
from dictemb.storage.atomic import atomic
from dictemb.vectors import Vectors, unit

__all__ = ["About", "Stored", "save"]


def save(
    folder: Path,
    *,
    words: list[str],
    vectors: Vectors,
    entries: Iterable[Entry],
    embedder: Embedder,
    about: About,
    usage: NDArray,
    sense_vectors: Vectors | None = None,
    headwords: int | None = None,
    compact: bool = False,
) -> None:
    """`entries` streams one entry for each of the first words. The other words have none.

    `usage` is the number of entries in whose text each word occurs. `sense_vectors` has a row for each
    sense of `entries`, in the space of `vectors`. `headwords` is the number of entries, if it is known.
    `compact` rounds the vectors to a byte per number, and compresses the entries.
    """
    if not len(words) == len(set(words)) == len(vectors) == len(usage):
        raise ValueError("words must be distinct, with one vector and one usage count each")
    if not np.isfinite(vectors).all():
        raise DictembError("The vectors hold NaN or infinity, so training diverged. Lower the learning rate.")
    with atomic(folder) as draft:
        draft.mkdir()
        # A word without an entry is a single token, so it adds no phrase to the tokeniser.
        index = IndexBuilder(about.tokenizer(words[:headwords]), about.bilingual)
        writer = Writer(draft, compact)

        def indexed() -> Iterator[tuple[Entry, bytes]]:
            for row, entry in enumerate(track(entries, "Saving entries", headwords)):
                if row >= len(words) or entry.word != words[row]:
                    raise ValueError(f"entry {row}, {entry.word!r}, is not in the order of the words")
                index.add(entry)
                yield entry, line_of(entry)

        vocabulary = Vocabulary(about, words, writer.entries(indexed()), vectors, usage)
        glosses = None
        if sense_vectors is not None:
            sense_vectors = sense_vectors if compact else halved(sense_vectors)  # type: ignore[assignment]
            glosses = halved(writer.glosses.vectors(embedder, vocabulary)) if writer.glosses else None
        writer.embedder(embedder)
        writer.finish(vocabulary, index.finish(), embedder.kind, sense_vectors, glosses)


class Stored:
    """The parts of a saved model, each read on first use."""

    _shown: Callable[[Entry], Entry] | None = None
    _loading: "Future[Embedder] | None" = None

    def __init__(
        self, path: Path, vocabulary: Vocabulary | None = None, embedder: Embedder | None = None
    ) -> None:
        """Whoever has just saved these parts may give them, so that they are not read again."""
        self.folder = folder = Folder(path)
        try:
            self.about = About(**folder.manifest["about"])
            self.kind = str(folder.manifest["embedder"])
            self.headword_count = int(folder.manifest["counts"]["headwords"])
        except (KeyError, TypeError, ValueError):
            raise folder.damaged(f"{MANIFEST} lacks a field") from None
        if self.kind not in KINDS:
            raise folder.damaged(f"its embedder '{self.kind}' is none of {', '.join(KINDS)}")
        self.compact = bool(folder.manifest.get("compact"))
        self.vocabulary = self._vocabulary() if vocabulary is None else vocabulary
        if embedder:
            self.embedder = embedder

    def _vocabulary(self) -> Vocabulary:
        folder = self.folder
        words: list[str] = folder.json("words.json")
        vectors = self._table("vectors.safetensors")
        usage = folder.tensor("vectors.safetensors", "usage")
        if not isinstance(words, list) or not vectors.shape[:-1] == usage.shape == (len(words),):
            raise folder.damaged("it does not have one vector for each word")
        return Vocabulary(self.about, words, self.headword_count, vectors, usage)

    def showing(self, shown: Callable[[Entry], Entry]) -> "Stored":
        """The same model, each of whose entries passes through `shown`, which may leave out fields."""
        other = copy(self)
        other._shown = shown
        return other

    def embed(self, texts: Sequence[str], headwords: Sequence[str | None]) -> Vectors:
        return np.asarray(self.embedder.embed(texts, headwords, self.vocabulary), np.float32)

    @cached_property
    def embedder(self) -> Embedder:
        return self._loading.result() if self._loading else self._restored()

    def _restored(self) -> Embedder:
        file = "embedder.safetensors"
        tensors = {name: self.folder.tensor(file, name) for name in self.folder.names(file)}
        try:
            return restore(self.kind, self.folder.json("embedder.json"), tensors)
        except (KeyError, TypeError, ValueError) as error:
            raise self.folder.damaged(f"its {self.kind} embedder cannot be rebuilt ({error})") from None

    @contextmanager
    def loading_embedder(self) -> Iterator[None]:
        """Half of a sentence encoder's start leaves the interpreter free, so it can run beside other work."""
        with ThreadPoolExecutor(1) as pool:
            if self.kind == "sentence" and not self._loading and "embedder" not in vars(self):
                self._loading = pool.submit(self._restored)
            yield
        if self._loading:
            vars(self)["embedder"], self._loading = self._loading.result(), None

    @cached_property
    def bag(self) -> BagEmbedder:
        """An embedder that needs no torch: the model's own if it is one, else a bag of the model's words."""
        return cast(BagEmbedder, self.embedder) if self.kind == "bag" else BagEmbedder()

    @cached_property
    def index(self) -> SenseIndex:
        arrays: dict[str, Any] = {name: self.folder.tensor("index.safetensors", name) for name in ARRAYS}
        return SenseIndex(**{name: each for name, each in self._lists.items() if name != "glosses"}, **arrays)

    @cached_property
    def glosses(self) -> Glosses:
        if "glosses" not in self._lists:
            return Glosses()
        arrays: dict[str, Any] = {
            name: self.folder.tensor("index.safetensors", PREFIX + name) for name in GLOSS_ARRAYS
        }
        return Glosses(**self._lists["glosses"], **arrays)

    @cached_property
    def gloss_table(self) -> Vectors:
        return self.folder.tensor("senses.safetensors", "glosses").astype(np.float32)

    @cached_property
    def _lists(self) -> dict[str, Any]:
        return self.folder.json("index.json")

    @cached_property
    def forms(self) -> dict[str, int]:
        """The row of the first headword that lists each inflection or variant."""
        return self.folder.json("forms.json")

    @cached_property
    def has_sense_vectors(self) -> bool:
        return bool(self.folder.names("senses.safetensors"))

    def sense_vectors(self, rows: slice | None = None) -> NDArray[np.float16]:
        """A copy of these rows, or of all. Queries use `sense_table`."""
        return np.asarray(self._table("senses.safetensors", rows), np.float16)

    def entry_vectors(self, row: int) -> Vectors:
        """A unit-length row for each of a headword's senses."""
        if self.has_sense_vectors:
            span = slice(*self.sense_offsets[row : row + 2].tolist())
            return np.asarray(self._table("senses.safetensors", span), np.float32)
        entry = self.entry(row)
        texts = [sense.definition for sense in entry.senses]
        vectors = self.bag.embed(texts, [entry.word] * len(texts), self.vocabulary)
        vectors[~vectors.any(axis=1)] = self.vocabulary.vectors[row]
        return unit(vectors)

    @cached_property
    def sense_table(self) -> VectorRows:
        return self._table("senses.safetensors")

    @cached_property
    def sense_offsets(self) -> NDArray:
        return self.folder.tensor("index.safetensors", "sense_offsets")

    def only_points(self, row: int) -> bool:
        return bool(self.points(row).all())

    def points(self, row: int) -> NDArray:
        """For each of a headword's senses, whether it only points at another word."""
        return self._pointers[self.sense_offsets[row] : self.sense_offsets[row + 1]]

    @cached_property
    def _pointers(self) -> NDArray:
        return self.folder.tensor("index.safetensors", "pointers")

    def entry(self, row: int) -> Entry:
        entry = self._entries.entry(row)
        return self._shown(entry) if self._shown else entry

    def line(self, row: int) -> bytes:
        """The whole entry as it is stored, whatever is shown."""
        return self._entries.line(row)

    def entries(self) -> Iterator[Entry]:
        return map(self.entry, range(self.headword_count))

    @cached_property
    def _entries(self) -> EntryFile:
        return EntryFile(self.folder, self.compact)

    def _table(self, file: str, rows: slice | None = None) -> VectorRows:
        vectors = self.folder.tensor(file, "vectors", rows)
        return CompactRows(vectors, self.folder.tensor(file, "scales", rows)) if self.compact else vectors
