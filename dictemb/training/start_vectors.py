"""The vectors that a model starts from."""

from pathlib import Path
from typing import Any

import numpy as np

from dictemb.baselines.skipgram import skipgram
from dictemb.baselines.spectral import spectral
from dictemb.building.recipe import Recipe
from dictemb.building.teaching.lessons import headword_lesson, open_teacher, token_lesson
from dictemb.data.corpus import Corpus
from dictemb.data.plain_text import running_text
from dictemb.data.sources.base import Dictionary
from dictemb.data.sources.choice import open_dictionary
from dictemb.data.vectors import WordVectors
from dictemb.evaluation.vector_files import read_vectors
from dictemb.storage.cache import digest, file_digest
from dictemb.training.config.components import build
from dictemb.training.config.settings import OWN_TEXT, Settings


def start_vectors(settings: Settings, corpus: Corpus, own_text: Corpus) -> WordVectors | None:
    """`own_text` is the dictionary's text to pretrain on, which may be more than `corpus`."""
    original, text = None, None
    if settings.pretrained:
        options = dict(settings.pretrained)
        name, path = options.pop("name"), options.pop("path", None)
        if name == "file":
            original = WordVectors(*read_vectors(Path(path)))
        elif name == "teacher":
            original = _taught(corpus, Path(path) if path else None)
        else:
            if name == "corpus":
                text = running_text(Path(path), corpus.definition_language)
            else:
                text = own_text if name in OWN_TEXT else _other_dictionary(settings.pretrained).corpus
            # All seeds share one set of inputs. Where the vectors are the result, each seed needs its own.
            is_input = settings.model.encoder or settings.model.baseline
            make: Any = spectral if name == "spectral" else skipgram
            original = make(text, seed=0 if is_input else settings.seed, **options)
    if not settings.model.baseline:
        return original
    return build(settings.model.baseline, corpus, original=original, text=text, seed=settings.seed)


def pretrained_key(pretrained: dict[str, Any]) -> str | None:
    """A hash of what is read besides the dictionary."""
    if pretrained["name"] in OWN_TEXT:
        return None
    if pretrained["name"] == "teacher":
        return teacher_key(pretrained["path"])
    if pretrained["name"] not in ("file", "corpus"):
        return _other_dictionary(pretrained).key
    path = Path(pretrained["path"])
    files = sorted(path.rglob("*.safetensors")) if path.is_dir() else [path]
    return "-".join(file_digest(file)[:16] for file in files)


def teacher_key(path: str | None) -> str:
    return digest(Recipe(teacher=Path(path) if path else None).teacher_content())


def pretrained_on(settings: Settings) -> str | None:
    if not settings.pretrained:
        return None
    name = settings.pretrained["name"]
    return settings.dictionary.get("pretrained_on") if name == "skipgram" else name


def _taught(corpus: Corpus, folder: Path | None) -> WordVectors:
    """A foreign headword has the vector of its glosses, which gives the consistency head something to tie."""
    teacher = open_teacher(corpus, folder)
    vectors = token_lesson(teacher, corpus, np.arange(len(corpus.tokens))).vectors
    lacking = ~vectors[corpus.headword_tokens].any(axis=1)
    vectors[corpus.headword_tokens[lacking]] = headword_lesson(teacher, corpus).vectors[lacking]
    known = np.flatnonzero(vectors.any(axis=1))
    return WordVectors([corpus.tokens[token] for token in known], vectors[known])


def _other_dictionary(pretrained: dict[str, Any]) -> Dictionary:
    return open_dictionary({"name": pretrained["name"], "path": pretrained["path"], "language": "en"})
