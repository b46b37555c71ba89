"""Fills a model folder, part by part."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry
from dictemb.lexicon.compact import CompactRows, VectorRows
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.store.entries import write_entries
from dictemb.lexicon.store.folder import Folder, seal, write_json, write_tensors
from dictemb.lexicon.store.glosses import GlossBuilder
from dictemb.lexicon.store.index import ARRAYS, LISTS, SenseIndex
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.vectors import unit

_BLOCK = 1 << 14


class Writer:
    """Call `entries`, then `embedder` or `share_embedder`, then `finish`."""

    def __init__(self, folder: Path, compact: bool) -> None:
        self._folder, self._compact = folder, compact
        self.glosses = GlossBuilder()
        self._shared: dict[str, object] = {}

    def entries(self, entries: Iterable[tuple[Entry, bytes]]) -> int:
        """Each comes with its `line_of`. Returns their number."""
        forms: dict[str, int] = {}

        def lines() -> Iterator[bytes]:
            for row, (entry, line) in enumerate(entries):
                self.glosses.add(entry)
                for form in entry.forms:
                    forms.setdefault(form, row)
                yield line

        self._offsets = write_entries(self._folder, lines(), self._compact)
        write_json(self._folder / "forms.json", forms)
        return len(self._offsets["entry_offsets"]) - 1

    def embedder(self, embedder: Embedder) -> None:
        write_json(self._folder / "embedder.json", embedder.settings())
        write_tensors(self._folder / "embedder.safetensors", embedder.tensors())

    def share_embedder(self, other: Folder) -> None:
        """An encoder is most of a small model, so two in the cache hold the same files if they can."""
        for name in ("embedder.json", "embedder.safetensors"):
            self._shared[name] = other.manifest["files"][name]
            with suppress(OSError):
                (self._folder / name).hardlink_to(other.path / name)
            if not (self._folder / name).exists():
                (self._folder / name).write_bytes(other.read(name).data)

    def finish(
        self,
        vocabulary: Vocabulary,
        index: SenseIndex,
        embedder_kind: str,
        senses: NDArray | None,
        glosses: NDArray | None,
        **fields: Any,
    ) -> None:
        """`senses` and `glosses` are their vectors, as `halved` gives them. `fields` go into the manifest."""
        folder, compact, vectors = self._folder, self._compact, np.asarray(vocabulary.vectors, np.float32)
        lists: dict[str, Any] = {name: getattr(index, name) for name in LISTS}
        arrays = {name: getattr(index, name) for name in ARRAYS} | self._offsets
        if self.glosses:
            lists["glosses"], more = self.glosses.finish()
            arrays |= more
        tables = {} if glosses is None else {"glosses": glosses}
        if senses is not None:
            if senses.shape != (len(index.ranks), vectors.shape[1]):
                raise ValueError("sense_vectors must have a row per sense, as wide as the words' vectors")
            tables |= _parts(CompactRows.of(senses, unit_length=True) if compact else senses)
        usage = {"usage": np.asarray(vocabulary.usage, np.int32)}
        write_json(folder / "words.json", vocabulary.words)
        write_tensors(
            folder / "vectors.safetensors", _parts(CompactRows.of(vectors) if compact else vectors) | usage
        )
        write_tensors(folder / "senses.safetensors", tables)
        write_json(folder / "index.json", lists)
        write_tensors(folder / "index.safetensors", arrays)
        counts = {"words": len(vectors), "headwords": len(vocabulary.headwords), "senses": len(index.ranks)}
        about = asdict(vocabulary.about)
        fields |= {"about": about, "embedder": embedder_kind, "counts": counts, "compact": compact}
        seal(folder, fields, self._shared)


def halved(vectors: NDArray) -> NDArray[np.float16]:
    """Senses are compared by cosine alone, and unit rows lose nothing that matters at half precision."""
    halves = np.empty(vectors.shape, np.float16)
    for start in range(0, len(vectors), _BLOCK):
        halves[start : start + _BLOCK] = unit(np.asarray(vectors[start : start + _BLOCK], np.float32))
    return halves


def _parts(table: VectorRows) -> dict[str, NDArray]:
    if isinstance(table, CompactRows):
        return {"vectors": table.codes, "scales": table.scales}
    return {"vectors": table}
