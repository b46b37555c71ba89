"""Overrides that the chosen model has no use for, so that no one takes them for a comparison."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from omegaconf import DictConfig

from dictemb.models.encoders import DefinitionEncoder, MeanEncoder
from dictemb.models.graph import GraphEncoder
from dictemb.models.transformer import PlainTransformerEncoder, TransformerEncoder
from dictemb.training.config.components import parameters, resolve
from dictemb.training.config.overrides import key_of
from dictemb.training.config.settings import OWN_TEXT, Component, Settings

_FITTING = ("trainer", "callbacks", "init_from", "evaluation.simverb_weight", "dictionary.vote_weights")


def without_effect(config: DictConfig, settings: Settings, overrides: Sequence[str]) -> list[str]:
    """The keys of those overrides that change nothing, whatever their values and the dictionary."""
    idle = list(_idle(config, settings))
    keys = dict.fromkeys(map(key_of, overrides))
    return [key for key in keys if any(re.fullmatch(rf"{pattern}(\..+)?", key) for pattern in idle)]


def follows(config: DictConfig, switch: str) -> bool:
    """Whether any setting takes its value from a top-level switch, as a head's weight from `structure`."""
    return bool(re.search(rf"\$\{{[^}}]*\b{switch}\b", str(config)))


def width_holder(model: dict[str, Any], pretrained: dict[str, Any] | None) -> dict[str, Any] | None:
    """The section whose `width` is that of the vectors. None where a file or a sentence encoder fixes it."""
    if model.get("pretrained") and pretrained:
        return None if pretrained["name"] in ("file", "teacher") else pretrained
    part = model.get("baseline") or model.get("encoder")
    if not part or _is(part, TransformerEncoder):
        return None
    return part if "width" in parameters(resolve(part["_target_"])) else None


def _idle(config: DictConfig, settings: Settings) -> Iterator[str]:
    """Patterns of keys. Each stands for the keys below it too."""
    model, encoder = settings.model, settings.model.encoder
    yield from (switch for switch in ("structure", "relations") if not follows(config, switch))
    if width_holder(vars(model), settings.pretrained) is None:
        yield from ("width", "model.encoder.width")
    elif config.width:
        yield ".+[.]width"
    if not encoder or config.model.encoder._target_ != config.encoder._target_:
        yield "encoder"
    yield "trainer.gradient_clip_algorithm"  # it is always by the norm
    if not model.heads:
        # Some encoders have presets for a recipe.
        yield from (*_FITTING, "recipe[.].+" if encoder else "recipe")
    if not any("sample" in head for head in model.heads.values()):
        yield "recipe.softmax_sample"
    if not settings.pretrained or settings.pretrained["name"] not in OWN_TEXT:
        yield "dictionary.pretrained_on"
    if not settings.pretrained:
        yield "pretrained"
    if _is(encoder, DefinitionEncoder):
        yield "encoder.width" if settings.pretrained else "encoder.(freeze|standardise|warm_start)"
    if encoder and resolve(encoder["_target_"]) is MeanEncoder:
        yield "encoder.hidden"
    own_heads = any(not head["_target_"].startswith("dictemb.models.graph.") for head in model.heads.values())
    if not own_heads and (not encoder or _is(encoder, GraphEncoder, PlainTransformerEncoder)):
        yield "dictionary.max_tokens"
    for group, used in (("heads", model.heads), ("finish", model.finish)):
        for name in set(config.model.get(group) or ()) - set(used):
            yield f"model.{group}.{re.escape(name)}.(?!weight|enabled).+"


def _is(component: Component | None, *classes: type) -> bool:
    target = component and resolve(component["_target_"])
    return isinstance(target, type) and issubclass(target, classes)
