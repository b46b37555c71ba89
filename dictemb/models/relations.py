"""The listed relations as a finishing step of any encoder."""

from pydantic import NonNegativeFloat

from dictemb.building.defaults import RelationWeights
from dictemb.building.relations import RelationShift
from dictemb.data.corpus import Corpus
from dictemb.models.base import Encoder
from dictemb.models.graph import GraphEncoder


class Relations(RelationShift):
    def __init__(
        self,
        corpus: Corpus,
        encoder: Encoder,
        *,
        synonyms: NonNegativeFloat = RelationWeights.synonyms,
        hypernyms: NonNegativeFloat = RelationWeights.hypernyms,
        antonyms: NonNegativeFloat = RelationWeights.antonyms,
        spread: NonNegativeFloat = RelationWeights.spread,
    ) -> None:
        super().__init__(
            corpus,
            len(encoder.words),
            RelationWeights(synonyms, hypernyms, antonyms, spread),
            graph=encoder.graph if isinstance(encoder, GraphEncoder) else None,
            headword_rows=encoder.headword_rows,
        )
