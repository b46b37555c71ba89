"""A dictionary's senses in one flat list, and the texts by which they are compared."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import Languages, short_code
from dictemb.dictionaries.reading import UNNAMED
from dictemb.editing.records import sense_refs
from dictemb.encoder import SentenceModel, default_model
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.lexicon import Lexicon
from dictemb.project.project import Project
from dictemb.text.survey import SMALL, encoder_knows
from dictemb.vectors import Vectors

NOUN, VERB = 1, 2
_CLASSES: dict[str | None, int] = {"noun": NOUN, "verb": VERB, "adj": 3, "adv": 4}


class Senses:
    def __init__(
        self, entries: Iterable[Entry], languages: Languages, project: Project | None = None
    ) -> None:
        """Without a project, as for a list of words, there is no model."""
        self.entries, self.languages, self.project = list(entries), languages, project
        self.senses = [sense for entry in self.entries for sense in entry.senses]
        self.refs = [ref for entry in self.entries for ref in sense_refs(entry)]
        self.owners = np.repeat(np.arange(len(self.entries)), [len(entry.senses) for entry in self.entries])
        self.language = short_code(languages.text)

    def __len__(self) -> int:
        return len(self.senses)

    @classmethod
    def of(cls, project: Project) -> "Senses":
        return cls(project.entries, project.languages, project)

    @property
    def lexicon(self) -> Lexicon:
        """The model, which is built if there is none."""
        assert self.project
        return self.project.lexicon

    @cached_property
    def classes(self) -> NDArray[np.intp]:
        """Each sense's main part of speech, from 1. Any other label, or none, is 0 and goes with all."""
        return np.array([_CLASSES.get(sense.pos, 0) for sense in self.senses], np.intp)

    @cached_property
    def encoder(self) -> SentenceModel | None:
        """The one that reads these definitions, unless the owner wants none or none knows their language."""
        if self.chosen_encoder or (
            self.project and (self.project.is_model or self.project.recipe.method == "graph")
        ):
            return self.chosen_encoder
        if self.language in UNNAMED or encoder_knows(self.language) or len(self.entries) < SMALL:
            return SentenceModel.open(default_model(self.language))
        return None

    @cached_property
    def chosen_encoder(self) -> SentenceModel | None:
        """That which the owner named, or a model came with. No model is built to find it."""
        if self.project and self.project.is_model:
            embedder = self.lexicon.embedder
            return embedder.model if isinstance(embedder, SentenceEmbedder) else None
        return SentenceModel.open(name) if self.project and (name := self.project.recipe.encoder) else None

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
        return self.lexicon.senses.vectors(rows)
