"""Checking a composed config, and reporting all of its mistakes at once."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from pydantic import Field, NonNegativeFloat, PositiveInt
from pytorch_lightning import Trainer

from dictemb.baselines.skipgram import skipgram
from dictemb.baselines.spectral import spectral
from dictemb.data.sources.choice import dictionary_class
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError
from dictemb.models.encoders import DefinitionEncoder
from dictemb.models.transformer import TransformerEncoder
from dictemb.training.config.components import misfit, mistakes, options_of, parameters, resolve
from dictemb.training.config.effects import follows, width_holder
from dictemb.training.config.overrides import PATH_KEYS, key_of, suggestion
from dictemb.training.config.settings import OWN_TEXT, Evaluation, Logging, Model, Recipe, Settings

SCALARS = {
    "seed": Annotated[int, Field(ge=0, lt=2**32)],
    "structure": bool | None,
    "relations": bool | None,
    "force": bool,
    "side_by_side": PositiveInt | None,
    "width": PositiveInt | None,
    "init_from": str | None,
}
SECTIONS = (
    "dictionary",
    "pretrained",
    "encoder",
    "model",
    "recipe",
    "evaluation",
    "trainer",
    "logger",
    "callbacks",
)
# Under these the weights themselves are rounded, or kernels of another package are needed.
BAD_PRECISIONS = ("bf16-true", "16-true", "transformer-engine", "transformer-engine-float16")
GIVEN = ("corpus", "start", "encoder", "original", "text", "seed", "source")  # arguments that a run supplies
TRAINER_GIVEN = (
    "logger",
    "plugins",
    "default_root_dir",
    "use_distributed_sampler",
    "enable_checkpointing",
    "enable_progress_bar",
    "enable_model_summary",
    "max_steps",
)


def checked(config: DictConfig, overrides: Sequence[str]) -> Settings:
    try:
        own = OmegaConf.masked_copy(config, [str(key) for key in config if key != "hydra"])
        plain: Any = OmegaConf.to_container(own, resolve=True)
    except OmegaConfBaseException as error:
        raise DictembError(str(error).splitlines()[0]) from None
    problems = list(_top_level(plain))
    if not problems:
        _gather_callbacks(plain)
        _drop_inherited(plain, overrides)
    problems = problems or list(_sections(plain))
    problems = problems or list(_unused(config, plain, overrides))
    if problems:
        raise DictembError(
            problems[0] if len(problems) == 1 else "\n  ".join(["In the settings:", *problems])
        )

    model = plain["model"]
    heads = {name: head for name, head in model.get("heads", {}).items() if head.get("weight", 1)}
    encoder = model.get("encoder") and resolve(model["encoder"]["_target_"])
    if model.get("heads") and not heads and getattr(encoder, "needs_fitting", True):
        raise DictembError(
            "Every head has weight 0, so there is nothing to fit. Set model.heads.NAME.weight."
        )
    model["heads"] = {name: head | {"weight": float(head.get("weight", 1))} for name, head in heads.items()}
    model["finish"] = {
        name: step for name, step in model.get("finish", {}).items() if step.get("enabled", True)
    }
    plain |= {key: bool(plain[key]) and follows(config, key) for key in ("structure", "relations")}
    if plain["width"] and (holder := width_holder(model, plain["pretrained"])):
        holder["width"] = plain["width"]
    plain["pretrained"] = plain["pretrained"] if model.get("pretrained") else None
    return Settings.of(
        _absolute(
            {key: plain[key] for key in plain if key not in ("encoder", "force", "side_by_side", "width")}
        )
    )


def _gather_callbacks(plain: dict[str, Any]) -> None:
    """People who know Lightning's own command line list them under the trainer."""
    listed = plain["trainer"].pop("callbacks", None) or []
    listed = [listed] if isinstance(listed, dict) and "_target_" in listed else listed
    plain["callbacks"] |= (
        listed if isinstance(listed, dict) else {str(at): each for at, each in enumerate(listed)}
    )


def _drop_inherited(plain: dict[str, Any], overrides: Sequence[str]) -> None:
    """A user's encoder in place of ours need not take the options that the config has for ours."""
    encoder = plain["model"].get("encoder")
    if isinstance(encoder, dict) and not str(encoder.get("_target_", "dictemb.")).startswith("dictemb."):
        typed = {key_of(override).removeprefix("model.") for override in overrides}
        inherited = {*parameters(DefinitionEncoder), *parameters(TransformerEncoder)}
        for key in inherited - set(parameters(resolve(str(encoder["_target_"])))):
            if f"encoder.{key}" not in typed:
                encoder.pop(key, None)


def _top_level(plain: dict[str, Any]) -> Iterator[str]:
    for key, value in plain.items():
        if key not in SCALARS and key not in SECTIONS:
            yield f"{key} is not a setting.{suggestion(key, [*SCALARS, *SECTIONS])}"
        elif problem := misfit(value, SCALARS.get(key, dict)):
            yield f"{key}={value}: {problem}"
    yield from (f"{key} is missing from the settings." for key in (*SCALARS, *SECTIONS) if key not in plain)


