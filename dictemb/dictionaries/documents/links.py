"""Which term a link leads to."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from dictemb.dictionaries.documents.tree import ANYWHERE, Line, Mark

_ELSEWHERE = re.compile(r"(?:[a-zA-Z][\w+.-]*:)?//|mailto:")
_PAGE = re.compile(r"(?:/_?index)?\.(?:md|mdx|markdown|rst|html?)$")


def key(name: str) -> str:
    """Alike for a term and for the anchor or file name that a site generator makes of it."""
    return "".join(filter(str.isalnum, name.casefold())) or name


class Targets:
    def __init__(self, has_pages: bool = False) -> None:
        self._has_pages = has_pages  # a link to another page may lead to a term
        self._exact: dict[str, str] = {}
        self._loose: dict[str, str] = {}
        self.others: set[str] = {"top", "", "contents", "tableofcontents", "toc", "glossary", "index"}

    def add(self, word: str, names: Iterable[str]) -> None:
        self._exact[word] = word
        for name in (word, *names):
            self._exact.setdefault(name, word)
            self._loose.setdefault(key(name), word)

    def named(self, name: str) -> str | None:
        return self._exact.get(name) or self._loose.get(key(name))

    def of(self, line: Line, link: Mark) -> str | None:
        """The headword, or the link's own words if it should lead to a term and there is none."""
        shown, target = line.text[link.start : link.end], unquote(link.target)
        if link.kind == "term":
            return self.named(target.removeprefix("#")) or (shown if target.startswith("#") else target)
        if _ELSEWHERE.match(target):
            return None
        page, _, anchor = target.partition("#")
        if page:
            name = _PAGE.sub("", page.rstrip("/")).rpartition("/")[2]
            is_own_page = anchor and (target.startswith(ANYWHERE) or "gloss" in name.lower())
            return self.named(anchor if is_own_page else name) if self._has_pages or is_own_page else None
        if found := self.named(anchor):
            return found
        return None if key(anchor) in self.others or not any(map(str.isalpha, shown)) else self.named(shown)

    def leads_back(self, link: Mark) -> bool:
        """To the top of the page, or to its index."""
        anchor = unquote(link.target[1:])
        return link.target.startswith("#") and key(anchor) in self.others and not self.named(anchor)

    def is_broken(self, line: Line, link: Mark) -> bool:
        """Whether it names a place on this page that there is not."""
        is_known = key(unquote(link.target[1:])) in self.others
        return link.target.startswith("#") and not is_known and not self.of(line, link)
