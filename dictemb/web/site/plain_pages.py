"""A site's pages that can be read without JavaScript: entries, letters, reversal indexes and About."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from dictemb.dictionaries.writing_systems import Names
from dictemb.lexicon.lexicon import Lexicon
from dictemb.progress import track
from dictemb.web.article import Articles, language_tag
from dictemb.web.contents import Contents
from dictemb.web.markup import Attributes, Node, html, joined, node, say
from dictemb.web.pages import templates
from dictemb.web.reversal import Reversed
from dictemb.web.site.addresses import Addresses

Pages = Iterator[tuple[str, str]]  # each with its address


class PlainPages:
    def __init__(
        self, lexicon: Lexicon, articles: Articles, addresses: Addresses, frame: dict[str, Any], names: Names
    ) -> None:
        self._lexicon, self._articles, self._addresses = lexicon, articles, addresses
        self._frame, self._names, self._wording = frame, names, frame["wording"]
        self._template = templates.get_template("site/plain.html")

    def entries(
        self, articles: list[Node], nearest: list[list[tuple[int, int]]], earlier: Path | None
    ) -> Pages:
        words, table = self._lexicon.headwords, self._lexicon.senses
        others = self._addresses.others(earlier)

        @cache
        def brief(row: int, place: int) -> Markup:
            line = self._articles.brief(words[row], table.entry(row).senses[place])
            return Markup(html(line, partial(self._complete, root="../")))

        for row, word in track(enumerate(words), "Writing pages", len(words)):
            twins = joined(self._articles.link(words[other]) for other in self._addresses.twins(row))
            near = [brief(*neighbour) for neighbour in nearest[row]]
            explore = node(
                "a.button.quiet", data_say="explore", href=f"../?{urlencode({'q': word}, errors='replace')}"
            )
            own = self._addresses.pages[row]
            page = self._page(
                word,
                articles[row],
                twins and node("p.note", say("references"), " ", twins),
                near and (say("nearest", "h2"), node("ol", *near, id="results")),
                node("p.pages", explore),
                canonical=f"{own}.html",
            )
            yield from ((f"entries/{name}.html", page) for name in (own, *others.get(row, ())))

    def letters(self, contents: Contents) -> Pages:
        """These hold whole entries, so that they print as a dictionary."""
        letters, words = contents.alphabet.rows, self._frame["words"]
        for number, (name, rows) in enumerate(letters.items(), 1):
            entries = (self._articles.in_a_list(self._lexicon.senses.entry(row)) for row in rows)
            parts = (
                _letters(list(letters), name, "", words),
                node("h1.letter", node("bdi", name, lang=words["lang"])),
            )
            yield (
                f"letters/{number}.html",
                self._page(name, parts, node("div.printed", entries), section="browse"),
            )

    def indexes(self, contents: Contents) -> Pages:
        for place, code in enumerate(contents.gloss_languages, 1):
            letters, lang = contents.index(code).letters, language_tag(code)
            for number, (name, items) in enumerate(letters.items(), 1):
                page = self._page(
                    name,
                    len(self._frame["indexes"]) > 1 and self._index_tabs(code),
                    _letters(list(letters), name, f"{place}-", {"lang": lang, "dir": "auto"}),
                    node("h1.letter", node("bdi", name, lang=lang)),
                    node("dl.reversal", (self._reversed(item, lang) for item in items)),
                    section="index",
                )
                yield f"reversal/{place}-{number}.html", page

    def about(self, article: Node) -> Pages:
        yield "about.html", self._page(self._wording.say("about"), article, root="", section="about")

    def _index_tabs(self, chosen: str) -> Node:
        def tab(place: int, code: str, language: str) -> Node:
            name, current = self._wording.index_name(language), "page" if code == chosen else None
            return node("a", name, href=f"{place}-1.html", data_index=code, aria_current=current)

        return node(
            "p.tabs", (tab(place, *each) for place, each in enumerate(self._frame["indexes"].items(), 1))
        )

    def _reversed(self, item: Reversed, lang: str) -> Node:
        targets = (
            (self._articles.link(word, number), pos and (" ", node("bdi.pos", pos, data_name=pos)))
            for word, number, pos in item["targets"]
        )
        return node("div", node("dt", item["text"], lang=lang), " ", node("dd", joined(targets)), dir="auto")

    def _page(self, name: str, *parts: Any, root: str = "../", **values: str) -> str:
        body = html(node("div", *parts, id="list"), partial(self._complete, root=root))
        values = {"canonical": "", "section": ""} | values
        return self._template.render(self._frame, name=name, body=Markup(body), root=root, **values)

    def _complete(self, attributes: Attributes, root: str) -> str | None:
        if (word := attributes.pop("data-word", None)) is not None:
            attributes.pop("data-homograph", None)
            page = self._addresses.pages[self._lexicon.index[word]]
            attributes["href"] = f"{root}entries/{page}.html"
        if tag := attributes.pop("data-tag", None):
            attributes["href"] = f"{root}?{urlencode({'tag': tag}, errors='replace')}"
        if "src" in attributes:
            attributes["src"] = root + attributes["src"]
        if key := attributes.get("data-say"):
            return self._wording.say(key, attributes.get("data-n"))
        if (name := attributes.get("data-name")) and name not in self._names:
            del attributes["data-name"]
        return self._names.get(name or "", {}).get(self._wording.language)


def _letters(names: list[str], chosen: str, prefix: str, attributes: dict[str, str]) -> Node:
    links = (
        node("a", name, href=f"{prefix}{number}.html", aria_current="page" if name == chosen else None)
        for number, name in enumerate(names, 1)
    )
    return node("nav.letters", links, **attributes)
