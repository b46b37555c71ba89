"""Checkpoints that appear whole, hold no code, and know which run they belong to."""

import pickle
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning.plugins import CheckpointIO

from dictemb.errors import DictembError
from dictemb.storage.atomic import atomic
from dictemb.training.config.settings import Settings, differences

VERSION = 1
LAST, BEST = "checkpoints/last.ckpt", "checkpoints/best.ckpt"
DATA = "dictemb_data"  # the key of `Protocol.signature`, which the first release did not store
SECONDS = "dictemb_seconds"  # and that of `Clock.read`


def read_checkpoint(path: Path) -> dict[str, Any]:
    try:
        checkpoint = torch.load(path, map_location="cpu", weights_only=True)
        version, _, _ = (
            checkpoint["dictemb"]["version"],
            checkpoint["dictemb"]["run"],
            checkpoint["state_dict"],
        )
    except (RuntimeError, pickle.UnpicklingError, EOFError, KeyError, IndexError, TypeError, ValueError):
        remedy = "Delete it to train from the start" if path.match(LAST) else f"Give a run's {BEST}"
        raise DictembError(f"{path} is damaged or not ours. {remedy}.") from None
    if version > VERSION:
        raise DictembError(f"{path} has format {version}, from a newer dictemb. Upgrade dictemb.")
    return checkpoint


def checkpoint_in(place: str) -> Path:
    """A run's folder stands for its best epoch."""
    path = Path(place) / BEST if Path(place).is_dir() else Path(place)
    if not path.is_file():
        raise DictembError(
            f"init_from={place}: there is no {path}. Give a checkpoint, or a fitted run's folder."
        )
    return path


def settings_of(checkpoint: dict[str, Any], path: Path) -> Settings:
    """Those that make the model, which has no logger and no callbacks."""
    plain = checkpoint["dictemb"]["run"] | {"logger": {"name": "csv"}, "callbacks": {}}
    try:
        return Settings.of({key: plain[key] for key in plain if key != "inputs"})
    except (KeyError, TypeError) as error:
        raise DictembError(f"The settings in {path} are damaged or of a newer dictemb ({error!r}).") from None


class Checkpoints(CheckpointIO):
    def __init__(self, identity: dict[str, Any]) -> None:
        super().__init__()
        self._identity = identity

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        with atomic(Path(path)) as draft, draft.open("wb") as stream:
            try:
                torch.save(checkpoint | {"dictemb": {"version": VERSION, "run": self._identity}}, stream)
            except RuntimeError as error:
                # torch reports a failed write, such as a full disk, only as the context of its own error.
                raise error.__context__ or error from None

    def load_checkpoint(
        self, path: Any, map_location: Any = None, weights_only: Any = None
    ) -> dict[str, Any]:
        checkpoint = read_checkpoint(Path(path))
        if changed := differences(checkpoint["dictemb"]["run"], self._identity):
            raise DictembError(
                f"The run cannot be resumed with other settings: {'; '.join(changed)}. "
                "Restore its config.yaml, or start a new run."
            )
        if DATA not in checkpoint:
            # Lightning would ask for the callback that the first release saved with.
            checkpoint["callbacks"] = {"KeepBest": checkpoint["callbacks"]["KeepBest"]}
        return checkpoint

    def remove_checkpoint(self, path: Any) -> None:
        Path(path).unlink(missing_ok=True)
