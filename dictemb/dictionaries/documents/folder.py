"""A folder with a file for each term, and perhaps a subfolder for each language."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import PurePosixPath
from statistics import median

from dictemb.dictionaries.documents import labels, openings, pages
from dictemb.dictionaries.documents.bodies import Body
from dictemb.dictionaries.documents.entries import entries_of, is_withheld
from dictemb.dictionaries.documents.links import Targets
from dictemb.dictionaries.documents.parsing import parse
from dictemb.dictionaries.documents.suffixes import format_named
from dictemb.dictionaries.documents.tree import Block, Document
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io.files import open_file
from dictemb.dictionaries.languages import language_named, short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import cells, columns
from dictemb.dictionaries.tabular.records import RecordReader

# What Hugo and Jekyll keep under these keys is no part of an entry, and their `aliases` are addresses.
_OF_THE_SITE = ("layout", "weight", "permalink", "url", "type", "sidebar", "nav", "menu", "redirect", "toc")


@dataclass
class Page:
    file: str | None
    name: str  # the same in every language
    document: Document
    language: str | None = None
    groups: tuple[str, ...] = ()  # the subfolders that it is in

    def __post_init__(self) -> None:
        keys = {str(key): value for key, value in self.document.front_matter.items()}
        roles = columns.assign(keys, {})
        self.stated = cells.first(keys[roles["word"][0]]).strip() if "word" in roles else ""
        self.summary = cells.first(keys[roles["definition"][0]]) if "definition" in roles else ""
        self.keys = {key: value for key, value in keys.items() if not key.startswith(_OF_THE_SITE)}
        for key in roles.get("forms", ()):
            self.keys[key] = [form for form in cells.items([keys[key]]) if not form.startswith("/")]
        self.blocks: list[Block] = self.document.blocks
        first = self.blocks[0] if self.blocks else None
        peers = [block for block in self.blocks if first and block.level == first.level]
        self.heading = ""
        if (
            first
            and first.kind == "heading"
            and ((len(peers) == 1 and (first.level == 1 or not self.stated)) or first.text == self.stated)
        ):
            self.heading, self.blocks = first.text, self.blocks[1:]
        self.title = self.stated or self.heading or PurePosixPath(self.name).name


def read_folder(reading: Reading) -> Iterator[Entry]:
    names = pages.documents_in(reading.path)
    found = []
    for name, (shared, language) in _languages(names).items():
        if pages.is_companion(name):
            continue
        reading.file = name
        part = reading.beside(reading.path / name)
        document = parse(part, format_named(name) or "markdown")
        found.append(Page(name, shared, document, language))
    stated = sum(bool(page.stated) for page in found)
    if 2 * sum(map(_is_a_list, found)) > len(found) or reading.source.layout:
        for page in found:
            part = reading.beside(reading.path / str(page.file))
            part.file = page.file
            if page.blocks:
                yield from entries_of(part, page.document)
        return
    _check(reading, found, stated)
    if 10 * stated >= 8 * len(found):
        for page in (page for page in found if not page.stated):
            reading.file = page.file
            reading.report.skip("file without a title in its front matter", reading.place(1))
        found = [page for page in found if page.stated]
    depth = len(_common([page.name for page in found]))
    for page in found:
        page.groups = PurePosixPath(page.name).parent.parts[depth:]
    yield from entries_of_pages(reading, found)
    reading.file = None


def is_one_term(reading: Reading, document: Document) -> bool:
    """Whether a single file is one page of such a folder: a title, its text, and sections that explain it."""
    page = Page(None, reading.path.stem, document)
    headings = [block.text for block in page.blocks if block.kind == "heading"]
    if (
        not page.stated
        or labels.GLOSSARY_TITLE.search(f"{page.title} {page.name}")
        or not 0 < len(headings) < 7
    ):
        return False
    others = [name for name in pages.documents_in(reading.path.parent, 0) if name != reading.path.name][:20]
    for name in others:
        with open_file(reading.path.parent / name) as stream:
            text = stream.read(20_000).decode(errors="replace")
        if all(f"# {heading}" in text for heading in headings[:2]):
            return True
    return page.blocks[0].kind == "text" and median(map(openings.length, headings)) >= 3


def entries_of_pages(reading: Reading, found: list[Page]) -> Iterator[Entry]:
    main = _main_language(reading, found)
    own = [page for page in found if page.language in (main, None)]
    twins: dict[str, list[Page]] = {page.name: [] for page in own}
    targets = Targets(has_pages=True)
    for page in own:
        addresses = cells.texts([page.document.front_matter.get(key) for key in ("id", "slug", "aliases")])
        targets.add(page.title, [PurePosixPath(name).name for name in (page.name, *addresses)])
    for page in (page for page in found if page.language not in (main, None)):
        reading.file = page.file
        if page.name not in twins:
            reading.report.skip(
                f"translation of a file that {main} does not have", reading.place(1), page.title
            )
        elif is_withheld(page.document):  # a gloss has no mark of its own
            reading.report.leave_out("translation that is not to be published", None)
        else:
            twins[page.name].append(page)
    reader = RecordReader(reading)
    for page in own:
        reading.file = page.file
        if not page.blocks and not page.summary and "layout" in page.document.front_matter:
            reading.report.leave_out("page of the site, with no text", None)
            continue
        for entry in _entry(reader, page, targets):
            yield _with_translations(reading, entry, main, twins[page.name])


def _entry(reader: RecordReader, page: Page, targets: Targets) -> Iterator[Entry]:
    body = Body(page.blocks, targets, sections=True)
    keys = dict(page.keys)
    for key in columns.assign(keys, {}).get("references", ()):  # which may name pages by their ids
        keys[key] = [targets.named(name.strip()) or name for name in cells.items([keys[key]])]
    found = {role: body.words[role] for role in ("forms", "synonyms", "antonyms", "discouraged", "status")}
    found["tags"] = [*body.words["tags"], *(name for name in page.groups if len(name) > 1)]
    found["references"] = [word for word in body.words["references"] if word != page.title]
    found = {role: words for role, words in (found | {"examples": body.examples}).items() if words}
    for entry in reader.page(1, keys, page.title, body.definition, **found):
        first, *others = entry.senses
        line = next((block.line for block in page.blocks if block.kind == "text"), 1)
        definition = " ".join(body.definition.split()) or first.definition
        place = reader.reading.place(line)
        first = replace(first, definition=definition, notes=body.notes + first.notes, place=place)
        yield replace(entry, senses=(first, *others))


def _with_translations(reading: Reading, entry: Entry, main: str | None, twins: list[Page]) -> Entry:
    if not twins:
        return entry
    sense, *others = entry.senses
    texts = [(page.language, Body(page.blocks, Targets(), True).definition or page.summary) for page in twins]
    meanings = [(main or "", sense.definition), *((code or "", text) for code, text in texts)]
    glossed = reading.glossed(meanings, short_code(reading.definition_language))
    sense = replace(
        sense,
        definition=glossed.definition or sense.definition,
        language=glossed.language if glossed.definition else main,
        glosses=glossed.glosses,
        reversals=tuple((page.language or "", page.title) for page in twins),
    )
    return replace(entry, senses=(sense, *others))


def _main_language(reading: Reading, found: list[Page]) -> str | None:
    counts = Counter(
        sorted((page.language for page in found if page.language), key=lambda code: code != "en")
    )
    if not counts:
        return None
    if any(page.language is None for page in found) and short_code(reading.language) not in counts:
        return reading.language and short_code(reading.language)  # as `kiln.md` stands beside `kiln.de.md`
    main = reading.pick("language", counts)
    reading.file_says(main)
    asked = reading.source.definition_language
    if asked and short_code(asked) not in counts:
        reading.pick("definition_language", counts)
    return main


def _languages(names: list[str]) -> dict[str, tuple[str, str | None]]:
    """For each file, its name without its language or suffix, and that language."""

    def split(name: str) -> tuple[str, str | None]:
        path = PurePosixPath(name).with_suffix("")
        if code := len(path.suffix) in (3, 6) and language_named(path.suffix[1:]):
            return pages.page_name(path.with_suffix("")), code
        for at, part in enumerate(path.parent.parts):
            if len(part) in (2, 5, 7) and (code := language_named(part)):
                return pages.page_name(PurePosixPath(*path.parts[:at], *path.parts[at + 1 :])), code
        return pages.page_name(path), None

    found = {name: split(name) for name in names}
    counts = Counter(shared for shared, _ in found.values())
    # A subfolder `it` or `ml` may be a subject. That of a language has files that another has too.
    real = {code for shared, code in found.values() if counts[shared] > 1}
    codes = {code for _, code in found.values()}
    real |= codes if codes == {"en"} else set()
    return {
        name: (shared, code) if code in real else (pages.page_name(PurePosixPath(name).with_suffix("")), None)
        for name, (shared, code) in found.items()
    }


def _common(names: list[str]) -> tuple[str, ...]:
    paths = [PurePosixPath(name).parent.parts for name in names]
    shared = (parts[0] if len(set(parts)) == 1 else "" for parts in zip(*paths, strict=False))
    return tuple(takewhile(bool, shared))


def _is_a_list(page: Page) -> bool:
    """As a file for each letter is."""
    stem = PurePosixPath(page.name).name.replace("_", "-").rpartition("glossary-")[2]
    return bool(labels.LETTER.fullmatch(stem)) or any(block.style == "glossary" for block in page.blocks)


def _check(reading: Reading, found: list[Page], stated: int) -> None:
    """Any folder of pages has titles and text. Those of a glossary are named as terms are."""
    reading.file = None
    whole = [page for page in found if labels.GLOSSARY_TITLE.search(PurePosixPath(page.name).name)]
    sizes = [sum(block.size for block in page.blocks) for page in found]
    whole = [
        page for page in whole if sum(block.size for block in page.blocks) > min(2 * median(sizes), 1000)
    ]
    if whole:
        raise reading.error(
            None, f"this folder holds a glossary in one file, {whole[0].file}. Name that file."
        )
    if len(found) < 2:
        named = f"Name {reading.path / str(found[0].file)}" if found else "Name the dictionary's own file"
        raise reading.error(None, f"this folder has no file for each term. {named}.")
    titles = [page.title for page in found]
    lists = sum(
        sum(bool(block.rows) * len(block.rows) + (block.kind == "term") for block in page.blocks) > 9
        for page in found
    )
    if (
        median(map(openings.length, titles)) > 5
        or (median(sizes) > 4000 and 2 * stated < len(found))
        or 2 * lists > len(found)
    ):
        raise reading.error(
            None,
            f"the files of this folder, such as {found[0].file} ({titles[0][:60]!r}), do not each define one "
            f"term. Name the dictionary's own file or, if each file lists terms, "
            f"set {option('layout', 'NAME')}.",
        )
