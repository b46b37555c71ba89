"""Turns a pretrained encoder's folder into the settings and weights that a saved model holds, once."""

import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from dictemb.encoder import hub, pretrained, subwords
from dictemb.encoder.architectures import Architecture, Weights
from dictemb.encoder.quantise import quantised
from dictemb.storage.cache import cached
from dictemb.vectors import Vectors, unit

VERSION = 1  # raise it when the same folder would give other settings or weights
# An encoder that was not scored here is rounded to 8 bits only if these keep their places among each other.
PROBES = (
    "kettle: a metal pot with a spout, for boiling water",
    "to move quickly on foot",
    "a fake server that lures intruders, so that their methods can be studied (RFC 4949)",
    "happy",
    "casa: edifício para habitação",
    "the quality of being honest and having strong moral principles",
    "большое животное с хоботом",
    "a small bird that sings at night",
)
MIN_PROBE_COSINE = 0.985

Settings = dict[str, Any]
Probe = Callable[[Settings, Weights], Vectors]  # the vectors of PROBES


def prepared(name: str, int8: bool, probe: Probe) -> tuple[Settings, Weights]:
    folder = _folder(name, int8, probe)
    settings = json.loads((folder / "settings.json").read_bytes())
    return settings | {"name": name}, load_file(str(folder / "weights.safetensors"))


def prepare_ahead(name: str) -> None:
    """Does the slow part of opening a pinned encoder."""
    _folder(name, True, None)
    import_module("onnxruntime")


def _folder(name: str, int8: bool, probe: Probe | None) -> Path:
    pinned = hub.REVISIONS.get(name)
    source = None if pinned else hub.locate(name)

    def build(folder: Path) -> None:
        settings, weights = _converted(source or hub.locate(name), int8, None if pinned else probe)
        (folder / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
        arrays = {key: np.asarray(value, order="C") for key, value in weights.items()}
        save_file(arrays, str(folder / "weights.safetensors"))

    return cached("encoder", [VERSION, pinned, source and hub.content(source), int8], build)


def _converted(source: Path, int8: bool, probe: Probe | None) -> tuple[Settings, Weights]:
    settings, weights = pretrained.read(source)
    settings["tokenizer"], vocabulary = subwords.split(settings["tokenizer"])
    exact = probe(settings, weights | vocabulary) if probe else None
    if int8 and (architecture := Architecture.of(settings["config"])):
        rounded = _halved(quantised(weights, architecture)) | vocabulary
        if not probe or exact is None or _alike(exact, probe(settings, rounded)):
            return settings, rounded
    return settings, _halved(weights) | vocabulary


def _alike(exact: Vectors, rounded: Vectors) -> bool:
    centre = exact.mean(0)
    return bool((unit(exact - centre) * unit(rounded - centre)).sum(1).mean() >= MIN_PROBE_COSINE)


def _halved(weights: Weights) -> Weights:
    return {
        name: value.astype(np.float16) if value.dtype.kind == "f" and not name.endswith(".scale") else value
        for name, value in weights.items()
    }
