"""The BERT family: where each member keeps its weights. All have the same layers under other names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray]

MAX_TOKENS = 128  # that the network reads at once
WORDS = "embeddings.word_embeddings.weight"
POSITIONS = "embeddings.position_embeddings.weight"
TYPES = "embeddings.token_type_embeddings.weight"
FIRST_NORM = "embeddings.LayerNorm"
MATRICES = ("query", "key", "value", "mix", "widen", "narrow")
NORMS = ("mix_norm", "narrow_norm")

_BERT = (
    "encoder.layer",
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    "intermediate.dense output.dense attention.output.LayerNorm output.LayerNorm",
)
_DISTILBERT = (
    "transformer.layer",
    "attention.q_lin attention.k_lin attention.v_lin attention.out_lin "
    "ffn.lin1 ffn.lin2 sa_layer_norm output_layer_norm",
)
_ROBERTAS = ("roberta", "xlm-roberta", "camembert")
_NAMES = dict.fromkeys(("bert", *_ROBERTAS), _BERT) | {"distilbert": _DISTILBERT}


@dataclass(frozen=True)
class Architecture:
    layers: list[dict[str, str]]  # for each layer, the name of each of MATRICES and NORMS
    heads: int
    epsilon: float
    first_position: int
    has_types: bool

    @classmethod
    def of(cls, config: dict[str, Any]) -> Self | None:
        """None for a network that only torch can run."""
        kind = config["model_type"]
        if (
            kind not in _NAMES
            or config.get("hidden_act", config.get("activation", "gelu")) != "gelu"
            or config.get("position_embedding_type", "absolute") != "absolute"
            or config.get("is_decoder")
        ):
            return None
        stem, names = _NAMES[kind]
        parts = dict(zip(MATRICES + NORMS, names.split(), strict=True))
        depth = config.get("n_layers", 6) if kind == "distilbert" else config.get("num_hidden_layers", 12)
        return cls(
            layers=[{part: f"{stem}.{at}.{name}" for part, name in parts.items()} for at in range(depth)],
            heads=config.get("num_attention_heads", config.get("n_heads", 12)),
            epsilon=config.get("layer_norm_eps", 1e-12),
            first_position=config.get("pad_token_id", 1) + 1 if kind in _ROBERTAS else 0,
            has_types=kind != "distilbert",
        )

    def names(self) -> Iterator[str]:
        """Of every weight that the network needs."""
        yield from (WORDS, POSITIONS, TYPES) if self.has_types else (WORDS, POSITIONS)
        for part in (FIRST_NORM, *(name for layer in self.layers for name in layer.values())):
            yield from (f"{part}.weight", f"{part}.bias")

    def places(self, weights: Weights, length: int) -> NDArray[np.float32]:
        """[length, width]: what is added to the word embedding at each position."""
        places = weights[POSITIONS][self.first_position :][:length].astype(np.float32)
        return places + weights[TYPES][0] if self.has_types else places
