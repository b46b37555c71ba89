"""StarDict dictionaries, versions 2.4.2 and 3.0.0: an .ifo file with its .idx, .dict and .syn."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dictemb.dictionaries import limits
from dictemb.dictionaries.articles import Article, Meaning, languages_named
from dictemb.dictionaries.bundles import part
from dictemb.dictionaries.entry import Entry, Example
from dictemb.dictionaries.formats.wordnet import split_gloss
from dictemb.dictionaries.grammar import pos_of_line
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.io.spans import Span, articles
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS
from dictemb.dictionaries.markup import from_html
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

MAGIC = "StarDict's dict ifo file"
PLAIN, MARKED_UP, PHONETIC = "mlw", "ghxkn", "ty"  # `r` lists files; a capital is a sound or a picture
ROLES = {"definition": PLAIN + MARKED_UP, "pronunciation": PHONETIC, "sounds": "r"}
READ = "".join(ROLES.values())
WORDNET_POS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
# In XDXF: the headword again, its pronunciation and its media; its examples; and links to other entries.
_NOT_MEANING = re.compile(r"<(k|tr|rref)\b[^<>]*>[^<]*(?:<(?!/?\1\b)[^<]*){0,20}+</\1>")
_XDXF_GRAMMAR = re.compile(r"(?:<(?:gr|pos|abb?r|i|c)>){1,4}[^<>]{1,40}(?:</(?:gr|pos|abb?r|i|c)>){1,4}")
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
            texts = [(kind, field.decode(encoding)) for kind, field in fields if kind in READ]
        except UnicodeError:
            reading.report.skip(
                f"article that is not valid {encoding}; see {option('encoding', 'NAME')}", None
            )
            continue
        whole = Article()
        for kind, text in texts:
            _read(whole, headword, kind, text)
        yield from whole.entry(reading, None, headword, forms)
    names = {kind: f"field type {kind!r}" for kind in kinds}
    roles = {role: [names[kind] for kind in kinds if kind in own] for role, own in ROLES.items()}
    reading.report.use({role: found for role, found in roles.items() if found}, names.values())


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


def _read(article: Article, word: str, kind: str, text: str) -> None:
    if kind in PHONETIC:
        article.pronunciations.append(text.strip(" /[]"))
    elif kind == "r":
        files = (line.partition(":") for line in text.splitlines())
        article.sounds += [path for sort, _, path in files if sort == "snd"]
    elif kind == "n":
        article.meanings.append(_synset(word, text))
    elif kind in PLAIN:  # converters often leave tags in what they call plain text
        article.read(word, text)
    else:
        examples, references = _EXAMPLE.findall(text), _REFERENCE.findall(text)
        if kind == "x":
            article.pronunciations += map(from_html, _tagged("tr", text))
            text = _XDXF_GRAMMAR.sub(_on_its_own_line, _NOT_MEANING.sub("", _EXAMPLE.sub("", text)))
        elif kind == "k":
            text = text.replace("<![CDATA[", " ").replace("]]>", " ")
        meanings = article.read_html(word, text)
        meanings[0].parts["examples"] += map(_example, examples)
        if not any(each.parts.get("references") for each in meanings):
            meanings[0].parts["references"] += map(from_html, references)


def _tagged(tag: str, text: str) -> list[str]:
    return re.findall(rf"<{tag}>([^<>]*)</{tag}>", text)


def _on_its_own_line(grammar: re.Match[str]) -> str:
    text = from_html(grammar[0])
    return f"<br>{text}<br>" if pos_of_line(text) else grammar[0]


def _example(text: str) -> Example:
    translations = tuple((UNNAMED_DEFINITIONS, from_html(each)) for each in _tagged("ex_tran", text))
    return Example(from_html(" ".join(_tagged("ex_orig", text)) or text), translations)


def _synset(word: str, text: str) -> Meaning:
    definition, examples = split_gloss(from_html(" ".join(_tagged("gloss", text))))
    meaning = Meaning(definition, WORDNET_POS.get("".join(_tagged("type", text))))
    words = (from_html(each).replace("_", " ") for each in _tagged("word", text))
    meaning.parts.update(examples=list(examples), synonyms=[each for each in words if each != word])
    return meaning
