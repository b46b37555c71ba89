"""simplemma's word lists, cached in small parts. Unpacking a whole one takes up to seconds."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from typing import Any

from dictemb.storage.cache import cached, found

VERSION = 1
PART = 256  # words


class LemmaLists:
    """A `DictionaryFactory` of simplemma."""

    def __init__(self) -> None:
        self._lists: dict[str, Mapping[str, str]] = {}

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        if lang not in self._lists:
            from simplemma.strategies import DefaultDictionaryFactory

            def build(folder: Path) -> None:
                self._lists[lang] = DefaultDictionaryFactory().get_dictionary(lang)
                _write(folder, self._lists[lang])

            try:
                if (parts := cached_list(lang)) is None:
                    parts = _Parts(cached("lemmas", _key(lang), build))
                self._lists.setdefault(lang, parts)
            except OSError:  # A model must answer where no cache can be written.
                self._lists[lang] = DefaultDictionaryFactory().get_dictionary(lang)
        return self._lists[lang]


@cache
def cached_list(lang: str) -> Mapping[str, str] | None:
    """Without importing simplemma, which takes a tenth of a whole search."""
    with suppress(OSError):
        if folder := found("lemmas", _key(lang)):
            return _Parts(folder)
    return None


def _key(lang: str) -> object:
    """Another release of simplemma is another file."""
    package = find_spec("simplemma")
    assert package and package.origin
    status = Path(package.origin).stat()
    return [VERSION, status.st_size, status.st_mtime_ns, lang]


def _write(folder: Path, lemmas: Mapping[str, str]) -> None:
    parts = [bytearray() for _ in range(1 + len(lemmas) // PART)]
    for word, lemma in lemmas.items():
        parts[zlib.crc32(word.encode()) % len(parts)] += f"{word}\0{lemma}\0".encode()
    packed = [zlib.compress(part, 1) for part in parts]
    (folder / "parts").write_bytes(b"".join(packed))
    (folder / "offsets.json").write_text(json.dumps([0, *accumulate(map(len, packed))]), "ascii")


class _Parts(Mapping[str, str]):
    def __init__(self, folder: Path) -> None:
        self._packed = (folder / "parts").read_bytes()
        self._offsets = json.loads((folder / "offsets.json").read_bytes())
        self._parts: list[dict[str, str] | None] = [None] * (len(self._offsets) - 1)

    def get(self, word: str, default: Any = None) -> Any:
        return self._part(zlib.crc32(word.encode(errors="replace")) % len(self._parts)).get(word, default)

    def __getitem__(self, word: str) -> str:
        if (lemma := self.get(word)) is None:
            raise KeyError(word)
        return lemma

    def __iter__(self) -> Iterator[str]:
        return (word for number in range(len(self._parts)) for word in self._part(number))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _part(self, number: int) -> dict[str, str]:
        if (part := self._parts[number]) is None:
            start, stop = self._offsets[number : number + 2]
            items = zlib.decompress(self._packed[start:stop]).decode().split("\0")
            part = self._parts[number] = dict(zip(items[:-1:2], items[1::2], strict=True))
        return part
