"""The permanent address of each entry, and the earlier addresses that must still lead to it."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lxml import etree, html

from dictemb.lexicon.lexicon import Lexicon
from dictemb.text.folding import bare, fold
from dictemb.web.alphabet import sort_key

_NAME = re.compile("[a-z0-9-]*[0-9a-f]{12}")


def page_name(word: str) -> str:
    """Safe on any file system and in any address, and the same in every publication."""
    slug = "-".join(re.findall("[a-z0-9]+", sort_key(word)[:40]))
    return f"{slug}-{hashlib.sha256(word.encode(errors='surrogatepass')).hexdigest()[:12]}".lstrip("-")


class Addresses:
    """An entry's address comes from its headword in small letters, so that a change of case keeps it."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._cases = lexicon, defaultdict[str, list[int]](list)
        for row, word in enumerate(lexicon.headwords):
            self._cases[word.lower()].append(row)
        # `Polish` beside `polish` needs an address of its own.
        self.pages = [
            page_name(word if self.twins(row) else word.lower()) for row, word in enumerate(lexicon.headwords)
        ]

    def twins(self, row: int) -> list[int]:
        """The headwords that differ from this one only in case."""
        return [other for other in self._cases[self._lexicon.headwords[row].lower()] if other != row]

    def others(self, earlier: Path | None) -> dict[int, list[str]]:
        """By row, the further names that its page must have."""
        rows = {name: row for row, name in enumerate(self.pages)}
        for row, word in enumerate(self._lexicon.headwords):
            # The address of a word with capitals once came from its exact spelling.
            rows.setdefault(page_name(word), row)
            rows.setdefault(page_name(word.lower()), row)
        if earlier:
            rows |= dict(self._respelled(earlier / "entries", rows))
        names = defaultdict(list)
        for name, row in rows.items():
            if name != self.pages[row]:
                names[row].append(name)
        return names

    def _respelled(self, folder: Path, current: dict[str, int]) -> Iterator[tuple[str, int]]:
        """A page that would be lost goes to its word in another case, or to the entry that replaced it."""
        pages = {path.stem: path for path in sorted(folder.glob("*.html")) if _NAME.fullmatch(path.stem)}
        if not (lost := [name for name in pages if name not in current]):
            return
        heirs = defaultdict(set)
        for row, entry in enumerate(self._lexicon.senses.entries()):
            if self.pages[row] not in pages and page_name(entry.word) not in pages:
                for spelling in (entry.word, *entry.forms):
                    heirs[bare(fold(spelling))].add(row)
        for name in lost:
            if not (word := _headword(pages[name])):
                continue
            same = current.get(page_name(word), current.get(page_name(word.lower())))
            if same is not None:
                yield name, same
            elif len(rows := heirs[bare(fold(word))]) == 1:
                yield name, min(rows)


def _headword(page: Path) -> str | None:
    with suppress(OSError, etree.LxmlError):
        return str(
            html.fromstring(page.read_bytes(), parser=html.HTMLParser(encoding="utf-8")).xpath("string(//h1)")
        )
    return None
