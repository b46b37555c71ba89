"""The formats of documents, and parsing a file in any of them."""

from importlib import import_module

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents.tree import Document
from dictemb.dictionaries.reading import Reading

# Each is imported when it is used, so that no file waits for the parsers of the others.
PARSERS = {
    "markdown": "markdown",
    "rst": "rest",
    "html": "html",
    "docx": "word",
    "latex": "latex",
    "text": "plain",
}


def parse(reading: Reading, kind: str) -> Document:
    parser = import_module(f"{__package__}.{PARSERS[kind]}")
    if kind == "docx":
        return parser.parse(reading.path)
    blocks, size = [], 0
    for block in reading.blocks():
        blocks.append(block)
        if (size := size + len(block)) > limits.MAX_DOCUMENT:
            raise reading.error(
                None,
                f"this document is larger than the limit of {limits.MAX_DOCUMENT // limits.MB} MB. "
                "Split it, or save its entries as CSV or JSON Lines.",
            )
    return parser.parse("".join(blocks), reading.path)
