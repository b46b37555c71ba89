"""The listed relations as a finishing step of any encoder."""

from pydantic import NonNegativeFloat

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
        synonyms: NonNegativeFloat = 0.5,
        hypernyms: NonNegativeFloat = 1.5,
        antonyms: NonNegativeFloat = 0.7,
        spread: NonNegativeFloat = 12.0,
    ) -> None:
        super().__init__(
            corpus,
            len(encoder.words),
            graph=encoder.graph if isinstance(encoder, GraphEncoder) else None,
            headword_rows=encoder.headword_rows,
            synonyms=synonyms,
            hypernyms=hypernyms,
            antonyms=antonyms,
            spread=spread,
        )
