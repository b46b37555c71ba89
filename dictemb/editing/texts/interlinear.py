"""Toolbox's interlinear texts, whose glosses and translations are not in the language of the story."""

import re

from dictemb.dictionaries.documents.tree import Builder, Document
from dictemb.dictionaries.reading import Reading

_STORY = ("tx", "t")  # the markers of the transcription
_MARKED = re.compile(r"\\(\w+)(?:\s+|$)")
_STORY_LINE = re.compile(rf"^\\(?:{'|'.join(_STORY)}) ", re.MULTILINE)


def is_interlinear(reading: Reading) -> bool:
    return bool(_STORY_LINE.search(reading.head))


def transcription(reading: Reading) -> Document:
    """A paragraph for each record, which Toolbox may wrap into several bundles of lines."""
    builder, marker = Builder(reading.path), ""
    for builder.line, line in enumerate(reading.lines(), 1):
        if marked := _MARKED.match(line):
            marker, line = marked[1], line[marked.end() :]
        if marker in _STORY:
            builder.write(" ".join(line.split()))
            builder.end_line(is_wrapped=True)
        elif marker in ("ref", "id", "ft", "f"):
            builder.begin()
    return builder.finished()
