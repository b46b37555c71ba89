"""From command-line overrides to Hydra's composed config."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from hydra import compose, initialize_config_dir
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException, MissingConfigException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from dictemb.errors import DictembError

_PACKAGE = Path(__file__).resolve().parents[2]
# A wheel holds conf/ inside the package, and a checkout beside it.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
PATH_KEYS = ("path", "pairs", "word_list", "dir", "resume")


def key_of(override: str) -> str:
    return override.partition("=")[0].lstrip("+~")


def value_of(override: str) -> str:
    return str(OverridesParser.create().parse_override(override).value())


def tidy(override: str, sweeping: bool = False) -> str:
    """Accept an override as people type it: paths unquoted, and new dotted keys without a `+`.

    Unknown keys are caught later, with a suggestion.
    """
    left, equals, value = override.partition("=")
    if left.startswith("~"):
        return override
    if not equals:
        raise DictembError(f"'{override}' is not a setting. Write KEY=VALUE, and quote a value with spaces.")
    key = key_of(left)
    if "." in key and not key.startswith("hydra") and "@" not in key:
        left = f"++{key}"
    elif (CONF / key).is_dir():
        left = key
        if value.startswith("["):
            several = " To merge dictionaries, use dictionary=merged." * (key == "dictionary")
            raise DictembError(f"{override}: {key} takes one value. To sweep, use -m {key}=a,b.{several}")
    is_path = key.rpartition(".")[2] in PATH_KEYS and value != "null" and value[:1] not in ("'", '"')
    if is_path or not _parses(f"{left}={value}"):
        parts = value.split(",") if sweeping and is_path and not Path(value).exists() else [value]
        value = ",".join(QuotedString(part, Quote.single).with_quotes() for part in parts)
    return f"{left}={value}"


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
