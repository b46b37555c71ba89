"""A definition as a pretrained sentence encoder reads it. The saved model holds the encoder's weights."""

from collections.abc import Sequence
from typing import Any, Self

from numpy.typing import NDArray

from dictemb.encoder import SentenceModel
from dictemb.errors import DictembError
from dictemb.lexicon.embedders.abridging import abridged
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.vectors import Vector, Vectors, unit


class SentenceEmbedder:
    """The sentence's vector less `centre`, plus `bag_weight` times the mean of its words' vectors."""

    kind = "sentence"

    def __init__(
        self,
        model: SentenceModel,
        centre: Vector,
        bag: BagEmbedder,
        bag_weight: float,
        guesser: Guesser | None = None,
        *,
        abridges: bool = False,
    ) -> None:
        """`guesser` serves only search, and is kept here so that it is saved with the model.

        `abridges` says whether the model's long definitions were abridged, as new ones then are.
        """
        self.model, self.centre, self.bag, self.bag_weight = model, centre, bag, bag_weight
        self.guesser, self.abridges = guesser, abridges

    def without_bag(self) -> "SentenceEmbedder":
        return SentenceEmbedder(self.model, self.centre, self.bag, 0, abridges=self.abridges)

    def embed(self, texts: Sequence[str], headwords: Sequence[str | None], vocabulary: Vocabulary) -> Vectors:
        pairs = zip(headwords, texts, strict=True)
        sentences = [sentence(*pair, vocabulary.about.bilingual, abridge=self.abridges) for pair in pairs]
        vectors = self.model.encode(sentences, query=not any(headwords))
        vectors = unit(vectors - self.centre)
        if self.bag_weight:
            vectors += self.bag_weight * unit(self.bag.embed(texts, headwords, vocabulary))
        return unit(vectors)

    def settings(self) -> dict[str, Any]:
        settings = {"model": self.model.settings, "bag": self.bag.settings(), "bag_weight": self.bag_weight}
        settings["abridges"] = self.abridges
        return settings | ({"guesser": self.guesser.model.settings} if self.guesser else {})

    def tensors(self) -> dict[str, NDArray]:
        tensors = {f"model.{name}": value for name, value in self.model.weights.items()}
        if self.guesser:
            tensors |= {f"guesser.{name}": value for name, value in self.guesser.model.weights.items()}
        return (
            tensors
            | {f"bag.{name}": value for name, value in self.bag.tensors().items()}
            | {"centre": self.centre}
        )

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, NDArray]) -> Self:
        def under(prefix: str) -> dict[str, NDArray]:
            return {
                name.removeprefix(prefix): value for name, value in tensors.items() if name.startswith(prefix)
            }

        try:
            model = SentenceModel(settings["model"], under("model."))
            model.check()
        except DictembError:
            raise
        except Exception as error:  # `tokenizers` raises the base class itself.
            raise ValueError(str(error).strip().partition("\n")[0][:200]) from None
        bag = BagEmbedder.restore(settings["bag"], under("bag."))
        guesser = Guesser(SentenceModel(own, under("guesser."))) if (own := settings.get("guesser")) else None
        abridges = bool(settings.get("abridges"))
        return cls(model, tensors["centre"], bag, float(settings["bag_weight"]), guesser, abridges=abridges)


def sentence(headword: str | None, definition: str, bilingual: bool, *, abridge: bool = False) -> str:
    """What the encoder reads. A headword in a language that it does not know would only mislead it.

    A query has no headword, and is never abridged. Nor are translations, of which the last is as good as any.
    """
    if not headword or bilingual:
        return definition
    return f"{headword}: {abridged(definition) if abridge else definition}"
