"""A pretrained sentence encoder. A saved model holds its weights, so using it needs no download.

Only architectures that ship with `transformers` are built. No class, kernel or code that a model's
files name is ever loaded, which is why sentence-transformers' own loader is not used.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from dictemb.errors import DictembError
from dictemb.geometry import Vector, Vectors, unit
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.progress import Progress

log = logging.getLogger(__name__)

MAX_TOKENS = 128
BATCH_TOKENS = 1024
POOLINGS = ("mean", "cls", "max", "lasttoken")
# Settings through which a config can make `transformers` fetch or import code.
_UNSAFE = ("auto_map", "implementation", "quantization")


class SentenceModel:
    """`settings` holds the network's `config`, the `tokenizer`'s JSON, the `pooling` and the `name`."""

    def __init__(self, settings: dict[str, Any], weights: dict[str, torch.Tensor]) -> None:
        transformers = _transformers()
        from tokenizers import Tokenizer

        self.settings, self.weights = settings, weights
        config = transformers.AutoConfig.for_model(**_safe(settings["config"]))
        self._network = transformers.AutoModel.from_config(config, trust_remote_code=False).eval()
        self._network.load_state_dict(weights)
        self._tokenizer = Tokenizer.from_str(settings["tokenizer"])
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(
            min(MAX_TOKENS, getattr(config, "max_position_embeddings", MAX_TOKENS))
        )
        self.width: int = config.hidden_size

    @classmethod
    def open(cls, name: str) -> Self:
        """From a folder, or by its name on Hugging Face."""
        transformers = _transformers()
        from transformers.utils import cached_file

        def file(relative: str) -> Any:
            path = cached_file(name, relative, _raise_exceptions_for_missing_entries=False)
            return json.loads(Path(path).read_bytes()) if path else {}

        try:
            if "model_type" not in (settings := _safe(file("config.json"))):
                raise ValueError("it has no config.json that names a model_type")
            config = transformers.AutoConfig.for_model(**settings)
            if config.is_encoder_decoder:
                raise ValueError("it has a decoder")
            options = {"config": config, "trust_remote_code": False}
            network = transformers.AutoModel.from_pretrained(name, dtype=torch.float32, **options)
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options).backend_tokenizer
            pooling, modules = _pooling(file("1_Pooling/config.json")), file("modules.json")
        except Exception as error:  # The hub's client, the tokenisers and the networks share no base class.
            cause = str(error).strip().partition("\n")[0][:200]
            raise DictembError(
                f"The sentence encoder {name} cannot be loaded: {cause}. Set model.encoder.model to the "
                "name of a text encoder on Hugging Face or, with no network, to a folder that holds one."
            ) from None
        if "Dense" in str(modules):
            log.warning("%s has a dense layer after its pooling, which is left out.", name)
        settings = {"name": name, "config": settings, "tokenizer": tokenizer.to_str(), "pooling": pooling}
        # Rounded now as they will be when saved, so that a saved model repeats the run's vectors.
        return cls(settings, {key: _halved(value) for key, value in network.state_dict().items()})

    def to(self, device: torch.device | str, dtype: torch.dtype) -> None:
        self._network.to(device, dtype)

    def encode(self, texts: Sequence[str], progress: Progress | None = None) -> Vectors:
        """Unit vectors. A batch holds texts of one length, so nothing is spent on padding."""
        # A token is rarely longer than this, and the rest of a huge text need not be split.
        cut = [text[: 20 * MAX_TOKENS].encode(errors="replace").decode() for text in texts]
        ids = [encoding.ids for encoding in self._tokenizer.encode_batch(cut)]
        lengths, vectors = np.array([len(row) for row in ids]), np.zeros((len(ids), self.width), np.float32)
        for length in np.unique(lengths[lengths > 0]):
            alike, size = np.flatnonzero(lengths == length), max(1, BATCH_TOKENS // length)
            for rows in np.split(alike, range(size, len(alike), size)):
                vectors[rows] = self._pooled(
                    torch.tensor([ids[row] for row in rows], device=self._network.device)
                )
                if progress:
                    progress.advance(len(rows))
        return unit(vectors)

    @torch.inference_mode()
    def _pooled(self, ids: torch.Tensor) -> Vectors:
        states = self._network(input_ids=ids, attention_mask=torch.ones_like(ids))[0].float()
        pooling = self.settings["pooling"]
        if pooling in ("cls", "lasttoken"):
            return states[:, 0 if pooling == "cls" else -1].cpu().numpy()
        return (states.amax(1) if pooling == "max" else states.mean(1)).cpu().numpy()


class SentenceEmbedder:
    """The sentence's vector less `centre`, plus `bag_weight` times the mean of its words' vectors."""

    kind = "sentence"

    def __init__(self, model: SentenceModel, centre: Vector, bag: BagEmbedder, bag_weight: float) -> None:
        self.model, self.centre, self.bag, self.bag_weight = model, centre, bag, bag_weight

    def embed(self, texts: Sequence[str], headwords: Sequence[str | None], vocabulary: Vocabulary) -> Vectors:
        pairs = zip(headwords, texts, strict=True)
        with Progress("Encoding", len(texts)) as progress:
            vectors = self.model.encode(
                [sentence(*pair, vocabulary.about.bilingual) for pair in pairs], progress
            )
        vectors = unit(vectors - self.centre)
        if self.bag_weight:
            vectors += self.bag_weight * unit(self.bag.embed(texts, headwords, vocabulary))
        return unit(vectors)

    def settings(self) -> dict[str, Any]:
        return {"model": self.model.settings, "bag": self.bag.settings(), "bag_weight": self.bag_weight}

    def tensors(self) -> dict[str, NDArray]:
        tensors = {f"model.{name}": value.contiguous().numpy() for name, value in self.model.weights.items()}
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

        weights = {name: torch.tensor(value) for name, value in under("model.").items()}
        try:
            model = SentenceModel(settings["model"], weights)
        except DictembError:
            raise
        except Exception as error:  # `tokenizers` raises the base class itself.
            raise ValueError(str(error).strip().partition("\n")[0][:200]) from None
        bag = BagEmbedder.restore(settings["bag"], under("bag."))
        return cls(model, tensors["centre"], bag, float(settings["bag_weight"]))


def sentence(headword: str | None, definition: str, bilingual: bool) -> str:
    """What the encoder reads. A headword in a language that it does not know would only mislead it."""
    return f"{headword}: {definition}" if headword and not bilingual else definition


def _pooling(config: dict[str, Any]) -> str:
    named = (
        mode
        for mode in POOLINGS
        if any(config[key] for key in config if key.startswith(f"pooling_mode_{mode}"))
    )
    return config["pooling_mode"] if config.get("pooling_mode") in POOLINGS else next(named, "mean")


def _safe(config: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _safe(value) if isinstance(value, dict) else value
        for key, value in config.items()
        if not any(part in key for part in _UNSAFE) and key not in ("dtype", "torch_dtype")
    }


def _halved(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.half() if tensor.is_floating_point() else tensor


def _transformers() -> ModuleType:
    try:
        import transformers
    except ImportError:
        raise DictembError(
            'This model uses a sentence encoder, which needs an extra: pip install ".[transformer]". '
            "model=graph works without it."
        ) from None
    return transformers
