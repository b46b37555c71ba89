"""The closed-form steps in their order: read, prepare, start, finish, save."""

import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dictemb.building import defaults
from dictemb.building.graph import Graph
from dictemb.building.recipe import Recipe
from dictemb.building.relations import RelationShift
from dictemb.building.saving import save_model
from dictemb.building.sentences import Sentences
from dictemb.building.spaces import LinkSpace, SentenceSpace
from dictemb.building.teaching.lessons import chosen_teacher
from dictemb.data.corpus import Corpus
from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.languages import Languages
from dictemb.encoder import hub
from dictemb.encoder.prepare import prepare_ahead
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.text import survey

log = logging.getLogger(__name__)


def write_model(folder: Path, dictionary: Dictionary, recipe: Recipe, *, general: bool = False) -> None:
    """With `general`, the dictionary is that of the general English model."""
    with ThreadPoolExecutor(1) as pool:
        # Reading takes one core, so the other prepares the likeliest encoder. A failure is met again later.
        if recipe.method != "graph" and not recipe.encoder and hub.is_downloaded(hub.ENGLISH):
            pool.submit(prepare_ahead, hub.ENGLISH)
        corpus = dictionary.corpus
    log.info("Read %s headwords with %s senses.", f"{len(corpus):,}", f"{len(corpus.definitions):,}")
    for note in corpus.notes:
        log.warning("%s", note)
    if not corpus.counts.any():
        raise DictembError(
            "No definition holds a word. Check how the file is read with `dictemb inspect FILE`."
        )

    # A large dictionary's links choose its method. A small one's are made while the encoder reads.
    linked = Graph(corpus) if len(corpus) >= survey.SMALL else None
    method = recipe.method or ("transformer" if recipe.encoder else _recommended(corpus, linked))
    teaching = chosen_teacher(corpus, recipe.teacher, recipe.teacher_share, unasked=method != "graph")
    if method == "graph":
        graph = linked or Graph(corpus)
        space = LinkSpace(graph, graph.spectral_start(defaults.GRAPH_WIDTH), defaults.GRAPH_MIX)
    else:
        space = _sentence_space(corpus, linked, recipe, general)
    if teaching:
        space.learn_from(*teaching)
    vectors = space.vectors()
    share = general * defaults.GENERAL_RELATIONS if recipe.relations is None else float(recipe.relations)
    if share:
        weights = defaults.RelationWeights().times(share)
        vectors = RelationShift(corpus, len(vectors), weights, graph=space.graph)(vectors)
    teacher = teaching and ("model" if recipe.teacher else "english")
    save_model(folder, method, dictionary, space, vectors, compact=general, teacher=teacher)


def _sentence_space(corpus: Corpus, graph: Graph | None, recipe: Recipe, general: bool) -> SentenceSpace:
    # Opened first, so that a failed download costs no encoding.
    guesser = Guesser.open() if general and not recipe.encoder else None
    encoder = recipe.encoder or defaults.encoder_for(corpus)
    with ThreadPoolExecutor(1) as pool:
        linking = pool.submit(lambda: graph or Graph(corpus))
        sentences = Sentences(corpus, encoder, thorough=bool(recipe.thorough))
        graph = linking.result()
    space = SentenceSpace(graph, sentences, defaults.blend_for(len(corpus), graph.defined_share))
    space.guesser = guesser
    return space


def _recommended(corpus: Corpus, graph: Graph | None) -> str:
    """A small dictionary needs no `graph`."""
    languages = Languages(corpus.language, corpus.definition_language)
    method, reason = survey.choose(len(corpus), languages, graph.defined_share if graph else 0)
    log.info("Using the %s method: %s.", method, reason)
    return method
