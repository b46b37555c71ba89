"""All that readers see of one edition, for the explorer and for a site."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from markupsafe import Markup
from typing_extensions import TypedDict

from dictemb.dictionaries.companions import Companions
from dictemb.dictionaries.entry import to_record
from dictemb.dictionaries.writing_systems import Names
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.spellings import Found
from dictemb.progress import track
from dictemb.project.project import Project
from dictemb.web import pages, replies
from dictemb.web.about import about_page
from dictemb.web.article import Articles, in_order, language_tag
from dictemb.web.contents import Contents
from dictemb.web.markup import Node, direction
from dictemb.web.media import Library
from dictemb.web.names import reader_names
from dictemb.web.site.addresses import Addresses
from dictemb.web.site.plain_pages import PlainPages
from dictemb.web.theme import ICON_SIDES, Theme
from dictemb.web.wording import SHIPPED, Wording

NEAREST = 10
PAPER = "#faf8f4"
# Windows takes media types from its registry, where .js is often wrong, so they are given here.
_TYPES = {
    **{".css": "text/css", ".js": "text/javascript", ".toml": "text/plain", ".svg": "image/svg+xml"},
    **{".png": "image/png", ".jpg": "image/jpeg", ".mp4": "video/mp4", ".webm": "video/webm"},
    **{".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".wav": "audio/wav", ".ogg": "audio/ogg"},
    **{".flac": "audio/flac", ".aac": "audio/aac"},
}


class Shown(TypedDict):
    """An entry for display. `article` is a tree of the page's elements, and `page` its address on a site."""

    page: str | None
    article: list[Any]
    nearest: list[replies.Listed]


