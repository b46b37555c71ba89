"""The tab-separated files of StarDict's editor and of PyGlossary: a headword, a tab and its article."""

import re
from collections.abc import Iterator

from dictemb.dictionaries.articles import Article, languages_named
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.markup import without_html
from dictemb.dictionaries.reading import Reading

ESCAPES = {"n": "\n", "t": " ", "\\": "\\", "|": "|"}
_ABOUT = re.compile(r'^[ "]*##(\w+)[ "]*\t([^\t\n]*)', re.MULTILINE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_ESCAPE = re.compile(r"\\([nt\\|])")
_SPELLING = re.compile(r"(?:\\.|[^|])++")


def read_tabfile(reading: Reading) -> Iterator[Entry]:
    about = {key.lower(): _unquoted(value) for key, value in _ABOUT.findall(reading.head)}
    stated = [short_code(about[key]) if about.get(key) else None for key in ("sourcelang", "targetlang")]
    reading.file_says(*(stated if any(stated) else languages_named(about.get("name", ""))))
    reading.report.licence = (
        clean(without_html(_unescaped(about.get("license") or about.get("copyright", "")))) or None
    )
    reading.report.columns = {"word": "1", "definition": "2"}
    if not about and not reading.source.format:
        reading.note("Line 1 is read as an entry. If it is a header, name its columns: word and definition.")
    for number, line in enumerate(reading.lines(), 1):
        head, *others = map(_unquoted, line.split("\t"))
        if not line.strip() or head.startswith("##") or (head.startswith("#") and not others):
            continue
        if not others:
            reading.report.skip("line without a tab", number)
            continue
        if any(others[1:]):
            reading.note("Some lines have more than one tab. All that follows the first is the definition.")
        word, *forms = [*map(_unescaped, _SPELLING.findall(head))] or [""]
        (article := Article()).read(word, _unescaped(" ".join(others)))
        yield from article.entry(reading, number, without_html(word).strip() or word, forms)


def _unquoted(cell: str) -> str:
    """The format has no quoting, but a spreadsheet that saves it adds some."""
    quoted = _QUOTED.fullmatch(cell := cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: ESCAPES[match[1]], text)
