"""The closed-form steps in their order: read, prepare, start, finish, save."""

import logging
from pathlib import Path

from dictemb.building.graph import Graph
from dictemb.building.recipe import Recipe
from dictemb.building.relations import RelationShift
from dictemb.building.saving import save_model
from dictemb.building.sentences import Sentences
from dictemb.building.spaces import LinkSpace, SentenceSpace
from dictemb.data.corpus import Corpus
from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.languages import Languages
from dictemb.encoder import MULTILINGUAL, default_model
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.text.survey import LINKED_SHARE, SMALL, choose, encoder_knows

log = logging.getLogger(__name__)

WIDTH = 300  # without a sentence encoder
GLOSS_SHARE = 0.02  # of the senses; fewer glosses in a language are not worth a slower encoder
RELATIONS = {"synonyms": 0.25, "hypernyms": 1.0, "antonyms": 0.5, "spread": 8.0}
GENERAL_RELATIONS = 0.4  # the share of those that costs general English almost no relatedness


def write_model(folder: Path, dictionary: Dictionary, recipe: Recipe, *, general: bool = False) -> None:
    """With `general`, the dictionary is that of the general English model."""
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
        # Opened first, so that a failed download costs no encoding.
        guesser = Guesser.open() if general and not recipe.encoder else None
        space = _sentence_space(graph, recipe.encoder or _encoder_for(corpus))
        space.guesser = guesser
    vectors = space.vectors()
    if share := float(recipe.relations) if recipe.relations is not None else general * GENERAL_RELATIONS:
        weights = {name: share * weight for name, weight in RELATIONS.items()}
        vectors = RelationShift(corpus, len(vectors), graph=graph, headword_rows=None, **weights)(vectors)
    save_model(folder, method, dictionary, space, vectors, compact=general)


def _sentence_space(graph: Graph, encoder: str) -> SentenceSpace:
    sentences = Sentences(graph.corpus, encoder)
    if len(graph.corpus) < SMALL:
        return SentenceSpace(graph, sentences, mix=0.5, direct=0.7)
    spectral = 0.8 if graph.defined_share >= LINKED_SHARE else 0.0
    return SentenceSpace(graph, sentences, mix=0.4, direct=0.5, spectral=spectral, whitening=0.17)


def _encoder_for(corpus: Corpus) -> str:
    """The English one is smaller and twice as fast, so it is taken unless another language matters."""
    glossed = any(
        language != "en" and encoder_knows(language) and senses > GLOSS_SHARE * len(corpus.definitions)
        for language, senses in corpus.gloss_languages.items()
    )
    # It also relates short translations better, and lets people describe a word in its own language.
    translated = corpus.bilingual and (encoder_knows(corpus.language) or len(corpus) >= SMALL)
    name = MULTILINGUAL if glossed or translated else default_model(corpus.definition_language)
    log.info("The sentence encoder is %s.", name)
    return name


def _recommended(graph: Graph) -> str:
    corpus = graph.corpus
    method, reason = choose(
        len(corpus), Languages(corpus.language, corpus.definition_language), graph.defined_share
    )
    log.info("Using the %s method: %s.", method, reason)
    return method
