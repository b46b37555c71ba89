"""From command-line overrides to Hydra's composed config."""

import json
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hydra import compose, initialize_config_dir
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.core.plugins import Plugins
from hydra.errors import HydraException, MissingConfigException
from hydra.plugins.search_path_plugin import SearchPathPlugin
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from dictemb.building import defaults
from dictemb.errors import DictembError
from dictemb.training.config.settings import flatten

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel holds conf/ inside the package, and a checkout beside it.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
PATH_KEYS = ("path", "pairs", "word_list", "dir", "resume", "init_from", "teacher")
PRESETS = CONF / "presets"


class Presets(SearchPathPlugin):
    """Has Hydra find the groups in presets/ by their own names, which overrides and users' configs use."""

    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        if any(each.path == str(CONF) for each in search_path.get_path()):
            search_path.append("dictemb", f"file://{PRESETS}")


Plugins.instance().register(Presets)
OmegaConf.register_new_resolver("build", defaults.number, replace=True)


def key_of(override: str) -> str:
    return override.partition("=")[0].lstrip("+~")


def value_of(override: str) -> str:
    return str(OverridesParser.create().parse_override(override).value())


def tidy(override: str, sweeping: bool = False) -> str:
    """Accept an override as people type it: paths unquoted, and new dotted keys without a `+`.

    Unknown keys are caught later, with a suggestion.
    """
    left, equals, value = override.partition("=")
    left = re.sub(r"^(\W*)presets/", r"\1", left)
    if left.startswith("~"):
        return f"{left}{equals}{value}"
    if not equals:
        raise DictembError(f"'{override}' is not a setting. Write KEY=VALUE, and quote a value with spaces.")
    key = key_of(left)
    if "." in key and not key.startswith("hydra") and "@" not in key:
        left = f"++{key}"
    elif (CONF / key).is_dir() or (PRESETS / key).is_dir():
        left = key
        if value == "null":
            if (PRESETS / key).is_dir():
                return f"~{key}"
            raise DictembError(f"{override}: {key} needs a name. `--help` lists them, or leave it out.")
        if value.startswith("["):
            several = " To merge dictionaries, use dictionary=merged." * (key == "dictionary")
            raise DictembError(f"{override}: {key} takes one value. To sweep, use -m {key}=a,b.{several}")
    is_path = key.rpartition(".")[2] in PATH_KEYS and value != "null" and value[:1] not in ("'", '"')
    if is_path or not _parses(f"{left}={value}"):
        parts = value.split(",") if sweeping and is_path and not Path(value).exists() else [value]
        value = ",".join(QuotedString(part, Quote.single).with_quotes() for part in parts)
    return f"{left}={value}"


def spelled(typed: Sequence[str] | Mapping[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The tidy overrides for a list or a mapping, and the classes in it by the names that they got."""
    if isinstance(typed, str):
        raise DictembError(f"The overrides are one string. Give them as a list: {typed.split()}.")
    if not isinstance(typed, Mapping):
        return [tidy(str(override)) for override in typed], {}
    values: dict[str, Any] = {}
    classes = {}
    for key, value in flatten(dict(typed)).items():
        if callable(value):
            classes[name := f"{value.__module__}.{value.__qualname__}"] = value
            if (component := key.removesuffix("._target_")) in ("encoder", "model.encoder"):
                values.setdefault(f"{component}.name", value.__name__)
            key, value = f"{component}._target_", name
        values[key] = json.dumps(value) if isinstance(value, bool | list | tuple | None) else value
    return [tidy(f"{key}={value}") for key, value in values.items()], classes


def composed(overrides: Sequence[str], config_dir: str | None = None) -> DictConfig:
    """The config with its `hydra` node. `config_dir` adds a folder of the user's own configs."""
    extra = (
        [tidy(f"hydra.searchpath=['file://{Path(config_dir).resolve().as_posix()}']")] if config_dir else []
    )
    try:
        with initialize_config_dir(str(CONF), version_base="1.3", job_name="train"):
            return compose("train", [*overrides, *extra], return_hydra_config=True)
    except MissingConfigException as error:
        group, _, name = str(error.missing_cfg_file).rpartition("/")
        options = list(error.options or [])
        listed = f" The choices are {', '.join(options)}." if options else ""
        raise DictembError(f"{group}={name} is unknown.{suggestion(name, options)}{listed}") from None
    except (HydraException, OmegaConfBaseException) as error:
        if found := re.match(r"Could not override '([^']+)'", str(error)):
            known = [*map(str, OmegaConf.load(CONF / "train.yaml")), *(path.stem for path in CONF.iterdir())]
            raise DictembError(
                f"{found[1]} is not a setting.{suggestion(found[1], [*known, 'resume'])}"
            ) from None
        if "Ambiguous value" in str(error):
            raise DictembError(
                "A value has a comma. Add -m to sweep it, or quote it: key=\"'a,b'\"."
            ) from None
        raise DictembError(" ".join(str(error).split())) from None


def suggestion(word: str, known: Sequence[str]) -> str:
    close = get_close_matches(word, known, 1)
    return f" Did you mean {close[0]}?" if close else ""


def _parses(override: str) -> bool:
    try:
        OverridesParser.create().parse_override(override)
    except HydraException:
        return False
    return True
