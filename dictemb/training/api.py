"""`dictemb.fit`. This file loads nothing heavy, so the light install can say what it lacks."""

import os
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dictemb.errors import DictembError
from dictemb.installing import install_command

if TYPE_CHECKING:
    from pytorch_lightning import Callback

    from dictemb.training.runs.single import Run

NEEDED = ("torch", "pytorch_lightning", "hydra", "omegaconf")


def fit(
    overrides: Sequence[str] | Mapping[str, Any] = (),
    folder: str | os.PathLike[str] | None = None,
    callbacks: "Sequence[Callback]" = (),
    *,
    config_dir: str | os.PathLike[str] | None = None,
) -> "Run":
    """Train one model, and return its `lexicon`, `module`, `datamodule`, `metrics` and `folder`.

    `overrides` are those of `python -m dictemb.train`, as a list of "KEY=VALUE" or as a mapping. In a
    mapping, a head, an encoder or a finishing step may be a class: {"model.heads.mine": MyHead}.
    """
    check_installed()
    from dictemb.training.runs.single import run

    place = None if folder is None else Path(folder).expanduser()
    return run(overrides, place, callbacks or (), None if config_dir is None else os.fspath(config_dir))


def check_installed() -> None:
    if missing := [name for name in NEEDED if find_spec(name) is None]:
        raise DictembError(
            f"Training needs the full dictemb, and this install has no {missing[0]}. "
            f"Install the rest with: {install_command()}"
        )
