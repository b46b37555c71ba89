"""Checkpoints that appear whole, hold no code, and know which run they belong to."""

import pickle
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning.plugins import CheckpointIO

from dictemb.errors import DictembError
from dictemb.storage.atomic import atomic
from dictemb.training.config.settings import differences

VERSION = 1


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
        try:
            checkpoint = torch.load(path, map_location="cpu", weights_only=True)
            version, saved = checkpoint["dictemb"]["version"], checkpoint["dictemb"]["run"]
        except (RuntimeError, pickle.UnpicklingError, EOFError, KeyError, IndexError, TypeError, ValueError):
            raise DictembError(f"{path} is damaged or not ours. Delete it to train from the start.") from None
        if version > VERSION:
            raise DictembError(f"{path} has format {version}, from a newer dictemb. Upgrade dictemb.")
        if changed := differences(saved, self._identity):
            raise DictembError(
                f"The run cannot be resumed with other settings: {'; '.join(changed)}. "
                "Restore its config.yaml, or start a new run."
            )
        return checkpoint

    def remove_checkpoint(self, path: Any) -> None:
        Path(path).unlink(missing_ok=True)
