"""Reads a sentence-transformers or transformers folder. What it cannot honour, it refuses by name."""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from dictemb.encoder import torch_network
from dictemb.encoder.architectures import MAX_TOKENS, WORDS, Architecture, Weights
from dictemb.encoder.pooling import ACTIVATIONS, MODES

log = logging.getLogger(__name__)

_OLD_NAMES = {"LayerNorm.gamma": "LayerNorm.weight", "LayerNorm.beta": "LayerNorm.bias"}


def read(folder: Path) -> tuple[dict[str, Any], Weights]:
    """The settings and the weights of a `SentenceModel`."""
    settings, steps = _modules(folder)
    config = _json(folder / "config.json")
    if "model_type" not in config:
        raise ValueError("it has no config.json that names a model_type")
    weights = _weights_with_own_code(folder, config) if "auto_map" in config else _weights(folder, config)
    options = _json(folder / "sentence_bert_config.json")
    settings |= {
        "config": torch_network.safe(config),
        "tokenizer": _tokenizer(folder, config),
        "max_tokens": limit if (limit := options.get("max_seq_length") or 0) < MAX_TOKENS else None,
        "lower_case": options.get("do_lower_case"),
        "prompts": _prompts(_json(folder / "config_sentence_transformers.json")),
    }
    return {key: value for key, value in settings.items() if value}, weights | steps


def _weights_with_own_code(folder: Path, config: dict[str, Any]) -> Weights:
    """Such a model is taken only if it is a plain BERT, weight for weight."""
    architecture = Architecture.of(config)
    if architecture and (stored := _stored(folder)) is not None:
        body = {name for name in stored if name.startswith(("embeddings.", "encoder.", "transformer."))}
        if body - {"embeddings.position_ids"} == set(architecture.names()):
            log.warning("%s names code of its own, which is not run. It is read as a plain BERT.", folder)
            return _weights(folder, config)
    raise ValueError("it needs remote code (auto_map in its config.json), which dictemb never runs")


def _weights(folder: Path, config: dict[str, Any]) -> Weights:
    if config.get("position_embedding_type", "absolute") != "absolute" and config["model_type"] == "bert":
        raise ValueError(f"its position embeddings are {config['position_embedding_type']}, not absolute")
    architecture = Architecture.of(config)
    if not architecture or (stored := _stored(folder)) is None:
        return torch_network.read_weights(folder, config)
    if missing := [name for name in architecture.names() if name not in stored]:
        raise ValueError(f"its weights lack {missing[0]}")
    weights = Weights()
    for name in architecture.names():
        # Opened anew for each, as all that an open file has given stays in memory a second time.
        with safe_open(str(folder / "model.safetensors"), "np") as file:
            weights[name] = file.get_tensor(stored[name])
    return weights


def _stored(folder: Path) -> dict[str, str] | None:
    """Each weight's name in the file, by its name in a bare network. None if NumPy cannot read them."""
    if not (path := folder / "model.safetensors").is_file():
        return None
    with safe_open(str(path), "np") as file:
        keys = file.keys()
        if any(file.get_slice(key).get_dtype() == "BF16" for key in keys):
            return None
    prefix = next((key.removesuffix(WORDS) for key in keys if key.endswith(WORDS)), "")
    names = {key.removeprefix(prefix): key for key in keys}
    for old, new in _OLD_NAMES.items():
        names = {name.replace(old, new): key for name, key in names.items()}
    return names


def _tokenizer(folder: Path, config: dict[str, Any]) -> str:
    if (path := folder / "tokenizer.json").is_file():
        return path.read_text(encoding="utf-8")
    return torch_network.read_tokenizer(folder, config)


def _modules(folder: Path) -> tuple[dict[str, Any], Weights]:
    listed = [(module["type"], module["path"]) for module in _json(folder / "modules.json")]
    if not listed and (folder / "1_Pooling").is_dir():
        listed = [("sentence_transformers.Pooling", "1_Pooling")]
    settings: dict[str, Any] = {"pooling": "mean", "steps": []}
    steps, weights = settings["steps"], Weights()
    for path, place in listed:
        kind = path.rpartition(".")[2] if path.startswith("sentence_transformers.") else path
        if kind in ("Pooling", "Dense") and not (config := _json(folder / place / "config.json")):
            raise ValueError(f"{place}/config.json is missing")
        if kind == "Pooling":
            settings |= {"pooling": _pooling(config), "skip_prompt": not config.get("include_prompt", True)}
        elif kind == "Dense":
            activation, layer = _dense(folder / place, config)
            weights |= {f"steps.{len(steps)}.{name}": value for name, value in layer.items()}
            steps.append(activation)
        elif kind == "Normalize":
            steps.append(kind)
        elif kind != "Transformer" or place not in ("", "."):
            raise ValueError(f"it has the module {kind} in '{place}', which dictemb does not run")
    if steps[-1:] == ["Normalize"]:
        steps.pop()  # every vector is normalised at the end
    return settings, weights


def _pooling(config: dict[str, Any]) -> str:
    flagged = [
        mode
        for mode in MODES
        if any(config.get(f"pooling_mode_{mode}{ending}") for ending in ("", "_token", "_tokens"))
    ]
    named = config.get("pooling_mode") or flagged or "mean"
    modes = [named] if isinstance(named, str) else named
    if unknown := [mode for mode in modes if mode not in MODES]:
        raise ValueError(f"its pooling, {unknown[0]}, is none of {', '.join(MODES)}")
    return "+".join(modes)


def _dense(folder: Path, config: dict[str, Any]) -> tuple[str, Weights]:
    activation = config.get("activation_function", "Tanh").rpartition(".")[2]
    if activation not in ACTIVATIONS:
        raise ValueError(f"its Dense layer's activation, {activation}, is none of {', '.join(ACTIVATIONS)}")
    if config.get("use_residual") or config.get("module_input_name") not in (None, "sentence_embedding"):
        raise ValueError("its Dense layer has a residual, or does not act on the pooled vector")
    if not (path := folder / "model.safetensors").is_file():
        raise ValueError(f"its Dense layer has no {folder.name}/model.safetensors")
    with safe_open(str(path), "np") as file:
        keys = file.keys()
        return activation, {key.removeprefix("linear."): np.asarray(file.get_tensor(key)) for key in keys}


def _prompts(config: dict[str, Any]) -> dict[str, str]:
    """Chosen as `encode_query` and `encode_document` choose them."""
    prompts, default = config.get("prompts") or {}, config.get("default_prompt_name")
    names = {"query": ("query", default), "document": ("document", "passage", "corpus", default)}
    chosen = {role: next(filter(None, map(prompts.get, keys)), "") for role, keys in names.items()}
    return {role: prompt for role, prompt in chosen.items() if prompt}


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}
