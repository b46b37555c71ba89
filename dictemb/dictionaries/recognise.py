"""Which format a file is in, going by its content."""

import re

from dictemb.dictionaries.io import streams
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option

# What people bring that cannot be read: the first bytes, what they mean, and what to do.
UNREADABLE = {
    b"%PDF": "a PDF, which holds pages and no entries. Export the dictionary as CSV or xlsx",
    b"\xd0\xcf\x11\xe0": "an old Office file, or one with a password. Save it as CSV, or as plain xlsx",
    b"{\\rtf": "a rich-text document. Copy its entries into a spreadsheet",
    b"SQLite format 3": "an SQLite database. Export its table as CSV",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard. Decompress it, or use gzip, bzip2, xz or zip",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it",
    b"Rar!\x1a": "a RAR archive. Unpack it",
    b"\x1f\x8b": "compressed twice. Decompress it once",
}
OFFICE_MEMBERS = {
    "word/document.xml": "a Word document. Copy its entries into a spreadsheet",
    "content.xml": "an OpenDocument file. Save it as xlsx or CSV",
}
XML_ROOTS = {"lift": "lift", "lexicalresource": "lmf", "tei": "tei", "tei.2": "tei", "teicorpus": "tei"}

_XML_START = re.compile(r"<[?!]|<[\w:.-]+[^\n,;\t]*>|<[\w:.-]+\s+[\w:]+=")
_XML_TAG = re.compile(r"<!--.*?(?:-->|$)|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*["}]')
_ARRAY_START = re.compile(r'\[\s*[\[{\]"]')
_OBJECT_LINE = re.compile(r'^\{ ?".*\}[ \t]*$', re.MULTILINE)
_MARKER_LINE = re.compile(r"^[ \t]*\\(?:lx|_sh)\s|\A\\\w+\s.*\n\s*\\\w", re.IGNORECASE | re.MULTILINE)
_WIKTEXTRACT = re.compile(r'"glosses": ?\[|"redirect": ?"|"head_templates": ?\[')


def recognise(reading: Reading) -> str:
    """Also refuses, with the remedy, what is no dictionary file at all."""
    path = reading.path
    names = [] if path.is_dir() else streams.members(path)
    if path.is_dir() or any(name.endswith("data.noun") for name in names):
        return "wordnet"
    for member, what in OFFICE_MEMBERS.items():
        if member in names:
            raise reading.error(None, f"this is {what}.")
    streams.try_unpacking(path)
    start = streams.head(path)
    if start.startswith(b"PK\x03\x04"):
        return "xlsx"
    for magic, what in UNREADABLE.items():
        if start.lstrip().startswith(magic):
            raise reading.error(None, f"going by its first bytes, this is {what}.")
    if start[257:262] == b"ustar":
        raise reading.error(None, "this is a tar archive. Unpack it, and use the dictionary inside.")
    if not reading.head.strip() and len(start) < streams.HEAD:
        raise reading.error(None, "the file is empty. Check the path, or export the dictionary again.")
    name = _text_format(reading, reading.head.lstrip())
    # JSON and XML have a syntax that such damage breaks. A table would take it for text.
    if name in ("csv", "mdf") and (at := reading.head.find("\0")) >= 0:
        line = reading.head.count("\n", 0, at) + 1
        raise reading.error(line, "this is binary data, not text. Save the dictionary as CSV, xlsx or JSON.")
    return name


def _text_format(reading: Reading, text: str) -> str:
    if _XML_START.match(text[:1000]):
        root = next((match[1] for match in _XML_TAG.finditer(text) if match[1]), "")
        if root.lower() in XML_ROOTS or reading.source.format:
            return XML_ROOTS.get(root.lower(), "xml")
        raise reading.error(
            1,
            f"the root <{root}> is not that of LIFT, WN-LMF or TEI. Convert the file to CSV or JSON, "
            f"or, if it is part of one of those, set {option('format', 'NAME')}.",
        )
    if name := _json_format(reading, text):
        return name
    return "mdf" if _MARKER_LINE.search(text) else "csv"


def _json_format(reading: Reading, text: str) -> str | None:
    suffixes = set(map(str.lower, reading.path.suffixes))
    first_line, _, rest = text.partition("\n")
    # One damaged line must not hide what the others are.
    several = _OBJECT_LINE.search(rest) or (
        first_line.rstrip().endswith("}") and rest.lstrip().startswith("{")
    )
    is_document = first_line.strip() == "{" or _ARRAY_START.match(text)
    is_lines = not is_document and (several or suffixes & {".jsonl", ".ndjson"})
    if not (is_lines or is_document or _OBJECT_START.match(text) or ".json" in suffixes):
        return None
    coded = '"lang_code"' in text or reading.source.name == "wiktionary"
    # A dump may open with thousands of redirects.
    if (coded and '"senses"' in text and _WIKTEXTRACT.search(text)) or text.count('"redirect"') > 100:
        return "wiktextract"
    return "jsonl" if is_lines else "json"
