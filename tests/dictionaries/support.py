"""Small dictionaries for the readers' tests."""

import csv
import io
import json
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import openpyxl

from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source

FILES = Path(__file__).parent / "files"
DOCUMENTS = Path(__file__).parent / "documents"  # each was once misread or refused
CASES = Path(__file__).parent / "cases"  # each was once misread

WORDNET = {
    "data.noun": "  1 A licence.\n"
    '00000001 05 n 02 Goose 0 honker 0 000 | a large water bird; "the goose hissed"; "a wild goose\n'
    '00000002 05 n 02 goose 1 silly_billy 0 001 @ 00000001 n 0000 | a fool, as in "silly goose"\n',
    "index.noun": "  1 A licence.\ngoose n 2 0 2 0 00000002 00000001\nhonker n 1 0 1 0 00000001\n"
    "silly_billy n 1 0 1 0 00000002\n",
    "data.verb": '00000001 35 v 01 goose 0 000 01 + 08 00 | prod, "he goosed the engine"- A. Writer\n',
    "index.verb": "goose v 1 0 1 0 00000001\n",
    "data.adj": "00000001 00 a 02 awake(p) 0 up 0 001 ! 00000002 a 0101 | not sleeping\n"
    "00000002 00 a 01 asleep(p) 0 001 ! 00000001 a 0101 | sleeping\n",
    "index.adj": "asleep a 1 1 ! 1 0 00000002\nawake a 1 1 ! 1 0 00000001\nup a 1 0 1 0 00000001\n",
    "data.adv": "",
    "index.adv": "",
    "noun.exc": "geese goose\n",
}


def load(path, **options):
    report = Report()
    return list(read(Source(path, **options), report)), report


def pairs(path, **options):
    return [(entry.word, sense.definition) for entry in load(path, **options)[0] for sense in entry.senses]


def senses(path, **options):
    return [sense for entry in load(path, **options)[0] for sense in entry.senses]


def skips(report):
    return {reason: skipped.lines for reason, skipped in report.skipped.items()}


def save(folder, content, name="dictionary"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def wordnet_folder(folder, files=WORDNET):
    for name, content in files.items():
        save(folder, content, name)
    return folder


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([("word", "definition"), *rows])
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def book_bytes(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def as_xlsx(rows):
    book = workbook(terms=[("word", "definition"), *rows])
    for row in book["terms"]:
        for cell in row:
            cell.data_type = "s"  # or text that starts with = would be a formula
    return book_bytes(book)


def _each(template, rows, quote=escape):
    return "".join(template.format(quote(word), quote(text), n=n) for n, (word, text) in enumerate(rows))


def as_lmf(rows):
    entries = _each(
        '<LexicalEntry><Lemma writtenForm={0}/><Sense synset="s{n}"/></LexicalEntry>', rows, quoteattr
    )
    synsets = _each('<Synset id="s{n}"><Definition>{1}</Definition></Synset>', rows)
    return f'<LexicalResource><Lexicon language="en">{entries}{synsets}</Lexicon></LexicalResource>'


_LIFT = (
    '<entry><lexical-unit><form lang="qaa"><text>{0}</text></form></lexical-unit>'
    '<sense><definition><form lang="en"><text>{1}</text></form></definition></sense></entry>\n'
)
_TEI = "<entry><form><orth>{0}</orth></form><sense><def>{1}</def></sense></entry>\n"
_WIKTEXTRACT = '{{"word": {0}, "lang_code": "en", "senses": [{{"glosses": [{1}]}}]}}\n'

# Each turns (headword, definition) pairs into a file's content.
WRITERS = {
    "csv": as_csv,
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "tsv": lambda rows: as_csv(rows, delimiter="\t"),
    "xlsx": as_xlsx,
    "json": lambda rows: json.dumps([{"term": word, "meaning": text} for word, text in rows], indent=1),
    "map": lambda rows: (
        "{" + ",\n".join(f"{json.dumps(word)}: {json.dumps(text)}" for word, text in rows) + "}"
    ),
    "jsonl": lambda rows: _each('{{"word": {0}, "definition": {1}}}\n', rows, json.dumps),
    "wiktextract": lambda rows: _each(_WIKTEXTRACT, rows, json.dumps),
    "mdf": lambda rows: _each("\\lx {0}\n\\de {1}\n\n", rows, str),
    "lift": lambda rows: f"<lift>{_each(_LIFT, rows)}</lift>",
    "lmf": as_lmf,
    "tei": lambda rows: f"<TEI><text><body>{_each(_TEI, rows)}</body></text></TEI>",
}