def _sections(plain: dict[str, Any]) -> Iterator[str]:
    for name, section in (("recipe", Recipe), ("evaluation", Evaluation), ("logger", Logging)):
        yield from mistakes(f"{name}.", plain[name], section)
    if plain["evaluation"]["dev"] == "pairs" and not plain["evaluation"]["pairs"]:
        yield "evaluation.dev=pairs needs evaluation.pairs=FILE."
    yield from _dictionary("dictionary.", plain["dictionary"])

    pretrained = dict(plain["pretrained"])
    name, path = pretrained.pop("name"), pretrained.pop("path", None)
    if name in ("file", "corpus") and not path:
        yield f"pretrained={name} needs pretrained.path=FILE."
    if name in OWN_TEXT and path:
        yield "pretrained.path needs pretrained=file for vectors, or pretrained=corpus for text."
    makers = [] if name in ("file", "teacher") else [spectral if name == "spectral" else skipgram]
    yield from mistakes("pretrained.", pretrained, *makers, supplied=GIVEN)

    trainer = dict(plain["trainer"])
    if problem := misfit(trainer["max_epochs"], PositiveInt):
        yield f"trainer.max_epochs={trainer['max_epochs']}: {problem}"
    # The Trainer explains a wrong precision better than its annotation does.
    if (precision := trainer.pop("precision")) in BAD_PRECISIONS:
        yield f"trainer.precision={precision}: the weights must stay in float32. Use bf16-mixed or 32-true."
    yield from mistakes("trainer.", trainer, Trainer, supplied=TRAINER_GIVEN)

    model = plain["model"]
    if found := mistakes("model.", model, Model):
        yield from found
        return
    parts = {f"model.{key}": model[key] for key in ("baseline", "encoder") if model.get(key)}
    parts |= {
        f"model.{key}.{name}": part
        for key in ("heads", "finish")
        for name, part in model.get(key, {}).items()
    }
    parts |= {f"callbacks.{name}": part for name, part in plain["callbacks"].items()}
    for key, part in parts.items():
        shown = "encoder" if key == "model.encoder" and _uses_encoder_group(plain) else key
        yield from _component(shown, part, list(parts))


def _uses_encoder_group(plain: dict[str, Any]) -> bool:
    return (plain["model"].get("encoder") or {}).get("_target_") == plain["encoder"]["_target_"]


def _dictionary(prefix: str, settings: dict[str, Any]) -> Iterator[str]:
    options = {key: value for key, value in settings.items() if key not in ("path", "sources")}
    yield from mistakes(prefix, options, Source, dictionary_class(settings["name"]), supplied=GIVEN)
    if "sources" in settings and (not settings["sources"] or misfit(settings["sources"], dict[str, dict])):
        yield f"Name each dictionary to merge as {prefix}sources.NAME.path=FILE."
    else:
        for name, part in settings.get("sources", {}).items():
            yield from _dictionary(f"{prefix}sources.{name}.", {**part, "name": name})


def _component(key: str, part: dict[str, Any], known: list[str]) -> Iterator[str]:
    if not (isinstance(part, dict) and isinstance(part.get("_target_"), str)):
        others = [other for other in known if other != key]
        yield f"This model has no {key}.{suggestion(key, others)} To add one, set {key}._target_."
        return
    yield from mistakes(f"{key}.", options_of(part), resolve(part["_target_"]), supplied=GIVEN)
    # A weight that follows a switch such as `structure` is true, false or null.
    if problem := misfit(part.get("weight"), NonNegativeFloat | bool | None):
        yield f"{key}.weight={part['weight']}: {problem}"


def _unused(config: DictConfig, plain: dict[str, Any], overrides: Sequence[str]) -> Iterator[str]:
    """Overrides that the chosen model would ignore. A row may be swept past those that it has no use for."""
    groups, model = {key_of(override).partition(".")[0] for override in overrides}, plain["model"]
    if config.hydra.runtime.choices.row or config.hydra.mode is not None:
        return
    if "encoder" in groups and not _uses_encoder_group(plain):
        yield f"model={model['name']} does not use `encoder`. Leave it out, or pick a model like cpae_p."
    if "pretrained" in groups and not model.get("pretrained"):
        yield f"model={model['name']} does not use `pretrained`. Leave it out, or pick a model like cpae_p."


def _absolute(tree: dict[str, Any]) -> dict[str, Any]:
    """So that a run can be resumed from any directory."""
    result = {}
    for key, value in tree.items():
        if isinstance(value, dict):
            value = _absolute(value)
        elif isinstance(value, str) and (key in PATH_KEYS or (key == "_target_" and ".py:" in value)):
            value = str(Path(value).expanduser().absolute())
        result[key] = value
    return result
