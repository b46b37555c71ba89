"""The numbers and choices of the closed-form steps. `build` and training both take them from here."""

import logging
from dataclasses import asdict, dataclass

from dictemb.data.corpus import Corpus
from dictemb.encoder import MULTILINGUAL, default_model
from dictemb.text.survey import LINKED_SHARE, SMALL, encoder_knows

log = logging.getLogger(__name__)

# The links to a word of an example, to a headword with the same definition, and back to a word's users.
EXAMPLES, SHARED, BACK_LINKS = 0.2, 1.0, 1.0
RANK_POWER = 0.75  # a sense weighs 1 / (1 + its rank) to this power
REPEAT_POWER = 0.75  # a word that an entry repeats counts for less each time
COMMON = 300  # a word that so many entries use counts as fully common
MAX_BACK_LINKS = 50
SENSE_HEADWORD = 0.3  # how much of its headword a sense's vector holds
GRAPH_WIDTH, GRAPH_MIX = 300, 0.75
TEACHER_SHARE = 0.65  # of the vector of a word whose glosses the teacher knows
GLOSS_SHARE = 0.02  # of the senses; fewer glosses in a language are not worth a slower encoder
GENERAL_RELATIONS = 0.4  # the share of the relations that costs general English almost no relatedness


@dataclass(frozen=True)
class Blend:
    """How sentence vectors and links make a word's vector."""

    mix: float = 0.5  # the neighbours' share
    direct: float = 0.7  # how much of the start is added back
    spectral: float = 0.0  # how much of the start that the links alone give is added to the table
    whitening: float = 0.0  # scales each principal axis by its variance to minus this power


@dataclass(frozen=True)
class RelationWeights:
    synonyms: float = 0.25
    hypernyms: float = 1.0
    antonyms: float = 0.5
    spread: float = 8.0

    def times(self, share: float) -> "RelationWeights":
        return RelationWeights(**{name: share * weight for name, weight in asdict(self).items()})


def number(name: str) -> float:
    """For the files in conf/, which write `${build:NAME}`."""
    links = {"examples": EXAMPLES, "shared": SHARED, "back_links": BACK_LINKS}
    return (links | {"width": GRAPH_WIDTH, "mix": GRAPH_MIX} | asdict(RelationWeights()))[name]


def blend_for(headwords: int, defined_share: float) -> Blend:
    """Only a large dictionary has the text to estimate its own axes from."""
    if headwords < SMALL:
        return Blend()
    return Blend(mix=0.4, direct=0.5, spectral=0.8 if defined_share >= LINKED_SHARE else 0.0, whitening=0.17)


def encoder_for(corpus: Corpus) -> str:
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
