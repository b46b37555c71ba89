"""dictd databases: an .index file with its .dict, as FreeDict and FOLDOC publish them."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from dictemb.dictionaries.articles import labelled_lines, languages_named, numbered_parts
from dictemb.dictionaries.bundles import part
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.formats.wordnet import split_gloss
from dictemb.dictionaries.io.spans import Span, articles
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

# A key, an offset and a size in base 64, and perhaps the headword as it was before it became a key.
INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]{1,12})\t([A-Za-z0-9+/]{1,12})(?:\t([^\t]*?))?\s*")
_ABOUT = re.compile(r"00-?(?:database-?|[a-z]\w+-(?=info|long|short|url))(\w*)")
_NOT_IN_KEYS = re.compile(r"[\W_]+")
_HEADWORD_DETAILS = re.compile(r" /[^/]*/| <([^<>]*)>")
_LINK = re.compile(r"\{([^{}]*)\}")
_ADDRESS = re.compile(r"\((?:\w+:|[\w./~-]*/)[^\s()]*\)\s*$")
_SUBJECTS = re.compile(r"\s*<([\w ,/-]{2,100})>\s")
_RELATED = re.compile(r"\[(syn|ant):\s([^\[\]]*)\]")
_CREDIT = re.compile(
    r"^[ \t]*(?:\(\d{4}-\d\d-\d\d\)|\[1913 Webster[^\[\]\n]*\]|\[PJC\])[ \t]*$", re.MULTILINE
)
_EXAMPLE = re.compile(r'^ {4,}"(.+?)"(?: +- .*)?$', re.MULTILINE)
_SUBSENSE = re.compile(r" \d{1,2}\.$", re.MULTILINE)


def read_dictd(reading: Reading) -> Iterator[Entry]:
    path = part(reading.path, ".dict", ".dict.dz")
    if path is None:
        raise reading.error(
            None, f"this dictd index needs {reading.path.stem}.dict or .dict.dz beside it. Copy both files."
        )
    keys, about = _index(reading)
    data = reading.beside(path)
    encoding = "utf-8" if "utf8" in about and not reading.source.encoding else data.encoding
    reading.report.encoding = encoding
    title = "".join(text.decode(encoding, "replace") for _, text in articles(data, about.get("short", [])))
    reading.file_says(*languages_named(title, path.name))
    for span, article in articles(data, list(keys)):
        try:
            text = article.decode(encoding).replace("\r\n", "\n")
        except UnicodeError:
            reading.report.skip(
                f"article that is not valid {encoding}; see {option('encoding', 'NAME')}", None
            )
            continue
        (word, *forms), stated, body = _headwords(keys[span], text)
        senses = [_sense(reading, title, pos or stated, meaning) for pos, meaning in numbered_parts(body)]
        yield from reading.entry(None, word, senses, forms)


def _index(reading: Reading) -> tuple[dict[Span, list[str]], dict[str, list[Span]]]:
    """The keys of each article, and the articles about the database itself."""
    keys: dict[Span, list[str]] = {}
    about = {}
    for number, line in enumerate(reading.lines(), 1):
        if match := INDEX_LINE.fullmatch(line):
            offset, size = (int.from_bytes(b64decode(digits.rjust(12, "A"))) for digits in match.group(2, 3))
            if own := _ABOUT.match(match[1]):
                about[own[1]] = [(offset, size)]
            else:
                keys.setdefault((offset, size), []).append(match[4] or match[1])
        elif line.strip():
            reading.report.skip("line that is not a key, an offset and a size", number)
    return keys, about


def _key(word: str) -> str:
    return _NOT_IN_KEYS.sub("", word.lower()) or word.strip()


def _headwords(keys: list[str], text: str) -> tuple[list[str], str | None, str]:
    """The headwords, their part of speech, and the rest of the article.

    The index has them in lower case and without punctuation. The article opens with their true spelling.
    """
    left = Counter(map(_key, keys))
    lines = text.lstrip("\n").split("\n")
    words, pos, taken = [], None, 0
    for line in islice(lines, len(keys)):
        bare = line if left[_key(line)] else _HEADWORD_DETAILS.sub("", line)
        spellings = [bare] if left[_key(bare)] else bare.split(", ")
        if not all(left[_key(each)] > 0 for each in spellings) or (taken and line.startswith(" ")):
            break
        left.subtract(map(_key, spellings))
        words += spellings
        taken += 1
        pos = pos or next((found.split(",")[0] for found in _HEADWORD_DETAILS.findall(line) if found), None)
    body = "\n".join(lines[taken:])
    if not words:  # the definition goes on in the headword's line
        opening = (key for key in keys if re.match(r"\W", body[len(key) :][:1]) and _opens(body, key))
        if key := max(opening, key=len, default=None):
            words, body = (
                [key if body[: len(key)].isupper() else body[: len(key)]],
                body[len(key) :].lstrip(",: "),
            )
    spelled = set(map(_key, words))
    return words + [key for key in keys if _key(key) not in spelled], pos, body


def _opens(text: str, key: str) -> bool:
    return text[: len(key)].lower() == key.lower()


def _sense(reading: Reading, title: str, pos: str | None, text: str) -> Sense:
    text, links = labelled_lines(_CREDIT.sub("", text))
    examples, glosses, tags = [], [], list[str]()
    if "WikDict" in title:  # a line of translations, and then definitions in the headword's own language
        text, *own = _SUBSENSE.sub("", text).strip().split("\n")
        glosses = [(reading.definition_language or "", text)]
        glosses += [(reading.language or "", line) for line in own]
    elif "FreeDict" in title:
        examples, text = _EXAMPLE.findall(text), _EXAMPLE.sub("", text)
    elif subjects := _SUBJECTS.match(text):
        tags, text = subjects[1].split(","), text[subjects.end() :]
    for label, words in _RELATED.findall(text):
        links[f"{label}onyms"] = _LINK.findall(words)
    references = links.setdefault("references", [])

    def linked(link: re.Match[str]) -> str:
        shown = _ADDRESS.sub("", link[1]).strip()
        references.extend([shown] if shown == link[1].strip() else [])
        return shown

    text = clean(_LINK.sub(linked, _RELATED.sub("", text)))
    if "WordNet" in title:
        text, examples = split_gloss(text)
    return reading.sense(text, pos=pos, examples=examples, tags=tags, glosses=glosses, **links)  # type: ignore[arg-type]
