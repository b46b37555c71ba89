"""The closed-form steps in their order: read, prepare, start, finish, save."""

import logging
from pathlib import Path

from dictemb.building import defaults
from dictemb.building.graph import Graph
from dictemb.building.recipe import Recipe
from dictemb.building.relations import RelationShift
from dictemb.building.saving import save_model
from dictemb.building.sentences import Sentences
from dictemb.building.spaces import LinkSpace, SentenceSpace
from dictemb.building.teaching.lessons import chosen_teacher
from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.languages import Languages
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.text.survey import choose

log = logging.getLogger(__name__)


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
    teaching = chosen_teacher(corpus, recipe.teacher, recipe.teacher_share, unasked=method != "graph")
    if method == "graph":
        space = LinkSpace(graph, graph.spectral_start(defaults.GRAPH_WIDTH), defaults.GRAPH_MIX)
    else:
        # Opened first, so that a failed download costs no encoding.
        guesser = Guesser.open() if general and not recipe.encoder else None
        encoder = recipe.encoder or defaults.encoder_for(corpus)
        sentences = Sentences(corpus, encoder, thorough=bool(recipe.thorough))
        space = SentenceSpace(graph, sentences, defaults.blend_for(len(corpus), graph.defined_share))
        space.guesser = guesser
    if teaching:
        space.learn_from(*teaching)
    vectors = space.vectors()
    share = general * defaults.GENERAL_RELATIONS if recipe.relations is None else float(recipe.relations)
    if share:
        weights = defaults.RelationWeights().times(share)
        vectors = RelationShift(corpus, len(vectors), weights, graph=graph)(vectors)
    teacher = teaching and ("model" if recipe.teacher else "english")
    save_model(folder, method, dictionary, space, vectors, compact=general, teacher=teacher)


def _recommended(graph: Graph) -> str:
    corpus = graph.corpus
    method, reason = choose(
        len(corpus), Languages(corpus.language, corpus.definition_language), graph.defined_share
    )
    log.info("Using the %s method: %s.", method, reason)
    return method
