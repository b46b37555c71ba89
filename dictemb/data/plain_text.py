"""A plain text file as a Corpus, to pretrain on something other than a dictionary."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from smart_open import open as open_compressed

from dictemb.data.corpus import NO_HEADWORD, Corpus
from dictemb.data.packer import prepare
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.errors import DictembError
from dictemb.storage.cache import file_digest

LINES_PER_ENTRY = 1000


def running_text(path: Path, language: str | None) -> Corpus:
    """Each line is a document. It is stored as a sense, under a placeholder for a headword."""

    def entries(notes: list[str]) -> Iterator[Entry]:
        with open_compressed(path, encoding="utf-8-sig") as lines:
            try:
                for number in count():
                    if not (senses := tuple(map(Sense, islice(lines, LINES_PER_ENTRY)))):
                        break
                    yield Entry(f"{NO_HEADWORD}{number}", senses, language)
            except (UnicodeDecodeError, EOFError) as error:
                raise DictembError(f"{path} is not whole UTF-8 text ({error}). Save it as UTF-8.") from None

    return prepare([file_digest(path), language], entries, phrases=False, max_tokens=1)
