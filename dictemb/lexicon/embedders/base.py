"""What turns a definition into a vector, and the closed list of kinds that a saved model may name."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol, Self

from numpy.typing import NDArray

from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.vectors import Vectors

# Each lives in the module named after its kind. Only the one that a model names is imported.
KINDS = {"bag": "BagEmbedder", "recurrent": "RecurrentEmbedder", "sentence": "SentenceEmbedder"}


class Embedder(Protocol):
    kind: str

    def embed(self, texts: Sequence[str], headwords: Sequence[str | None], vocabulary: Vocabulary) -> Vectors:
        """A row per text, in the space of `vocabulary.vectors`."""

    def settings(self) -> dict[str, Any]: ...

    def tensors(self) -> dict[str, NDArray]: ...

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, NDArray]) -> Self: ...


def restore(kind: str, settings: dict[str, Any], tensors: dict[str, NDArray]) -> Embedder:
    name = KINDS[kind]
    return getattr(import_module(f"dictemb.lexicon.embedders.{kind}"), name).restore(settings, tensors)
