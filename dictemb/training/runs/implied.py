"""The overrides that others imply: those of a dictemb.toml, of the run to start from, and a file's model."""

import json
import logging
from pathlib import Path

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString

from dictemb.building.recipe import Recipe
from dictemb.building.teaching.lessons import has_english_glosses
from dictemb.data.sources.base import Dictionary
from dictemb.data.sources.choice import open_dictionary
from dictemb.dictionaries.readers import Report, read
from dictemb.project.project import Project
from dictemb.project.settings import section
from dictemb.text.survey import recommend, survey
from dictemb.training.config.checks import checked
from dictemb.training.config.overrides import PATH_KEYS, composed, key_of, tidy, value_of
from dictemb.training.config.settings import flatten
from dictemb.training.runs.job import CONFIG, Job

log = logging.getLogger(__name__)

# What a run's weights depend on. Its heads, recipe and seed are the new run's to choose.
INHERITED = (
    "row",
    "dictionary",
    "model",
    "encoder",
    "pretrained",
    "width",
    "evaluation.dev",
    "evaluation.pairs",
)
OWN = ("model.heads", "model.finish")


def with_implied(overrides: list[str], config_dir: str | None) -> list[str]:
    """What is typed comes last, and so wins."""
    overrides = [*_inherited(overrides), *overrides]
    if "dictionary=file" not in overrides:
        return overrides
    project = _project(overrides)
    overrides = _with_reading(overrides, project) if project else overrides
    if not {"model", "row", "experiment"} & set(map(key_of, overrides)):
        overrides = [f"model={_model(overrides, project, config_dir)}", *overrides]
    if project:
        overrides = [*_unless_typed(overrides, _building(project, overrides)), *overrides]
    return [*_teaching(overrides, project.recipe if project else Recipe(), config_dir), *overrides]


def _building(project: Project, overrides: list[str]) -> dict[str, object]:
    """The options of [build] that the chosen model has a use for."""
    recipe, values = project.recipe, dict[str, object]()
    if {"model=transformer", "model=transformer_plain"} & set(overrides):
        values["model.encoder.model"] = recipe.encoder
    if "model=transformer" in overrides:
        values["model.encoder.thorough"] = recipe.thorough
    if {"model=transformer", "model=graph"} & set(overrides):
        values["model.encoder.teacher"] = recipe.teacher and str(recipe.teacher)
        values["model.encoder.teacher_share"] = recipe.teacher_share
    return {
        key: value for key, value in (values | {"relations": recipe.relations}).items() if value is not None
    }


def _teaching(overrides: list[str], recipe: Recipe, config_dir: str | None) -> list[str]:
    """A model that needs pretrained vectors takes them from the teacher that `build` would use."""
    chosen = {key_of(each).partition(".")[0] for each in overrides} & {"pretrained", "width", "init_from"}
    pretrained = {"model=ae_p", "model=cpae_p", "model=hill"} & set(overrides)
    if chosen or not pretrained or recipe.teacher_share == 0:
        return []
    if recipe.teacher:
        log.info("Using pretrained=teacher: dictemb.toml names %s.", recipe.teacher)
        return ["pretrained=teacher", *_unless_typed([], {"pretrained.path": str(recipe.teacher)})]
    own = _of_dictionary(overrides)
    if any(map(_sweeps, own)) or not has_english_glosses(_dictionary(own, config_dir).corpus):
        return []
    log.info("Using pretrained=teacher: the glosses are English.")
    return ["pretrained=teacher"]


def _of_dictionary(overrides: list[str]) -> list[str]:
    return [override for override in overrides if key_of(override).startswith("dictionary")]


def _dictionary(overrides: list[str], config_dir: str | None) -> Dictionary:
    return open_dictionary(checked(composed(overrides, config_dir), overrides).dictionary)


def _inherited(overrides: list[str]) -> list[str]:
    if not (place := _typed_path(overrides, "init_from")):
        return []
    if not ((folder := place if place.is_dir() else place.parent.parent) / CONFIG).is_file():
        return []
    job, typed, kept = Job.open(folder), [*map(key_of, overrides)], list[str]()
    settings = flatten(job.settings.plain())
    if "row" in typed:  # It names a dictionary and a model of its own.
        return []
    for override in job.overrides:
        key = key_of(override)
        # A stored run never has code imported.
        if _under(key, INHERITED) and not _under(key, (*typed, *OWN)) and "_target_" not in override:
            is_path = key.rpartition(".")[2] in PATH_KEYS and settings.get(key)
            kept.append(tidy(f"{key}={settings[key]}" if is_path else override))
    if kept:
        log.info("Taken from %s: %s", folder, " ".join(each.lstrip("+") for each in kept))
    return kept


def _project(overrides: list[str]) -> Project | None:
    """If the dictionary has a dictemb.toml."""
    path = _typed_path(overrides, "dictionary.path")
    return project if path and (project := Project(path)).file else None


def _with_reading(overrides: list[str], project: Project) -> list[str]:
    """The run's own settings then say all, and it resumes whatever becomes of the dictemb.toml."""
    options = flatten({"dictionary": section("read", project.options)})
    options.pop("dictionary.name", None)
    rest = [each for each in overrides if key_of(each) != "dictionary.path"]
    return [*rest, tidy(f"dictionary.path={project.path}"), *_unless_typed(rest, options)]


def _model(overrides: list[str], project: Project | None, config_dir: str | None) -> str:
    """That of dictemb.toml, or else the one that `dictemb inspect` recommends."""
    if project and (project.recipe.method or project.recipe.encoder):
        return project.recipe.method or "transformer"
    source = _dictionary(_of_dictionary(overrides), config_dir).source
    name, reason = recommend(survey(read(source, Report())))
    log.info("Using model=%s: %s.", name, reason)
    return name


def _unless_typed(overrides: list[str], values: dict[str, object]) -> list[str]:
    def spelled(value: object) -> str:
        if not isinstance(value, str):
            return json.dumps(value)
        # Or Hydra would read `${…}` in a column's name as a reference to another setting.
        return QuotedString(value.replace("${", "\\${"), Quote.single).with_quotes()

    typed = set(map(key_of, overrides))
    return [f"++{key}={spelled(value)}" for key, value in values.items() if key not in typed]


def _typed_path(overrides: list[str], key: str) -> Path | None:
    """None too for a sweep over several, and for one that is missing, which is reported later."""
    paths = [
        Path(value_of(each)).expanduser() for each in overrides if key_of(each) == key and not _sweeps(each)
    ]
    return paths[-1] if paths and paths[-1].exists() else None


def _sweeps(override: str) -> bool:
    return OverridesParser.create().parse_override(override).is_sweep_override()


def _under(key: str, starts: tuple[str, ...]) -> bool:
    return any(key == start or key.startswith(f"{start}.") for start in starts)
