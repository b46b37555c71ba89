"""Which format a file is in, going by its content and, where that leaves a doubt, by its name."""

import re
from collections import Counter
from pathlib import PurePath

from dictemb.dictionaries import foreign
from dictemb.dictionaries.documents.suffixes import format_named
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import columns

XML_ROOTS = {
    **dict.fromkeys(("tei", "tei.2", "teicorpus"), "tei"),
    **dict.fromkeys(("tbx", "martif"), "tbx"),
    **dict.fromkeys(("jmdict", "jmnedict"), "jmdict"),
    "lift": "lift",
    **dict.fromkeys(("html", "head", "meta", "body", "div", "dl", "table", "h1", "h2", "ul", "p"), "html"),
    "lexicalresource": "lmf",
    "rdf": "skos",
}
_COMMENTS = r"(?:#.*+\s*+)*+"
# How a text in each format starts.
SIGNATURES = {
    "stardict": r"StarDict's dict ifo file",
    "dictd": r"(?=(?:[^\t\n]*+(?:\t[A-Za-z0-9+/]{1,8}){2}(?:\t.*)?\n){3})(?:.*+\n)*?00-?database",
    "anki": r"(?:#.*+\n){0,20}?#"
    r"(?i:separator|html|columns|deck|notetype|tags|(?:tags|guid|notetype|deck) column):",
    "yomitan": r'\[\s*\[(?:\s*(?:"(?:[^"\\]|\\.)*+"|null)\s*,){4}\s*-?[\d.]+\s*,\s*\[',
    "tabfile": r'"?##\w+[ "]*\t',
    "cedict": _COMMENTS + r"(?:[^\t,;|\n]*\n)??\S++\s\S++\s\[\[?[^\[\]\n]*+\]\]?\s(?:\{[^{}\n]*+\}\s)?/.*/",
    "obo": r"(?:!.*+\s*+)*+(?:format-version: *\d|(?:[\w-]++:.*+\s*+)*+\[(?:Term|Typedef)\]\s+[\w-]+:)",
    "skos": _COMMENTS
    + r"(?:@?(?i:prefix) +[\w.-]*: *<|@?(?i:base) +<|(?:<\w+:[^<>\s]*+>|_:\w+)\s+(?:<\w+:|a\s))",
}
SUFFIXES = {
    **dict.fromkeys((".yml", ".yaml"), "yaml"),
    **dict.fromkeys((".ttl", ".nt"), "skos"),
    ".obo": "obo",
}
WORD_DOCUMENT = {"word/document.xml", "word/document2.xml"}
TABLE_SUFFIXES = {".csv", ".tsv"}

_DATA_SUFFIXES = (".json", ".jsonl", ".xlsx", ".lift", ".tbx", ".tei", ".docx", ".zip")
_PACKED = re.compile(r"\.(?:gz|bz2|xz|zip)$")
_XML_START = re.compile(r"<[?!]|<[\w:.-]+[^\n,;\t]*>|<[\w:.-]+\s+[\w:]+=")
_XML_TAG = re.compile(r"<!--.*?(?:-->|$)|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_OBJECT_START = re.compile(r'\{\s*["}]')
_ARRAY_START = re.compile(r'\[\s*(?:[{\]"]|\[(?![a-z]+\]\]\n\w))')
# JSON does not allow a comment or a code fence, and its reader can say so.
_PREAMBLE = re.compile(r"\A(?:(?://.*+|/\*[^*]*+\*/|```\w*+)\s*+)++")
_OBJECT_LINE = re.compile(r'^\{ ?".*\}[ \t]*$', re.MULTILINE)
_MARKER_LINE = re.compile(r"^[ \t]*\\(?:lx|_sh)\s|\A\\\w+\s.*\n\s*\\\w", re.IGNORECASE | re.MULTILINE)
_WIKTEXTRACT = re.compile(r'"glosses": ?\[|"redirect": ?"|"head_templates": ?\[')
_TABLE_RULE = re.compile(r"^ *+\|? *+:?-++:? *+(?:\| *+:?-++:? *+)++\|? *+$", re.MULTILINE)
_SUBHEADING = re.compile(r"#{2,6} \S")
_MARKDOWN_LINE = re.compile(r"(?:[-*+] +)?\*\*\S.*\*\*|: +\S")
_LATEX_LINE = re.compile(
    r"^[ \t]*\\(?:documentclass|(?:long)?newglossaryentry|newacronym|newabbreviation|begin\{\w+\})",
    re.MULTILINE,
)
_REST_LINE = re.compile(r"^\.\. (?:[\w-]+::|_[\w-]+:)", re.MULTILINE)
# `term - definition`, or a sentence that runs on before its first comma.
_ENTRY_LINE = re.compile(r'[^\t,;|"]{1,80}?(?: [-–—=]{1,2} |[—：=→]|: )|(?:[^\s,;|"]++ ){6}[^\t;|]*+$')
_DELIMITERS = ("tab", "\\t", "\t", ",", ";", "|")
_YAML_LINE = re.compile(r"(?:- +)?[^\s#*-][^:\t]{0,100}:(?: |$)|- ")