class Display:
    def __init__(self, project: Project, lexicon: Lexicon) -> None:
        """`lexicon` is the edition's. Of the project, only its options and its folder are used."""
        options, about = project.publishing, lexicon.about
        files = None if project.is_model or project.general else Companions(project.path)
        self._lexicon, self._media = lexicon, Library(files)
        self._articles = Articles(lexicon, self._media)
        self._masthead = pages.masthead(lexicon, options.title, project.source.licence)
        self._options, self._theme = options, Theme(options)
        self._wording = Wording(options.interface_files, options.interface_language, about.text_language)
        self.contents = Contents(lexicon, files, options.alphabet)

    def shown(self, row: int) -> Shown:
        table = self._lexicon.senses
        nearest: list[replies.Listed] = []
        for other, place in self._nearest(row):
            entry = to_record(table.entry(other))
            nearest.append({"word": entry["word"], "sense": entry["senses"][place], "entry": entry})
        return {"page": None, "article": self._articles.whole(table.entry(row)), "nearest": nearest}

    def notes(self) -> list[str]:
        """What the owner should know, once the entries have been described."""
        return self._media.notes()

    # The explorer

    def page(self, review: bool = False) -> str:
        return self._rendered("index.html", review=review)

    def file(self, path: str) -> tuple[bytes, str] | None:
        """Its content and media type."""
        path = path.removeprefix("/")
        content = self._media.content(path) if path.startswith("media/") else self._served.get(path)
        return None if content is None else (content, _TYPES[PurePosixPath(path).suffix])

    @cached_property
    def _served(self) -> dict[str, bytes]:
        template = {"interface.toml": (SHIPPED / "en.toml").read_bytes()}
        return pages.static_files("served") | self._own_files | template

    # A site

    def shell(self, encoder: str | None) -> dict[str, bytes]:
        """The page, with all that it needs besides the data."""
        page = self._rendered(
            "site/index.html", review=False, encoder=encoder, letters=self.contents.alphabet.rows
        )
        made = {
            "index.html": page.encode(errors="replace"),
            "manifest.json": json.dumps(self._installation).encode(),
        }
        return pages.static_files("site") | self._own_files | made

    def data(self) -> dict[str, Any]:
        """For static/site/contents.js."""
        contents, offsets = self.contents, self._lexicon.senses.offsets.tolist()
        homographs = enumerate(map(in_order, self._lexicon.senses.entries()))
        indexes = {code: contents.index(code).letters for code in contents.gloss_languages}
        return {
            "articles": self._all_articles,
            "nearest": [[offsets[row] + place for row, place in each] for each in self._all_nearest],
            "pages": self._addresses.pages,
            "homographs": {row: groups for row, groups in homographs if len(groups) > 1},
            "overview": contents.overview,
            "order": contents.alphabet.order,
            "topics": contents.topics["topics"],
            "groups": [rows for _, rows in contents.groups],
            "indexes": {code: list(letters.items()) for code, letters in indexes.items()},
        }

    def site_files(self, earlier: Path | None = None) -> Iterator[tuple[str, bytes]]:
        """The plain pages and the media. The addresses of the site in the folder `earlier` keep working."""
        plain = PlainPages(self._lexicon, self._articles, self._addresses, self._frame, self._names)
        with self._media.held():
            texts = [
                plain.entries(self._all_articles, self._all_nearest, earlier),
                plain.letters(self.contents),
                plain.indexes(self.contents),
                plain.about(self._about),
            ]
            yield from ((name, text.encode(errors="replace")) for each in texts for name, text in each)
        yield from ((name, self._media.content(name) or b"") for name in self._media.names())

    @cached_property
    def _addresses(self) -> Addresses:
        return Addresses(self._lexicon)

    @cached_property
    def _all_articles(self) -> list[Node]:
        entries = track(self._lexicon.senses.entries(), "Laying out entries", len(self._lexicon.headwords))
        with self._media.held():
            return list(map(self._articles.whole, entries))

    @cached_property
    def _all_nearest(self) -> list[list[tuple[int, int]]]:
        count = len(self._lexicon.headwords)
        return [self._nearest(row) for row in track(range(count), "Finding neighbours", count)]

    @property
    def _installation(self) -> dict[str, Any]:
        icons = [
            {
                "src": f"site/icon-{side}.png",
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for side in ICON_SIDES
        ]
        colours = {"background_color": PAPER, "theme_color": self._theme.main}
        place = {"start_url": "./", "scope": "./", "display": "standalone"}
        return {"name": self._masthead["title"], **place, "icons": icons, **colours}

    # Both

    def _nearest(self, row: int) -> list[tuple[int, int]]:
        """What `similar` gives: each neighbour's row, and the place of its nearest sense."""
        lexicon = self._lexicon
        base = lexicon.spellings.base(row)
        if not (vector := lexicon.vocabulary.vectors[base]).any():
            return []
        hits, offsets = lexicon.hits(Found(vector, base, "exact"), NEAREST), lexicon.senses.offsets
        return [(hit.row, hit.sense) for hit in hits if offsets[hit.row] < offsets[hit.row + 1]]

    def _rendered(self, template: str, **values: Any) -> str:
        return pages.templates.get_template(template).render(self._frame, root="", **values)

    @cached_property
    def _frame(self) -> dict[str, Any]:
        """What the templates need for the top and the foot of any page."""

        def text(key: str, tag: str = "span", n: int | None = None) -> Markup:
            number = Markup(' data-n="{}"').format(n) if n is not None else ""
            return Markup('<{0} data-say="{1}"{2}>{3}</{0}>').format(
                tag, key, number, self._wording.say(key, n)
            )

        return {
            **self._masthead,
            "wording": self._wording,
            "say": self._wording.say,
            "text": text,
            "theme": self._theme,
            "counts": (len(self._lexicon.headwords), len(self._lexicon.senses)),
            "indexes": self._indexes,
            "words": self._words,
        }

    @cached_property
    def _indexes(self) -> dict[str, str]:
        """The name of each language that has a reversal index, or nothing for one that has no name."""
        found = self.contents.gloss_languages.items()
        return {code: pages.language_name(code, name) if language_tag(code) else "" for code, name in found}

    @cached_property
    def _words(self) -> dict[str, str]:
        """The language of the headwords, and their direction."""
        sample = self._lexicon.headwords[:: len(self._lexicon.headwords) // 200 + 1]
        is_rtl = 2 * sum(direction(word) == "rtl" for word in sample) > len(sample)
        return {"lang": language_tag(self._lexicon.about.language), "dir": "rtl" if is_rtl else "ltr"}

    @cached_property
    def _about(self) -> Node:
        return about_page(
            self._lexicon,
            self.contents,
            self._options.abouts,
            self._wording.language,
            self._masthead["credit"],
        )

    @cached_property
    def _names(self) -> Names:
        return reader_names(self._lexicon, self.contents, self._wording)

    @cached_property
    def _own_files(self) -> dict[str, bytes]:
        keys = self._options.keys
        settings = {
            "language": self._wording.language,
            "wording": self._wording.languages,
            "words": self._words,
            "definitions": language_tag(self._lexicon.about.text_language),
            "keys": self.contents.alphabet.special_letters() if keys is None else " ".join(keys).split(),
            "names": self._names,
            "indexes": self._indexes,
            "about": self._about,
        }
        # Parsed as JSON, a key such as `__proto__` is only a key.
        literal = json.dumps(
            json.dumps(settings, ensure_ascii=False, separators=(",", ":")), ensure_ascii=False
        )
        return {
            "settings.js": f"export default JSON.parse({literal});\n".encode(errors="replace"),
            "theme.css": self._theme.stylesheet(self.contents.writing.font).encode(),
            **self._theme.files,
        }
