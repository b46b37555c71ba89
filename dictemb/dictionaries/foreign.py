"""What people bring that cannot be read: how to tell each kind, what it is, and what to do."""

import re

from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.errors import DictembError

_CONVERT = "Convert it to a tabfile or to StarDict, as PyGlossary does"
_COPY = "Copy its entries into a spreadsheet"
_PANDOC = "Convert it to HTML or Markdown, as Pandoc does"
_SAVE = "Save it as docx"

FIRST_BYTES = {
    rb"%PDF": "a PDF, which holds pages and no entries. Export the dictionary as CSV or xlsx",
    rb"\xd0\xcf\x11\xe0": "an old Office file, or one with a password. Save it as plain xlsx or docx",
    rb"\{\\rtf": f"a rich-text document. {_SAVE}",
    rb"PK\x03\x04.{0,100}opendocument": f"an OpenDocument text or presentation. {_SAVE}",
    rb"SQLite format 3": "an SQLite database. Export its table as CSV",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard. Decompress it, or use gzip, bzip2, xz or zip",
    rb"7z\xbc\xaf": "a 7-Zip archive. Unpack it",
    rb"Rar!\x1a": "a RAR archive. Unpack it",
    rb"\x1f\x8b": "compressed twice. Decompress it once",
    rb".{257}ustar(?:\0|  \0)": "a tar archive. Unpack it, and use the dictionary inside",
    rb"PAR1\x15": "a Parquet file. Export it as CSV or JSON Lines",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture. Name the dictionary's own file",
    rb"\0\0..<\0D\0i\0c\0t": f"an MDict dictionary. {_CONVERT}",
    rb"\x12\x34\0[\x01\x02]": f"a Babylon dictionary. {_CONVERT}",
    rb"!-1SLOB": f"an Aard dictionary. {_CONVERT}",
    rb".{60}BOOKMOBI": "a Kindle book. Use the file that it was made from",
    rb"version https://git-lfs": "a Git LFS pointer, not the file itself. Run `git lfs pull`",
}
MEMBERS = {
    r"ppt/presentation\.xml": f"a PowerPoint presentation. {_COPY}",
    r"META-INF/container\.xml": f"an EPUB book. {_COPY}",
    r"collection\.anki2\w*": "an Anki package. In Anki, export it as Notes in Plain Text",
    r"(?:kanji|term_meta)_bank_1\.json": "a Yomitan dictionary of kanji or frequencies, with no term bank",
    r".*\.fwdata": "a FieldWorks backup. In FieldWorks, export the lexicon as LIFT",
}
XML_ROOTS = {
    "html": "a web page. If it was meant to be a download, fetch the raw file. Otherwise name it .html",
    "glossary": "a glossary in DocBook. Convert it to HTML, as Pandoc does",
    "glossentry": "a glossary in DITA or DocBook. Publish it as HTML",
    "tmx": "a translation memory in TMX, which holds sentences and no terms. Export a termbase as TBX",
    "xliff": "a translation in XLIFF, which holds sentences and no terms. Export a termbase as TBX",
    "mtf": "MultiTerm's own XML. Export the termbase as TBX",
    "xdxf": f"an XDXF dictionary. {_CONVERT}",
    "stardict": f"StarDict's textual format. {_CONVERT}",
    "kanjidic2": "KANJIDIC, which describes characters. JMdict has the words",
    "ontology": "an ontology in OWL/XML. Save it as RDF/XML, Turtle or OBO",
    "languageproject": "a FieldWorks project. In FieldWorks, export the lexicon as LIFT",
    "lift-ranges": "the lists that go with a LIFT file. Name the .lift file",
    "mediawiki": "a MediaWiki dump. Use wiktextract's JSON Lines, from kaikki.org",
    "workbook": "a spreadsheet in Excel 2003's XML. Save it as xlsx",
}
JSON_KEYS = {
    r'"@context"\s*:(?s:.*?)"@(?:graph|id)"\s*:': "JSON-LD. Save the thesaurus as Turtle or RDF/XML",
    r'"\$schema"\s*:\s*"https?://json-schema\.org': "a JSON Schema. Name the file that it describes",
    r'"graphs"\s*:\s*\[(?s:.*?)"nodes"\s*:': "an ontology in OBO Graphs JSON. Use its .obo or .owl file",
    r'"cell_type"\s*:\s*"(?:code|markdown)"': "a Jupyter notebook. Name the dictionary's own file",
}
LINES = {
    r'#NAME\s+"': f"a Lingvo dictionary in DSL. {_CONVERT}",
    r'msgid "': "a gettext catalogue, which holds messages and no terms. Export the glossary as TBX or CSV",
    r"@(?i:entry|abbreviation|acronym|article|book)\{": "BibTeX. For bib2gls, use the LaTeX that it writes",
    r"\[glossary\]$|(?:\[\[\w.*\]\])?\w[^\n:]{0,80}::$": f"AsciiDoc. {_PANDOC}",
    r"#\+(?i:title|startup):": f"an Org file. {_PANDOC}",
    r"\\input texinfo|@(?:node|table) ": "Texinfo. Convert it to HTML, as makeinfo does",
    r"\{\{(?i:term|glossary)[|}]": f"MediaWiki's markup. {_PANDOC}",
    r"(?:CREATE TABLE|INSERT INTO) ": "an SQL dump. Load it, and export its table as CSV",
    r"\S++ \[[^\[\]\n]++\] /\(": "EDICT. Use JMdict, from which it is made",
    r"\S++(?: -?\d\.\d++(?:e-?\d++)?){10}": "word vectors, which have no definitions. Name a dictionary",
    r"(?:export default|(?:export )?const \w+ =|module\.exports =) [\[{]": "JavaScript. Save it as JSON",
    r"Prefix\(\w*:=<": "an ontology in OWL's functional syntax. Save it as RDF/XML, Turtle or OBO",
    r'\[\[?[\w."-]+\]\]?\n[\w"-]+ ?= ?': "TOML or INI. Convert it to YAML or JSON",
}


