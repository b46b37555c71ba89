"""A dictionary's senses in one flat list, and the texts by which they are compared."""

import logging
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from dictemb.building.sources import Place, file_source, load
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import Languages, short_code
from dictemb.dictionaries.readers import merged, read
from dictemb.editing.records import sense_refs
from dictemb.errors import DictembError
from dictemb.geometry import Vectors, unit
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.lexicon import Lexicon
from dictemb.lexicon.store.folder import is_model
from dictemb.text.encoder import SentenceModel
from dictemb.text.guessing import with_languages

log = logging.getLogger(__name__)

Dictionary = Lexicon | Place
_CLASSES: dict[str | None, int] = {"noun": 1, "verb": 2, "adj": 3, "adv": 4}


class Senses:
    def __init__(
        self, entries: Iterable[Entry], languages: Languages, lexicon: Lexicon | None = None
    ) -> None:
        self.entries, self.languages, self.lexicon = list(entries), languages, lexicon
        self.senses = [sense for entry in self.entries for sense in entry.senses]
        self.refs = [ref for entry in self.entries for ref in sense_refs(entry)]
        self.owners = np.repeat(np.arange(len(self.entries)), [len(entry.senses) for entry in self.entries])
        self.language = short_code(languages.text)

    def __len__(self) -> int:
        return len(self.senses)

    @classmethod
    def built(cls, source: Dictionary, options: dict[str, Any]) -> "Senses":
        """With a model, which is built if there is none."""
        if isinstance(source, Lexicon) and options:
            raise DictembError(
                f"The model is open already, so {next(iter(options))!r} has no use. Leave it out."
            )
        lexicon = source if isinstance(source, Lexicon) else load(source, **options)
        languages = Languages(lexicon.about.language, lexicon.about.definition_language)
        return cls(lexicon.stored.entries(), languages, lexicon)

    @classmethod
    def read(cls, source: Dictionary, options: dict[str, Any]) -> "Senses":
        """For work that needs only the text. A file is read as a build reads it, but not built."""
        if (
            not isinstance(source, str | Path)
            or is_model(path := Path(source).expanduser())
            or not path.exists()
        ):
            return cls.built(source, options)
        return cls.guessed(read(file_source(path, options)))

    @classmethod
    def guessed(cls, entries: Iterable[Entry]) -> "Senses":
        notes: list[str] = []
        whole = merged(with_languages(entries, notes))
        for note in notes:
            log.info("%s", note)
        return cls(whole, Languages(whole[0].language, whole[0].senses[0].language))

    @cached_property
    def classes(self) -> NDArray[np.intp]:
        """Each sense's main part of speech, from 1. Any other label, or none, is 0 and goes with all."""
        return np.array([_CLASSES.get(sense.pos, 0) for sense in self.senses], np.intp)

    @property
    def encoder(self) -> SentenceModel | None:
        """The model's sentence encoder, if it has one."""
        if self.lexicon and self.lexicon.stored.kind == "sentence":
            return cast(SentenceEmbedder, self.lexicon.stored.embedder).model
        return None

    def texts(self, language: str) -> list[str | None]:
        """Each sense's definition and glosses in one language, if it has any."""
        found = []
        for sense in self.senses:
            own = [sense.definition] if language == self.language else []
            glosses = [text for code, text in sense.glosses if code == language]
            found.append("; ".join(dict.fromkeys(own + glosses)) or None)
        return found

    def vectors(self, rows: NDArray[np.intp]) -> Vectors:
        """[rows, width]: the model's vectors of these senses, of unit length."""
        assert self.lexicon
        stored = self.lexicon.stored
        if stored.has_sense_vectors:
            return unit(np.asarray(stored.sense_table[rows], np.float32))
        refs = [self.refs[row] for row in rows]
        pairs = [ref.definition for ref in refs], [ref.word for ref in refs]
        return unit(stored.bag.embed(*pairs, self.lexicon.vocabulary))
