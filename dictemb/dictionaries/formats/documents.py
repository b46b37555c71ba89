"""Glossaries in Markdown, reST, HTML, docx, LaTeX and plain text, and folders of them."""

from collections.abc import Iterator

from dictemb.dictionaries.documents import folder
from dictemb.dictionaries.documents.entries import entries_of
from dictemb.dictionaries.documents.folder import read_folder
from dictemb.dictionaries.documents.parsing import parse
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.reading import Reading

__all__ = ["read_document", "read_folder"]


def read_document(reading: Reading) -> Iterator[Entry]:
    document = parse(reading, reading.report.format or "markdown")
    if reading.source.layout or not folder.is_one_term(reading, document):
        return entries_of(reading, document)
    reading.note("This page is read as one entry. To read every page beside it too, name their folder.")
    return folder.entries_of_pages(reading, [folder.Page(None, reading.path.stem, document)])