def refuse_archive(reading: Reading, names: list[str]) -> None:
    for member, what in MEMBERS.items():
        if any(re.fullmatch(member, name) for name in names):
            raise reading.error(None, f"this is {what}.")


def refuse_binary(reading: Reading, start: bytes) -> None:
    for magic, what in FIRST_BYTES.items():
        if re.match(magic, start, re.DOTALL) or re.match(magic, start.lstrip()[:20]):
            raise reading.error(None, f"going by its first bytes, this is {what}.")
    if {".idx", ".dict", ".syn"} & set(reading.path.suffixes[-2:]) and (
        b"\0" in start or reading.path.suffix == ".dz"
    ):
        raise reading.error(
            None, "this is one part of a StarDict or dictd dictionary. Put its .ifo or .index file beside it."
        )


def refuse_json(reading: Reading, text: str) -> None:
    _refuse(reading, JSON_KEYS, text, "")


def refuse_text(reading: Reading, text: str) -> None:
    _refuse(reading, LINES, text, "(?m)^")


def unknown_root(reading: Reading, root: str) -> DictembError:
    if what := XML_ROOTS.get(root.lower()):
        return reading.error(1, f"going by the root <{root}>, this is {what}.")
    return reading.error(
        1,
        f"this is XML, but the root <{root}> is not that of LIFT, WN-LMF, TEI, TBX, SKOS or JMdict. "
        f"Convert the file to CSV or JSON, or, if it is part of one, set {option('format', 'NAME')}.",
    )


def _refuse(reading: Reading, kinds: dict[str, str], text: str, flags: str) -> None:
    for pattern, what in kinds.items():
        if not reading.source.format and re.search(flags + pattern, text[:20_000]):
            raise reading.error(
                None, f"this looks like {what}. If it is not, set {option('format', 'NAME')}."
            )
