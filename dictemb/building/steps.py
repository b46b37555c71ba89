"""The closed-form steps in their order: read, prepare, start, finish, save."""

import logging
from collections.abc import Iterable
from pathlib import Path

from dictemb.building.graph import Graph
from dictemb.building.recipe import Recipe
from dictemb.building.relations import RelationShift
from dictemb.building.saving import save_model
from dictemb.building.spaces import LinkSpace, SentenceSpace
from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.languages import Languages
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError
from dictemb.text.guessing import with_languages
from dictemb.text.survey import choose

log = logging.getLogger(__name__)

WIDTH = 300  # without a sentence encoder


class OwnDictionary(Dictionary):
    """A user's file, which need not state its language."""

    @property
    def selection(self) -> object:
        return "languages guessed"

    def select(self, entries: Iterable[Entry], notes: list[str]) -> Iterable[Entry]:
        return with_languages(entries, notes)


def write_model(folder: Path, sources: list[Source], recipe: Recipe, *, general: bool) -> None:
    """With `general`, the sources are those of the general English model."""
    if general:
        from dictemb.building.english import english_dictionary

        dictionary = english_dictionary(sources)
    else:
        dictionary = OwnDictionary(sources[0], phrases=True)
    corpus = dictionary.corpus
    log.info("Read %s headwords with %s senses.", f"{len(corpus):,}", f"{len(corpus.definitions):,}")
    for note in corpus.notes:
        log.warning("%s", note)
    if not corpus.counts.any():
        raise DictembError(
            "No definition holds a word. Check how the file is read with `dictemb inspect FILE`."
        )

    graph = Graph(corpus)
    method = recipe.method or ("transformer" if recipe.encoder else _recommended(graph))
    if method == "graph":
        space = LinkSpace(graph, graph.spectral_start(WIDTH), mix=0.75)
    else:
        from dictemb.building.sentences import Sentences

        space = SentenceSpace(graph, Sentences(corpus, recipe.encoder), mix=0.5, direct=0.7)
    vectors = space.vectors()
    if recipe.relations:
        vectors = RelationShift(corpus, len(vectors), graph=graph)(vectors)
    save_model(folder, method, dictionary, space, vectors)


def _recommended(graph: Graph) -> str:
    corpus = graph.corpus
    method, reason = choose(
        len(corpus), Languages(corpus.language, corpus.definition_language), graph.defined_share
    )
    log.info("Using the %s method: %s.", method, reason)
    return method
