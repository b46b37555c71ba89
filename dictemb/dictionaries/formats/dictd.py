"""dictd databases: an .index file with its .dict, as FreeDict and FOLDOC publish them."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from dictemb.dictionaries.articles import Article, languages_named, without_pronunciation
from dictemb.dictionaries.bundles import part
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats import freedict
from dictemb.dictionaries.formats.freedict import key_of
from dictemb.dictionaries.formats.wordnet import split_gloss
from dictemb.dictionaries.io.spans import Span, articles
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

# A key, an offset and a size in base 64, and perhaps the headword as it was before it became a key.
INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]{1,12})\t([A-Za-z0-9+/]{1,12})(?:\t([^\t]*?))?\s*")
_ABOUT = re.compile(r"00-?(?:database-?|[a-z]\w+-(?=info|long|short|url))(\w*)")
_HEADWORD_DETAILS = re.compile(r" /[^/]*/| <([^<>]*)>")
_LINK = re.compile(r"\{([^{}]*)\}")
_ADDRESS = re.compile(r"\((?:\w+:|[\w./~-]*/)[^\s()]*\)\s*$")
_SUBJECTS = re.compile(r"\s*<([\w ,/-]{2,100})>\s")
_RELATED = re.compile(r"\[(syn|ant):\s([^\[\]]*)\]")
_CREDIT = re.compile(
    r"^[ \t]*(?:\(\d{4}-\d\d-\d\d\)|\[1913 Webster[^\[\]\n]*\]|\[PJC\])[ \t]*$", re.MULTILINE
)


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
    is_freedict = "freedict" in f"{title}{path.name}".lower()
    for span, article in articles(data, list(keys)):
        try:
            text = article.decode(encoding).replace("\r\n", "\n")
        except UnicodeError:
            reading.report.skip(
                f"article that is not valid {encoding}; see {option('encoding', 'NAME')}", None
            )
            continue
        if is_freedict:
            (word, *forms), whole = freedict.article(reading, keys[span], text, "WikDict" in title)
        else:
            (word, *forms), stated, body = _headwords(keys[span], text)
            whole = _prose(title, word, stated, body)
        yield from whole.entry(reading, None, word, forms)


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


def _headwords(keys: list[str], text: str) -> tuple[list[str], str | None, str]:
    """The headwords, their part of speech, and the rest of the article.

    The index has them in lower case and without punctuation. The article opens with their true spelling.
    """
    left = Counter(map(key_of, keys))
    lines = text.lstrip("\n").split("\n")
    words, pos, taken = [], None, 0
    for line in islice(lines, len(keys)):
        bare = line if left[key_of(line)] else _HEADWORD_DETAILS.sub("", line)
        spellings = [bare] if left[key_of(bare)] else bare.split(", ")
        if not all(left[key_of(each)] > 0 for each in spellings) or (taken and line.startswith(" ")):
            break
        left.subtract(map(key_of, spellings))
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
    spelled = set(map(key_of, words))
    return words + [key for key in keys if key_of(key) not in spelled], pos, body


def _opens(text: str, key: str) -> bool:
    return text[: len(key)].lower() == key.lower()


def _prose(title: str, word: str, pos: str | None, text: str) -> Article:
    """As FOLDOC, the Jargon File, WordNet and Webster's are laid out."""
    article = Article(is_wrapped=True)
    for meaning in article.read_lines(word, _CREDIT.sub("", text), pos):
        text, parts = meaning.text, meaning.parts
        if subjects := _SUBJECTS.match(text):
            parts["tags"] = subjects[1].split(",")
            text, spoken = without_pronunciation(text[subjects.end() :])
            article.pronunciations += spoken
        for label, words in _RELATED.findall(text):
            parts[f"{label}onyms"] = _LINK.findall(words)
        text = _RELATED.sub("", text)
        parts["references"] += [link for link in _LINK.findall(text) if not _ADDRESS.search(link)]
        meaning.text = clean(_LINK.sub(lambda link: _ADDRESS.sub("", link[1]).strip(), text))
        if "WordNet" in title:
            meaning.text, parts["examples"] = split_gloss(meaning.text)
    return article
