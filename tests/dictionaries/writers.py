"""Glossaries, termbases and offline dictionaries, written from (headword, definition) pairs."""

import base64
import gzip
import json

from tests.dictionaries.support import save

SKOS = "http://www.w3.org/2004/02/skos/core#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
CLDF = "http://cldf.clld.org/v1.0/terms.rdf#"


def _each(template, rows):
    return "".join(template.format(word, text, n=n, up=n // 2) for n, (word, text) in enumerate(rows))


def _laid_out(rows):
    """The articles end to end, and each key with its offset and size. Equal articles are shared."""
    spans, size = {}, 0
    for _, article in rows:
        if article not in spans:
            spans[article], size = (size, len(article)), size + len(article)
    return b"".join(spans), [(key, *spans[article]) for key, article in rows]


def stardict(rows, about="sametypesequence=m", width=4):
    data, index = _laid_out(
        [(word, text if isinstance(text, bytes) else text.encode()) for word, text in rows]
    )
    return {
        "pots.ifo": f"StarDict's dict ifo file\nversion=3.0.0\nwordcount={len(rows)}\n{about}\n".encode(),
        "pots.idx": b"".join(
            word.encode() + b"\0" + at.to_bytes(width) + size.to_bytes(4) for word, at, size in index
        ),
        "pots.dict": data,
    }


def dictd(rows, title="Pots", name="pots"):
    def digits(number):
        return base64.b64encode(number.to_bytes(6)).decode().lstrip("A") or "A"

    rows = [("00databaseshort", f"{title}\n"), ("00databaseutf8", "\n"), *rows]
    data, index = _laid_out([(key, text.encode()) for key, text in rows])
    lines = sorted(f"{key}\t{digits(at)}\t{digits(size)}\n" for key, at, size in index)
    return {f"{name}.index": "".join(lines).encode(), f"{name}.dict.dz": gzip.compress(data, mtime=0)}


def pages(rows):
    return {
        f"term{n}.md": f"---\ntitle: {word}\n---\n{text}\n".encode() for n, (word, text) in enumerate(rows)
    }


def word(rows):
    """The parts of the least docx file."""
    schemas = "http://schemas.openxmlformats.org"
    kind = "application/vnd.openxmlformats-"
    body = _each(
        "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{0}</w:t></w:r><w:r><w:tab/><w:t>{1}</w:t></w:r></w:p>", rows
    )
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{kind}package.relationships+xml"/>'
        '<Default Extension="xml" '
        f'ContentType="{kind}officedocument.wordprocessingml.document.main+xml"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="r" '
        f'Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>'
        "</Relationships>",
        "word/document.xml": f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main">'
        f"<w:body>{body}</w:body></w:document>",
    }
    return {name: text.encode() for name, text in parts.items()}


def cldf(rows):
    tables = [{"url": "entries.csv"}, {"url": "senses.csv", "tableSchema": {"columns": [{"name": "ID"}]}}]
    return {
        "cldf-metadata.json": json.dumps({"dc:conformsTo": f"{CLDF}Dictionary", "tables": tables}).encode(),
        "entries.csv": ("ID,Language_ID,Headword\n" + _each("e{n},qaa,{0}\n", rows)).encode(),
        "senses.csv": ("ID,Description,Entry_ID,Synonym\n" + _each('s{n},"{1}",e{n},e{up}\n', rows)).encode(),
    }


_TBX = (
    '<conceptEntry id="c{n}"><langSec xml:lang="en"><descrip type="definition">{1}</descrip>'
    "<termSec><term>{0}</term></termSec></langSec></conceptEntry>\n"
)
_RDF = (
    '<s:Concept r:about="urn:{n}"><s:prefLabel>{0}</s:prefLabel><s:definition>{1}</s:definition>'
    '<s:broader r:resource="urn:{up}"/></s:Concept>\n'
)
_TURTLE = '<urn:{n}> a s:Concept ; s:prefLabel "{0}" ; s:definition "{1}" ; s:broader <urn:{up}> .\n'
_JMDICT = "<entry><r_ele><reb>{0}</reb></r_ele><sense><pos>&n;</pos><gloss>{1}</gloss></sense></entry>\n"

# Each gives a file's text, or several files by their names. The first word of a key is the format.
WRITERS = {
    "markdown table": lambda rows: "| Term | Meaning |\n|---|---|\n" + _each("| {0} | {1} |\n", rows),
    "markdown headings": lambda rows: "# Glossary\n\n" + _each("## {0}\n\n{1}\n\n", rows),
    "markdown bold": lambda rows: _each("**{0}**: {1}\n", rows),
    "markdown list": lambda rows: _each("{0}\n: {1}\n\n", rows),
    "markdown MyST": lambda rows: ":::{glossary}\n" + _each("{0}\n    {1}\n\n", rows) + ":::\n\n## A\n## B\n",
    "rst": lambda rows: ".. glossary::\n\n" + _each("   {0}\n      {1}\n\n", rows),
    "html list": lambda rows: "<html><dl>" + _each('<dt id="t{n}">{0}</dt><dd>{1}</dd>\n', rows) + "</dl>",
    "html cards": lambda rows: _each('<div><p class="term">{0}</p><p>{1}</p></div>\n', rows),
    "latex": lambda rows: _each("\\newglossaryentry{{t{n}}}{{name={{{0}}}, description={{{1}}}}}\n", rows),
    "text": lambda rows: _each("{0} - {1}\n", rows),
    "yomitan": lambda rows: json.dumps([[word, "", "n", "", 0, [text], 0, ""] for word, text in rows]),
    "yaml": lambda rows: _each("- term: {0}\n  definition: {1}\n", rows),
    "yaml map": lambda rows: _each("{0}: {1}\n", rows),
    "tbx": lambda rows: f'<tbx xmlns="urn:iso:std:iso:30042:ed-2"><body>{_each(_TBX, rows)}</body></tbx>',
    "skos xml": lambda rows: f'<r:RDF xmlns:r="{RDF}" xmlns:s="{SKOS}">{_each(_RDF, rows)}</r:RDF>',
    "skos turtle": lambda rows: f"PREFIX s: <{SKOS}>\n{_each(_TURTLE, rows)}",
    "obo": lambda rows: _each('[Term]\nid: X:{n}\nname: {0}\ndef: "{1}" []\nis_a: X:{up}\n\n', rows),
    "cldf": cldf,
    "stardict": stardict,
    "dictd": lambda rows: dictd([(word.lower(), f"{word}\n   {text}\n") for word, text in rows]),
    "tabfile": lambda rows: _each("{0}\t{1}\n", rows),
    "anki": lambda rows: "#separator:tab\n#html:true\n" + _each("{0}\t<div>{1}</div>\n", rows),
    "cedict": lambda rows: _each("{0} {0} [ke4] /{1}/\n", rows),
    "jmdict": lambda rows: (
        f'<!DOCTYPE JMdict [<!ENTITY n "noun (common)">]><JMdict>{_each(_JMDICT, rows)}</JMdict>'
    ),
}


def saved(folder, content):
    """The path of the file, or of the first of several."""
    files = content if isinstance(content, dict) else {"dictionary": content}
    paths = [save(folder, text, name) for name, text in files.items()]
    return paths[0]
