"""The tab-separated files of StarDict's editor and of PyGlossary: a headword, a tab and its article."""

import re
from collections.abc import Iterator

from dictemb.dictionaries.articles import html_lines, languages_named, plain_senses
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.markup import without_html
from dictemb.dictionaries.reading import Reading

ESCAPES = {"n": "\n", "t": " ", "\\": "\\", "|": "|"}
_ESCAPE = re.compile(r"\\([nt\\|])")
_SPELLING = re.compile(r"(?:\\.|[^|])++")


def read_tabfile(reading: Reading) -> Iterator[Entry]:
    about = {key.lower(): value.strip() for key, value in re.findall(r"^##(\w+)\t(.*)", reading.head, re.M)}
    stated = [short_code(about[key]) if about.get(key) else None for key in ("sourcelang", "targetlang")]
    reading.file_says(*(stated if any(stated) else languages_named(about.get("name", ""))))
    reading.report.licence = about.get("license") or about.get("copyright")
    reading.report.columns = {"word": "1", "definition": "2"}
    if not about and not reading.source.format:
        reading.note("Line 1 is read as an entry. If it is a header, name its columns: word and definition.")
    for number, line in enumerate(reading.lines(), 1):
        head, tab, article = line.rstrip("\n").partition("\t")
        if not line.strip() or head.startswith("##") or (head.startswith("#") and not tab):
            continue
        if not tab:
            reading.report.skip("line without a tab", number)
            continue
        word, *forms = [*map(_unescaped, _SPELLING.findall(head))] or [""]
        text = _unescaped(article)
        senses = plain_senses(reading, word, html_lines(text) if without_html(text) != text else text)
        yield from reading.entry(number, word, senses, forms)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: ESCAPES[match[1]], text)