def recognise(reading: Reading) -> str:
    """Also refuses, with the remedy, what is no dictionary file at all."""
    path = reading.path
    if WORD_DOCUMENT.intersection(members := streams.members(path)):
        return "docx"
    foreign.refuse_archive(reading, members)
    if streams.is_workbook(path):
        return "xlsx"
    streams.try_unpacking(path)
    start = streams.head(path)
    foreign.refuse_binary(reading, start)
    if not reading.head.strip() and len(start) < streams.HEAD:
        raise reading.error(None, "the file is empty. Check the path, or export the dictionary again.")
    name = _text_format(reading, reading.head.lstrip())
    # JSON and XML have a syntax that such damage breaks. The others would take it for text.
    if (
        name not in ("json", "jsonl", "wiktextract", *XML_ROOTS.values())
        and (at := reading.head.find("\0")) >= 0
    ):
        line = reading.head.count("\n", 0, at) + 1
        raise reading.error(line, "this is binary data, not text. Save the dictionary as CSV, xlsx or JSON.")
    return name


def is_xml(text: str) -> bool:
    return bool(_XML_START.match(text.lstrip()[:1000])) and not re.match(SIGNATURES["skos"], text.lstrip())


def _text_format(reading: Reading, text: str) -> str:
    suffixes = set(map(str.lower, reading.path.suffixes))
    if (name := format_named(reading.path.name)) in ("markdown", "rst", "latex") or (
        name == "html" and "<" in text
    ):
        return name
    if name := next((name for name, start in SIGNATURES.items() if re.match(start, text)), None):
        return name
    if name := SUFFIXES.get(PurePath(_PACKED.sub("", reading.path.name.lower())).suffix):
        return name
    if is_xml(text):
        root = next((match[1] for match in _XML_TAG.finditer(text) if match[1]), "")
        # A download that failed is often a web page under the name of the file.
        is_failed = root.lower() == "html" and suffixes & {*TABLE_SUFFIXES, *_DATA_SUFFIXES}
        if (root.lower() in XML_ROOTS and not is_failed) or reading.source.format:
            return XML_ROOTS.get(root.lower(), "xml")
        raise foreign.unknown_root(reading, root)
    if text.startswith("[[") and "::\n" in text[:500]:  # an anchor of AsciiDoc
        foreign.refuse_text(reading, text)
    if name := _json_format(reading, _PREAMBLE.sub("", text), suffixes):
        foreign.refuse_json(reading, text)
        return name
    if _LATEX_LINE.search(text):
        return "latex"
    if _MARKER_LINE.search(text):
        return "mdf"
    if (rule := _TABLE_RULE.search(text)) and text.count('"', 0, rule.start()) % 2 == 0:  # not within a cell
        return "markdown"
    lines = [line[:10_000] for line in text.split("\n", 200)[:200] if line.strip()][:50]
    source = reading.source
    is_table = bool(suffixes & TABLE_SUFFIXES)
    # What stands between the columns of a table is one character, and is not in its text.
    if (
        source.separator
        and not is_table
        and not source.columns
        and source.separator.lower() not in _DELIMITERS
    ):
        return "text"
    is_stated = source.columns or source.separator or source.format or source.header is not None
    if is_stated or any(map(_names_columns, lines)):
        return "csv"
    if not is_table and _REST_LINE.search(text):
        return "rst"
    foreign.refuse_text(reading, text)
    return "csv" if is_table else _loose_format(reading, lines, ".txt" in suffixes or bool(source.layout))


def _names_columns(line: str, needed: int = 2) -> bool:
    names = [cell.strip('" ') for cell in re.split("[\t,;|]", line)[:256]]
    roles = columns.assign(names, {}).keys() & {"word", "definition", "senses"}
    return len(names) > 1 and len(roles) >= needed


def _loose_format(reading: Reading, lines: list[str], is_text: bool) -> str:
    """For a text with no signature, no header and no telling name."""
    rows = [line for line in lines if not line.startswith("#")]
    if rows and len(rows[0].split()) < 30 and _names_columns(rows[0], 1) and not _YAML_LINE.match(rows[0]):
        return "csv"
    if rows and all("\t" in row for row in rows) and any("[sound:" in row for row in rows):
        return "anki"
    if rows and 10 * sum(len(re.findall("\t+", row.strip())) == 1 for row in rows) >= 9 * len(rows):
        from dictemb.dictionaries.formats.delimited import has_header

        return "csv" if has_header(reading, "\t") else "tabfile"
    margin = [row for row in rows if not row.startswith((" ", "---", "%", "..."))]
    is_yaml = margin and all(map(_YAML_LINE.match, margin)) and any(":" in row for row in rows)
    is_nested = len(margin) < len(rows)
    # Many a format has comments that start as a title does.
    has_headings = sum(map(bool, map(_SUBHEADING.match, lines))) > 1 and not (is_yaml and is_nested)
    if has_headings or any(map(_MARKDOWN_LINE.match, rows)):
        return "markdown"
    if is_yaml and (is_nested or not is_text):
        return "yaml"
    if 2 * sum(map(bool, map(_ENTRY_LINE.match, rows))) > len(margin):
        return "text"
    bare = [re.sub(r'"[^"]*"', "", row) for row in rows]
    counts = Counter((mark, count) for row in bare for mark in "\t,;|" if (count := row.count(mark)))
    return "csv" if 2 * max(counts.values(), default=0) > len(rows) else "text"


def _json_format(reading: Reading, text: str, suffixes: set[str]) -> str | None:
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
