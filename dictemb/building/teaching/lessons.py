"""What a teacher says of a dictionary's headwords and of the words of its glosses."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from dictemb.building.defaults import RANK_POWER, TEACHER_SHARE
from dictemb.building.matrices import normalised, product, sparse
from dictemb.building.teaching.tables import english_teacher, model_teacher
from dictemb.building.teaching.teacher import Lesson, Teacher
from dictemb.data.corpus import FOREIGN, SPECIAL_TOKENS, Corpus
from dictemb.data.ragged import Ints
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, UNNAMED_HEADWORDS
from dictemb.dictionaries.merging import sense_ranks
from dictemb.errors import DictembError
from dictemb.lexicon.store.folder import is_model
from dictemb.text.tokens import primary
from dictemb.vectors import unit

log = logging.getLogger(__name__)

GLOSSED = 0.5  # the share of the senses that makes a dictionary one with English glosses
_UNNAMED = (UNNAMED_HEADWORDS, UNNAMED_DEFINITIONS)


def has_english_glosses(corpus: Corpus) -> bool:
    """And headwords in another language. An English dictionary's definitions are no translations."""
    if primary(corpus.definition_language) == "en":
        return corpus.bilingual
    return primary(corpus.language) != "en" and _glossed(corpus, "en") > GLOSSED * len(corpus.definitions)


def open_teacher(corpus: Corpus, folder: Path | None) -> Teacher:
    """The model in `folder`, or else the English table."""
    if folder and not is_model(folder):
        remedy = (
            f"Build it with `dictemb build {folder} OUT`, and" if folder.exists() else "Check the path, and"
        )
        raise DictembError(f"The teacher {folder} is not a model. {remedy} name the model's folder.")
    teacher = model_teacher(folder) if folder else english_teacher()
    if not _reads_definitions(teacher, corpus) and not _glossed(corpus, teacher.language):
        own = dict.fromkeys(map(primary, (corpus.definition_language, *corpus.gloss_languages)))
        raise DictembError(
            f"The teacher knows words in '{teacher.language}', but the dictionary's senses are explained in "
            f"{', '.join(map(repr, own))}. Name a teacher whose headwords are in such a language."
        )
    return teacher


def chosen_teacher(
    corpus: Corpus, folder: Path | None, share: float | None, unasked: bool
) -> tuple[Teacher, float] | None:
    """With its share. If `unasked`, English glosses get the English teacher though neither is given."""
    if share == 0 or not (folder or share or (unasked and has_english_glosses(corpus))):
        return None
    log.info("The glosses also take their meaning from %s.", folder or "WordNet's English")
    return open_teacher(corpus, folder), share or TEACHER_SHARE


def headword_lesson(teacher: Teacher, corpus: Corpus) -> Lesson:
    return entry_lesson(teacher, corpus.entries(), _reads_definitions(teacher, corpus))


def entry_lesson(teacher: Teacher, entries: Iterable[Entry], by_default: bool) -> Lesson:
    """A row for each entry. A sense is read by the one of its texts that the teacher knows best.

    `by_default` says whether the teacher reads the dictionary's definitions.
    """
    found, ranks, sizes = [], list[int](), list[int]()

    def senses() -> Iterator[Sense]:
        for entry in entries:
            ranks.extend(sense_ranks(entry.senses))
            sizes.append(len(entry.senses))
            yield from entry.senses

    for number, sense in enumerate(senses()):
        readable = by_default or primary(sense.language) == teacher.language
        glosses = (text for language, text in sense.glosses if primary(language) == teacher.language)
        for text in dict.fromkeys([sense.definition if readable else "", *glosses]):
            found.append((number, text, sense.pos))
    numbers, texts, parts_of_speech = zip(*found, strict=True)
    read = teacher.read(texts, parts_of_speech)
    best = np.lexsort((-read.trust, numbers))[np.unique(numbers, return_index=True)[1]]
    owners, shape = np.repeat(np.arange(len(sizes)), sizes), (len(sizes), len(texts))
    shares = normalised(sparse((1.0 + np.array(ranks)) ** -RANK_POWER, owners, best, shape))
    vectors = product(shares, read.vectors * read.trust[:, None])
    return Lesson(unit(vectors), (shares @ read.trust).astype(np.float32))


def token_lesson(teacher: Teacher, corpus: Corpus, tokens: Ints) -> Lesson:
    """A row for each of these tokens. The teacher knows only those of the definitions' language."""
    readable = _reads_definitions(teacher, corpus)
    words = (corpus.tokens[token] if token >= len(SPECIAL_TOKENS) else "" for token in tokens.tolist())
    return teacher.read([word if readable and not word.startswith(FOREIGN) else "" for word in words])


def _reads_definitions(teacher: Teacher, corpus: Corpus) -> bool:
    return reads_language(teacher, corpus.definition_language)


def reads_language(teacher: Teacher, code: str | None) -> bool:
    language = primary(code)
    return language == teacher.language or language in _UNNAMED or teacher.language in _UNNAMED


def _glossed(corpus: Corpus, language: str) -> int:
    return sum(senses for code, senses in corpus.gloss_languages.items() if primary(code) == language)
