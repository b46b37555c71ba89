"""Building Lightning's Trainer, and fitting with it."""

import logging
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytorch_lightning
import torch
from lightning_fabric.plugins.environments import LightningEnvironment
from lightning_fabric.utilities.exceptions import MisconfigurationException
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import ProgressBar
from pytorch_lightning.loggers import Logger

from dictemb.errors import DictembError
from dictemb.models.kernels.precision import cpu_has_bfloat16
from dictemb.training.callbacks import EpochProgress, KeepBest, Reseed, SaveLast
from dictemb.training.checkpoints import BEST, DATA, LAST, Checkpoints
from dictemb.training.config.components import build
from dictemb.training.config.settings import Settings
from dictemb.training.datamodule import DictionaryData
from dictemb.training.module import DictionaryModel, Diverged
from dictemb.training.runs.job import Job
from dictemb.training.runs.record import accelerator

log = logging.getLogger(__name__)


def build_trainer(
    job: Job, folder: Path, work: Path, keeper: KeepBest, logger: Logger | None, callbacks: Sequence[Callback]
) -> Trainer:
    """Our checkpoints go to `work`, and what the user's callbacks write to `folder`."""
    settings = job.settings
    options: dict[str, Any] = settings.trainer | {"accelerator": accelerator(settings)}
    if options["accelerator"] in ("gpu", "cuda") and not torch.cuda.is_available():
        build_note = "" if torch.version.cuda else f", as this torch ({torch.__version__}) has no CUDA"
        raise DictembError(
            f"trainer.accelerator={options['accelerator']}, but there is no CUDA GPU to use{build_note}. "
            "Leave the setting out to train on the CPU."
        )
    if options["precision"] == "auto":
        on_cpu = options["accelerator"] == "cpu"
        options["precision"] = "bf16-mixed" if on_cpu and cpu_has_bfloat16() else "32-true"
    plugins: list[Any] = [Checkpoints(job.identity())]
    if is_distributed(settings):
        # A batch may hold no target for a head, whose parameters then have no gradient.
        options.setdefault("strategy", "ddp_find_unused_parameters_true")
    else:
        # One job of a Slurm array must not take its neighbours for ranks.
        plugins.append(LightningEnvironment())
    try:
        given = [*map(build, settings.callbacks.values()), *callbacks]
        if strangers := [each for each in given if not isinstance(each, Callback)]:
            raise DictembError(
                f"{strangers[0]!r} is not an instance of pytorch_lightning.Callback. Import from "
                "pytorch_lightning, not from lightning.pytorch, and pass MyCallback(), not the class."
            )
        averages = [keeper.average] if keeper.average else []
        # The keeper scores an epoch before the user's callbacks look at it.
        ours = [Reseed(settings.seed), EpochProgress(), *averages, keeper]
        trainer = Trainer(
            logger=logger or False,
            callbacks=[*ours, *given, SaveLast(work / LAST)],
            plugins=plugins,
            default_root_dir=folder,
            use_distributed_sampler=False,
            enable_progress_bar=any(isinstance(each, ProgressBar) for each in given),
            enable_model_summary=False,
            **options,
        )
    except (MisconfigurationException, ValueError, TypeError, RuntimeError, ImportError) as error:
        raise DictembError(f"The trainer settings cannot be used here: {error}") from None
    if options["accelerator"] != "cpu":
        log.warning("dictemb is tested on CPUs only, and not with %s.", options["accelerator"])
    return trainer


def is_distributed(settings: Settings) -> bool:
    devices = settings.trainer["devices"]
    return (len(devices) if isinstance(devices, list) else devices) != 1 or settings.trainer["num_nodes"] > 1


def fit(
    trainer: Trainer,
    keeper: KeepBest,
    model: DictionaryModel,
    data: DictionaryData,
    work: Path,
    last: Path | None,
) -> Diverged | None:
    """Leaves the best epoch's weights in `model`. Returns the cause if it diverged after a sound epoch."""
    diverged = None
    try:
        with _signals_restored():
            trainer.fit(model, datamodule=data, ckpt_path=last)
    except Diverged as error:
        diverged = error
    except MisconfigurationException as error:
        raise DictembError(f"The trainer settings cannot be used here: {error}") from None
    if not keeper.best_weights or not keeper.best_epoch:
        raise diverged or DictembError("No epoch ended with finite weights. Lower recipe.lr.")
    model.load_state_dict(keeper.best_weights)
    if trainer.is_global_zero:
        # As Lightning saves weights alone after a fit that ended with this epoch.
        best = {
            "pytorch-lightning_version": pytorch_lightning.__version__,
            "epoch": keeper.best_epoch,
            "global_step": keeper.best_epoch
            * len(data.train_dataloader())
            // trainer.accumulate_grad_batches,
            "state_dict": keeper.best_weights,
            DATA: model.signature,
        }
        trainer.strategy.checkpoint_io.save_checkpoint(best, work / BEST)
        model.to(trainer.strategy.root_device)
    return diverged


@contextmanager
def _signals_restored() -> Iterator[None]:
    """Lightning answers Ctrl-C by ignoring the next and exiting, which would leave a notebook deaf."""
    handler = signal.getsignal(signal.SIGINT)
    try:
        yield
    except SystemExit:
        raise KeyboardInterrupt from None
    finally:
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, handler)
