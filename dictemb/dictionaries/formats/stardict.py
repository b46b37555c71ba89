"""StarDict dictionaries, versions 2.4.2 and 3.0.0: an .ifo file with its .idx, .dict and .syn."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dictemb.dictionaries import limits
from dictemb.dictionaries.articles import html_lines, languages_named, plain_senses
from dictemb.dictionaries.bundles import part
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.io.spans import Span, articles
from dictemb.dictionaries.markup import from_html, without_html
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

MAGIC = "StarDict's dict ifo file"
PLAIN, MARKED_UP = "mlw", "ghxkn"  # the other types are pronunciations, sounds, pictures and lists of files
# In XDXF: the headword again, its pronunciation and its media; its examples; and links to other entries.
_NOT_MEANING = re.compile(r"<(k|tr|rref)\b[^<>]*>[^<]*(?:<(?!/?\1\b)[^<]*){0,20}+</\1>")
_EXAMPLE = re.compile(r"<ex\b[^<>]*>([^<]*+(?:<(?!/?ex[ >])[^<]*+)*+)</ex>")
_REFERENCE = re.compile(r"""(?:<kref\b[^<>]*|<a [^<>]*?href=["']bword://[^<>]*+)>([^<>]+)<""")


def read_stardict(reading: Reading) -> Iterator[Entry]:
    about = _about(reading)
    index, data = _needed(reading, ".idx", ".idx.gz"), _needed(reading, ".dict", ".dict.dz")
    reading.file_says(*languages_named(about.get("bookname", "")))
    encoding = reading.report.encoding = reading.encoding if reading.source.encoding else "utf-8"
    width = 8 if about.get("idxoffsetbits") == "64" else 4
    words: dict[Span, list[bytes]] = {}
    spans = []
    for word, numbers in _records(reading.beside(index), width + 4):
        spans.append(span := (int.from_bytes(numbers[:width]), int.from_bytes(numbers[width:])))
        words.setdefault(span, []).append(word)
    if about.get("wordcount", str(len(spans))) != str(len(spans)):
        reading.note(f"The index has {len(spans):,} words, but the .ifo file says {about['wordcount']:.20}.")
    if synonyms := part(reading.path, ".syn", ".syn.dz"):
        for word, numbers in _records(reading.beside(synonyms), 4):
            if (number := int.from_bytes(numbers)) < len(spans):
                words[spans[number]].append(word)
            else:
                reading.report.skip("synonym of an entry that does not exist", None)
    kinds = Counter[str]()
    for span, article in articles(reading.beside(data), list(words)):
        fields = list(_fields(article, about.get("sametypesequence", "")))
        kinds.update(kind for kind, _ in fields)
        try:
            headword, *forms = (word.decode(encoding) for word in words[span])
            texts = [(kind, field.decode(encoding)) for kind, field in fields if kind in PLAIN + MARKED_UP]
        except UnicodeError:
            reading.report.skip(
                f"article that is not valid {encoding}; see {option('encoding', 'NAME')}", None
            )
            continue
        senses = [sense for kind, text in texts for sense in _senses(reading, headword, kind, text)]
        yield from reading.entry(None, headword, senses, forms)
    names = {kind: f"field type {kind!r}" for kind in kinds}
    reading.report.use({"definition": [names[k] for k in kinds if k in PLAIN + MARKED_UP]}, names.values())


def _about(reading: Reading) -> dict[str, str]:
    first, *lines = reading.head.strip().split("\n")
    if first.strip() != MAGIC:
        raise reading.error(1, f"a StarDict dictionary's .ifo file starts with {MAGIC!r}. Name that file.")
    return {key.strip(): value.strip() for key, _, value in (line.partition("=") for line in lines)}


def _needed(reading: Reading, *suffixes: str) -> Path:
    if found := part(reading.path, *suffixes):
        return found
    names = " or ".join(reading.path.stem + suffix for suffix in suffixes)
    raise reading.error(None, f"this StarDict dictionary needs {names} beside it. Copy all of its files.")


def _records(index: Reading, size: int) -> Iterator[tuple[bytes, bytes]]:
    """Each is a word, a zero byte, and `size` bytes of numbers."""
    record = re.compile(rb"([^\0]{0,%d}+)\0(.{%d})" % (4 * limits.MAX_HEADWORD, size), re.DOTALL)
    rest = b""
    with streams.open_bytes(index.path) as stream:
        while len(rest) < limits.MB and (block := stream.read(limits.MB)):
            rest, at = rest + block, 0
            while match := record.match(rest, at):
                yield match[1], match[2]
                at = match.end()
            rest = rest[at:]
    if rest:
        raise index.error(None, "this StarDict index is truncated or damaged. Copy or download it again.")


def _fields(article: bytes, same_kinds: str) -> Iterator[tuple[str, bytes]]:
    """Text ends with a zero byte and other data starts with its size, but for the last of `same_kinds`."""
    at = 0
    for number in range(len(same_kinds) or len(article)):
        if at >= len(article):
            return
        kind, at = (same_kinds[number], at) if same_kinds else (chr(article[at]), at + 1)
        if number == len(same_kinds) - 1:
            yield kind, article[at:].rstrip(b"\0")
        elif kind.isupper():
            at += 4 + int.from_bytes(article[at : at + 4])
            yield kind, b""
        else:
            end = article.find(b"\0", at) % (len(article) + 1)
            yield kind, article[at:end]
            at = end + 1


def _senses(reading: Reading, word: str, kind: str, text: str) -> list[Sense]:
    if kind in PLAIN:  # converters often leave tags in what they call plain text
        return plain_senses(reading, word, html_lines(text) if without_html(text) != text else text)
    examples, references = _EXAMPLE.findall(text), _REFERENCE.findall(text)
    if kind == "x":
        text = _NOT_MEANING.sub("", _EXAMPLE.sub("", text))
    elif kind == "k":
        text = text.replace("<![CDATA[", " ").replace("]]>", " ")
    first, *others = plain_senses(reading, word, html_lines(text))
    marked = reading.sense("", examples=map(from_html, examples), references=map(from_html, references))
    return [
        replace(first, examples=marked.examples, references=first.references or marked.references),
        *others,
    ]
